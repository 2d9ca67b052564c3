// Which of a text's languages a player is shown.

import type { Text } from "./schema.js";

/** Devices often leave the script of Chinese out, as in `zh-TW`. */
const TRADITIONAL_REGIONS = ["tw", "hk", "mo"];
const TAG = /^([a-z]*)(?:-([a-z]{4})\b)?(?:-([a-z]{2}|\d{3})\b)?/;

interface Tag {
  language: string;
  script: string | undefined;
  region: string | undefined;
}

/**
 * The text in the first of these languages that it has, or else in English. They are BCP 47 tags,
 * and by default the device's. Another region will do, but not another script.
 */
export function localize(
  text: Text,
  languages: string | readonly string[] = deviceLanguages(),
): string {
  const tags = Object.keys(text).sort();
  for (const wanted of [languages].flat().map(parse)) {
    const fits = tags.map((tag) => (text[tag] ? fit(parse(tag), wanted) : 0));
    const best = Math.max(...fits);
    if (best > 0) return text[tags[fits.indexOf(best)] as string] as string;
  }
  return text.en;
}

/** React Native has no `navigator.languages`. */
function deviceLanguages(): readonly string[] {
  const listed = typeof navigator === "undefined" ? undefined : navigator.languages;
  if (listed?.length) return listed;
  return typeof Intl === "undefined" ? [] : [Intl.DateTimeFormat().resolvedOptions().locale];
}

function parse(tag: string): Tag {
  const [, language = "", script, region] = TAG.exec(tag.toLowerCase().replace(/_/g, "-")) ?? [];
  if (language !== "zh" || script || !region) return { language, script, region };
  return { language, script: TRADITIONAL_REGIONS.includes(region) ? "hant" : "hans", region };
}

/** 0 if the reader cannot use it. The script counts for more than the region. */
function fit(offered: Tag, wanted: Tag): number {
  const script = wanted.script ?? (wanted.language === "zh" ? "hans" : undefined);
  const isOtherScript = script && offered.script && script !== offered.script;
  if (offered.language !== wanted.language || isOtherScript) return 0;
  const ofRegion = offered.region === wanted.region ? 3 : offered.region ? 1 : 2;
  return ofRegion + (offered.script === script ? 3 : 0);
}
