// A page's forms. One whose reply is lost stays on the screen, so that it can be sent again.
import { notify, pressed, request, TAP_AGAIN, tap } from "./net.js";

let isSending = false;
let isLeftToBrowser = false;

async function send(form, button) {
  isSending = true;
  const post = pressed(form, button);
  const reply = await tap(post, (url, body) => request(url, body, "form")).catch(() => null);
  if (reply?.status === 204) return location.assign(reply.headers.get("Location"));
  isSending = false;
  if (!reply) {
    notify(TAP_AGAIN, { stays: true });
    return document.querySelector("#notice").scrollIntoView({ block: "nearest" });
  }
  // It was refused, and changed nothing. The browser asks again, to show the page that says why.
  form.elements.tap.value = post.body.get("tap");
  isLeftToBrowser = true;
  button.click();
  isLeftToBrowser = false;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const hasFile = form.enctype === "multipart/form-data"; // an upload may take its time
  if (isLeftToBrowser || hasFile || !submitter || !form.elements.tap) return;
  event.preventDefault();
  if (!isSending) send(form, submitter);
});
addEventListener("pageshow", () => {
  isSending = false;
});

document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > mostBytes ? tooLarge : "");
  target.reportValidity();
});

// The middle of the screen is clear of the sticky button.
document.querySelector("[aria-invalid]")?.focus();
document.querySelector(".problem")?.scrollIntoView({ block: "center" });
