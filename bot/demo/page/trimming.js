document.title = "Marchlands demo";
// Tools for testing a bot, which on a phone would take a row from the board.
for (const id of ["refresh", "capture-open", "inspector-toggle"]) {
  document.getElementById(id).style.display = "none";
}
