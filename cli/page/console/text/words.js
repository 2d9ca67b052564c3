import { language } from "../../text/language.js";
import { en } from "./en.js";
import { ko } from "./ko.js";

/** The console's own words, in the chosen language. What the game also says is in `t`. */
export const words = () => ({ en, ko })[language];
