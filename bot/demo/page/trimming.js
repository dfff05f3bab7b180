document.title = "Marchlands demo";
// Tools for testing a bot, which on a phone would take a row from the board.
const TOOLS = ["messages-toggle", "refresh", "capture-open", "inspector-toggle", "view-action-output"];
for (const id of TOOLS) {
  document.getElementById(id).style.display = "none";
}

// The status line is worth its row only when something went wrong.
{
  const status = document.getElementById("action-status");
  const hideUnlessTrouble = () => {
    const trouble = /interrupted|uncertain|not completed|unavailable/.test(status.textContent);
    status.style.display = trouble ? "" : "none";
  };
  new MutationObserver(hideUnlessTrouble).observe(status, { childList: true });
  document.querySelector(".preview-shell").style.setProperty("--toolbar-height", "64px");
}

// The preview draws this mark over a message's time.
{
  const [styles] = document.styleSheets;
  styles.insertRule(".message-edited-compact { display: none }", styles.cssRules.length);
}
