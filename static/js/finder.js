// Loads the search only once somebody uses it.
import "./pictures.js";

for (const type of ["input", "submit", "click"]) {
  document.addEventListener(type, (event) => {
    const more = type === "click" && event.target.closest("[data-more]");
    const form = more ? more.parentElement.previousElementSibling : type !== "click" && event.target.closest("[data-search]");
    if (!form) return;
    event.preventDefault();
    import("./search.js").then(({ search }) => search(form, more ? more.href : undefined));
  });
}
