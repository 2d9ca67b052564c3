// What the data check says of the tables under `--data`, for the designer who is editing them.

import { findings } from "../session.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { note, section } from "../ui/parts.js";
import { openPopup } from "../ui/popups.js";

export function findingsBanner() {
  const { errors, warnings } = findings;
  if (errors.length === 0 && warnings.length === 0) return null;
  const broken = errors.length > 0;
  const text = broken ? t.tablesBroken(errors.length) : t.tablesWarn(warnings.length);
  return h("button.findings", { class: broken && "broken", onclick: openFindings }, text);
}

function openFindings() {
  const group = (/** @type {string} */ title, /** @type {string[]} */ lines) =>
    lines.length > 0 &&
    section(
      title,
      lines.map((line) => h("pre", { lang: "en" }, line)),
    );
  const body = () => [
    findings.errors.length > 0 && note(t.lastGoodTables),
    group(t.errors, findings.errors),
    group(t.warnings, findings.warnings),
  ];
  openPopup({ name: "report", title: () => t.tables, body });
}
