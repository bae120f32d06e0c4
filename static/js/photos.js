// Loads the camera's script only once somebody uses it.
import { NO_ANSWER, notify } from "./net.js";

for (const [type, step] of Object.entries({ click: "announce", change: "send" })) {
  document.addEventListener(type, ({ target }) => {
    if (!target.matches("[data-camera] [type=file]")) return;
    import("./camera.js").then(
      (camera) => camera[step](target.form, target),
      () => notify(NO_ANSWER),
    );
  });
}
