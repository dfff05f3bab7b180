// The controls under the thumb: a prompt, one row for a slider or options, and one of buttons.

import { byId, html, setAttribute, setChildren, setText } from "./dom.js";
import { clamp } from "./map/geometry.js";

/**
 * @typedef {object} Control
 * @property {string} key A button stays the same element for as long as its key is offered.
 * @property {string} label
 * @property {() => void} press
 * @property {boolean} [isMain]
 * @property {boolean} [isOn]
 * @property {boolean} [isOff]
 */

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {number} least
 * @property {number} most
 * @property {number} value
 * @property {(value: number) => void} change
 * @property {() => void} confirm
 */

/**
 * @typedef {object} Controls
 * @property {string} title
 * @property {string} [detail]
 * @property {"position" | "aiming"} [lesson] Which of the state's lessons belongs here.
 * @property {{share: number, tone: string, text: string}} [meter]
 * @property {Slider} [slider]
 * @property {Control[]} [options]
 * @property {Control[]} buttons
 */

/** More letters than this need two lines on a phone. */
const LONG_TITLE = 42;

export class Dock {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #range = /** @type {HTMLInputElement} */ (byId("range"));

  /** @param {Controls} controls */
  show({ title, detail = "", meter, slider, options = [], buttons }) {
    const dock = byId("dock");
    const hadFocus = dock.contains(document.activeElement);
    setText(byId("prompt"), title);
    byId("prompt").classList.toggle("long", title.length > LONG_TITLE);
    setText(byId("detail"), detail);
    this.#showMeter(meter);
    this.#showSlider(slider);
    setChildren(
      byId("options"),
      options.map((each) => this.#button(each)),
    );
    setChildren(
      byId("buttons"),
      buttons.map((each) => this.#button(each)),
    );
    // The keyboard must not be thrown back to the top of the page when its button goes.
    const focused = document.activeElement;
    if (hadFocus && (!dock.contains(focused) || focused?.closest("[hidden]"))) dock.focus();
  }

  /** Puts the keyboard on whatever completes the move. */
  focusMain() {
    const main = byId("slider").hidden ? byId("buttons").querySelector(".main") : this.#range;
    if (main instanceof HTMLElement) main.focus();
  }

  /** @param {Controls["meter"]} meter */
  #showMeter(meter) {
    byId("meter").hidden = !meter;
    if (!meter) return;
    setAttribute(byId("meter"), "data-tone", meter.tone);
    byId("meter").style.setProperty("--share", `${meter.share * 100}%`);
    setText(byId("meter"), meter.text);
  }

  /** @param {Slider} [slider] */
  #showSlider(slider) {
    byId("slider").hidden = !slider;
    if (!slider) return;
    const { label, least, most, value, change, confirm } = slider;
    const range = this.#range;
    Object.assign(range, { min: least, max: most, value });
    setAttribute(range, "aria-label", label);
    range.style.setProperty(
      "--share",
      `${most > least ? (100 * (value - least)) / (most - least) : 100}%`,
    );
    range.oninput = () => change(range.valueAsNumber);
    range.onkeydown = ({ key }) => void (key === "Enter" && confirm());
    byId("step-down").onclick = () => change(clamp(value - 1, least, most));
    byId("step-up").onclick = () => change(clamp(value + 1, least, most));
  }

  /** @param {Control} control */
  #button({ key, label, press, isMain, isOn, isOff }) {
    const button = this.#buttons.get(key) ?? html("button", { type: "button" });
    this.#buttons.set(key, button);
    setText(button, label);
    button.classList.toggle("main", Boolean(isMain));
    setAttribute(button, "aria-pressed", isOn ?? null);
    button.onclick = () => press();
    button.disabled = Boolean(isOff);
    return button;
  }
}
