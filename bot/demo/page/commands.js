// Slash commands as Discord's own client takes them.
{
  const form = document.getElementById("channel-composer-input").form;
  let browsing = false;

  // The preview asks for suggestions only once something is typed.
  form.addEventListener("focusin", ({ target }) => {
    if (target.matches('.command-option-input[role="combobox"]') && !target.value) {
      target.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  // Enter sends a command, unless the arrows have picked an option to add. A click on a
  // suggestion leaves the focus on the page's body.
  const sendOnEnter = (event) => {
    const composing = form.querySelector(".command-chip") && event.target.matches(".command-chip, body");
    if (event.key === "Enter" && composing && !browsing) {
      event.preventDefault();
      event.stopPropagation();
      form.requestSubmit();
    }
    browsing = event.key.startsWith("Arrow");
  };
  document.addEventListener("keydown", sendOnEnter, { capture: true });

  // A long description would push Send off a phone's screen.
  form.style.minWidth = "0";
  const [styles] = document.styleSheets;
  styles.insertRule(".command-context { contain: inline-size }", styles.cssRules.length);
}
