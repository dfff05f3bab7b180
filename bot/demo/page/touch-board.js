// A link to the touch board of whoever is being viewed. In chat that takes two taps.
{
  const link = Object.assign(document.createElement("a"), { text: "🗺️ Play on the touch board", target: "_blank" });
  Object.assign(link.style, {
    flex: "none",
    padding: "7px 12px",
    color: "white",
    background: "#5865f2",
    font: "inherit",
    fontWeight: "600",
    textAlign: "center",
    textDecoration: "none",
  });
  document.getElementById("channel-timeline").before(link);
  const update = () => state.snapshot && (link.href = state.snapshot.touchBoard);
  new MutationObserver(update).observe(ui.app, { attributeFilter: ["aria-busy"] });
}
