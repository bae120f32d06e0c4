// Hands a finished game's link to the phone's share sheet, or to the clipboard.
let isRefused = !navigator.share;

const linkIn = (page) => page.querySelector("[data-link]").dataset.link;

async function copy(page) {
  let copied = "yes";
  try {
    await navigator.clipboard.writeText(linkIn(page));
  } catch {
    copied = "no";
  }
  for (const news of page.querySelectorAll("[data-copied]")) {
    news.hidden = news.dataset.copied !== copied;
  }
  const field = page.querySelector(".invitation input");
  if (!field || copied === "yes") return;
  field.hidden = false;
  field.select();
}

async function send(control) {
  const page = control.ownerDocument;
  const title = page.querySelector(".hero h1").textContent;
  try {
    await navigator.share({ title, url: linkIn(page) });
  } catch (error) {
    // The parent closed the share sheet, or tapped again while it was opening.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    isRefused = true;
    control.click();
    isRefused = false;
  }
}

// Where there is no share sheet, Share is left to open the app's own.
function tapped(event) {
  const control = event.target.closest("[data-send], [data-copy]");
  if (!control) return;
  if ("send" in control.dataset && !isRefused) {
    event.preventDefault();
    event.stopPropagation();
    send(control);
  } else if (control.matches("button")) {
    copy(control.ownerDocument);
  }
}

export function offerSharing(page) {
  page.documentElement.classList.toggle("has-share", !isRefused);
  page.addEventListener("click", tapped, { capture: true });
}
