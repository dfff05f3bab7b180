// The expert's plan for the rest of the turn.

/** @import {Answer} from "../types.js" */
import { button, html } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {Answer | null} hint Null while the expert is thinking.
 * @param {(ids: string[]) => void} showOnMap
 */
export function hintPanel(hint, showOnMap) {
  const lines = hint?.lines ?? [hint?.text ?? say("thinking")];
  const places = hint?.places ?? [];
  const show = button(say("show_on_map"), () => showOnMap(places), { "data-key": "show-hint" });
  return [
    html("div", { class: "hint", role: "status" }, ...lines.map((line) => html("p", {}, line))),
    ...(places.length ? [show] : []),
  ];
}
