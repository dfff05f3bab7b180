// The expert's plan for the rest of the turn.

import { html } from "../dom.js";
import { say } from "../words.js";

/** @param {string[] | null} lines Null while the expert is thinking. */
export function hintPanel(lines) {
  const told = (lines ?? [say("thinking")]).map((line) => html("p", {}, line));
  return [html("div", { class: "hint", role: "status" }, ...told)];
}
