// The keyboard's shortcuts.

export const KEYS_EXPLAINED = [
  "move",
  "pick",
  "roll",
  "blitz",
  "next",
  "undo",
  "cancel",
  "zoom",
  "sound",
  "full",
];

let isKeyboardInUse = false;

/** Whether the keyboard was used more recently than a pointer. */
export function usesKeyboard() {
  return isKeyboardInUse;
}

/** @param {Record<string, () => void>} shortcuts By `KeyboardEvent.key`, in lower case. */
export function watchKeys(shortcuts) {
  addEventListener("pointerdown", () => (isKeyboardInUse = false), { capture: true });
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (isTyping && event.key !== "Escape") return;
    isKeyboardInUse = true;
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (!shortcut || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key held down must not run through the phases and end the turn.
    if (!event.repeat) shortcut();
  });
}

export function canFillScreen() {
  return Boolean(document.fullscreenEnabled);
}

export function toggleFullScreen() {
  if (!canFillScreen()) return;
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
