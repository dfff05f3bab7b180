// Like a chat window, the page stays at the end of the channel while boards grow and pictures
// load, unless the visitor has scrolled up to read.
{
  const channel = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let following = true;
  let awaitingAnswer = false;
  let newest = null;
  let lastTop = 0;

  const atEnd = () => channel.scrollHeight - channel.scrollTop - channel.clientHeight <= 1;
  const on = (target, type, listener) =>
    target.addEventListener(type, listener, { capture: true, passive: true });
  const letGo = () => {
    following = awaitingAnswer = false;
  };
  const follow = () => {
    const last = messages.lastElementChild?.dataset.messageId;
    if (last !== newest && awaitingAnswer) following = true;
    newest = last;
    if (following) channel.scrollTop = channel.scrollHeight;
  };

  on(channel, "wheel", (event) => event.deltaY < 0 && letGo());
  on(channel, "touchmove", letGo);
  on(channel, "touchend", () => (following ||= atEnd()));
  // A press on the timeline itself, and not on a message, is on its scroll bar.
  on(channel, "pointerdown", (event) => event.target === channel && letGo());
  on(document, "click", () => (awaitingAnswer = true));
  on(document, "keydown", ({ key }) => {
    if (key === "Enter") awaitingAnswer = true;
    else if (["PageUp", "ArrowUp", "Home"].includes(key)) letGo();
  });
  on(channel, "scroll", () => {
    if (channel.scrollTop > lastTop && atEnd()) following = true;
    lastTop = channel.scrollTop;
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(channel);
  sizes.observe(messages);
  // The preview puts its own idea of the place back when it has finished drawing.
  new MutationObserver(follow).observe(document.getElementById("preview-app"), {
    attributeFilter: ["aria-busy"],
  });

  // The preview redraws every message when a menu opens. A picture that collapsed until it had
  // loaded again would jolt the menu off the screen, which closes it.
  const [styles] = document.styleSheets;
  styles.insertRule(".gallery-item { aspect-ratio: var(--picture-shape) }", styles.cssRules.length);
  on(messages, "load", ({ target }) => {
    if (!target.matches(".gallery-image")) return;
    const shape = `${target.naturalWidth} / ${target.naturalHeight}`;
    target.closest(".channel-message").style.setProperty("--picture-shape", shape);
  });
}
