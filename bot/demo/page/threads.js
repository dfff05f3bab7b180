// A tap on a thread's mention enters it, and a button leads back to the channel.
{
  const back = Object.assign(document.createElement("button"), { className: "toolbar-button" });
  back.textContent = "Leave the thread";
  Object.assign(back.style, { display: "none", color: "white", background: "#4e5058" });
  document.getElementById("channel-timeline").before(back);

  const go = (thread) => dispatch("viewer", { viewer_id: state.viewerId, thread });
  const threads = () => state.snapshot?.threads ?? [];
  const update = () => {
    const isInside = threads().some(({ id }) => id === state.snapshot.channel.id);
    back.style.display = isInside ? "" : "none";
  };
  back.addEventListener("click", () => go(null));
  new MutationObserver(update).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // A mention carries only the name. Of threads that share one, the newest is meant.
  ui.messageList.addEventListener("click", (event) => {
    const mention = event.target.closest(".mention")?.textContent;
    const thread = threads().findLast(({ name }) => `#${name}` === mention);
    if (thread) go(thread.id);
  });
}
