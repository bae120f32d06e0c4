// Loads the camera's script only once somebody uses it.
for (const [type, step] of [
  ["click", "announce"],
  ["change", "send"],
]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.matches("[data-camera] [type=file]")) return;
    import("./camera.js").then((camera) => camera[step](target.form, target));
  });
}
