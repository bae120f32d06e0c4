// An open line's search is half way down the page, where the keyboard would hide its results.
document.addEventListener("input", ({ target }) => {
  target.closest("[data-search]")?.scrollIntoView();
});
