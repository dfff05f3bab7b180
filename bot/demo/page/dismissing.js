// As in Discord, a private message can be dismissed, so that it does not bury the board.
{
  const messages = document.getElementById("channel-message-list");
  const [styles] = document.styleSheets;

  const offer = (note) => {
    const { messageId } = note.closest(".channel-message").dataset;
    const link = Object.assign(document.createElement("a"), { href: "#", text: "Dismiss message" });
    link.style.color = "#00a8fc";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const hiding = `.channel-message[data-message-id="${messageId}"] { display: none }`;
      styles.insertRule(hiding, styles.cssRules.length);
    });
    note.append(" · ", link);
  };
  new MutationObserver(() =>
    messages.querySelectorAll(".message-ephemeral-note:not(:has(a))").forEach(offer),
  ).observe(messages, { childList: true, subtree: true });
}
