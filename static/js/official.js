// Comforts at the official table.

// On a very small screen the field scrolls, and each new board would start at its top.
function showControls() {
  document.querySelector(".acting .controls")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("board", showControls);
showControls();

// It arrives with the first sheet, so that a table's first load does not carry it.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-sheet]")) import("./official-sheets.js");
});
