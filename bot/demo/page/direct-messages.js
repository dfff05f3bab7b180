// A button that turns from the channel to the viewer's DMs and back, with a count of unread ones.
{
  const button = Object.assign(document.createElement("button"), { className: "toolbar-button" });
  const label = document.createElement("span");
  const unread = document.createElement("span");
  button.append(label, unread);
  ui.viewer.closest("label").after(button);
  Object.assign(button.style, { color: "white", background: "#4e5058", fontSize: "13px" });
  Object.assign(unread.style, { background: "#da373c", borderRadius: "8px", padding: "0 6px" });

  const inDms = () => Boolean(state.snapshot?.channel.recipient);
  const show = (dms) => state.viewerId && dispatch("viewer", { viewer_id: state.viewerId, dms });
  const update = () => {
    if (!state.snapshot) return;
    label.textContent = inDms() ? "Back to the game" : "DMs";
    unread.textContent = state.snapshot.unreadDms;
    unread.hidden = !state.snapshot.unreadDms;
    if (!inDms()) return;
    ui.channelName.textContent = "Marchlands";
    ui.channelEmpty.textContent = "No DMs yet. Take a territory and end your turn: your card arrives here.";
  };
  button.addEventListener("click", () => show(!inDms()));
  new MutationObserver(update).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // A link to the game would lead to the real Discord, which knows nothing of it.
  const stayHere = (event) => {
    if (!event.target.closest('a[href^="https://discord.com/channels/"]')) return;
    event.preventDefault();
    event.stopPropagation();
    show(false);
  };
  ui.messageList.addEventListener("click", stayHere, { capture: true });
}
