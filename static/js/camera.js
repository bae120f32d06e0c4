// Sends a photo as soon as it is taken. At the table it also waits for the card, and names it.
import { ask, NO_ANSWER } from "./net.js";
import { follow } from "./progress.js";
import { shrink } from "./shrink.js";

const UPLOAD_MS = 120_000;

// The reader gets ready while the photo is being taken.
export const announce = (form) => ask(form.action).catch(() => {});

// Unlike fetch, this tells how far an upload has got.
function upload(url, body, bar) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("X-Requested-With", "fetch");
    Object.assign(request, { responseType: "json", timeout: UPLOAD_MS });
    request.upload.onprogress = ({ loaded, total }) => {
      bar.value = loaded / total;
    };
    request.onloadend = () => resolve(request.response ?? { notice: NO_ANSWER });
    request.send(body);
  });
}

async function deliver(form, file, bar) {
  const { photo, middle } = await shrink(file, JSON.parse(form.dataset.crop));
  if (photo.size > form.dataset.mostBytes) return { notice: form.dataset.tooLarge };
  const body = new FormData();
  for (const { name, value } of form.querySelectorAll("[type=hidden]")) body.set(name, value);
  // On iOS a picked file may reach the pocket app empty. A copy in memory arrives whole.
  body.set("photo", new Blob([await photo.arrayBuffer()]));
  if (middle) body.set("middle", middle);
  const reply = await upload(form.action, body, bar);
  if (!reply.csrf) return reply;
  body.set("csrf_token", reply.csrf);
  return upload(form.action, body, bar);
}

async function showAtTable(form, { photo, follow: progressUrl }, bar) {
  const part = form.closest("[data-sheet-at]");
  await follow(bar, progressUrl);
  const reply = await ask(`${part.dataset.sheetAt}?photo=${photo}`).catch(() => ({}));
  if (!reply.sheet) return reply.notice ?? NO_ANSWER;
  const sheet = document.createElement("template");
  sheet.innerHTML = reply.sheet;
  const found = sheet.content.querySelector("[data-photographed]");
  part.querySelector("[data-photographed]").replaceWith(found);
  if (form.offsetParent) found.querySelector("[data-sure]")?.click();
}

export async function send(form, input) {
  const [photo] = input.files;
  if (!photo) return;
  const [bar, problem] = form.querySelectorAll("progress, .problem");
  const showBusy = (isBusy) => {
    Object.assign(bar, { hidden: !isBusy, value: 0 });
    for (const field of form.querySelectorAll("[type=file]")) field.disabled = isBusy;
  };
  problem.hidden = true;
  showBusy(true);
  const reply = await deliver(form, photo, bar).catch(() => ({ notice: form.dataset.unreadable }));
  const notice = reply.follow ? await showAtTable(form, reply, bar) : reply.notice;
  showBusy(false);
  input.value = ""; // or the same photo could not be chosen again
  if (notice) Object.assign(problem, { textContent: notice, hidden: false });
  if (reply.address) location.assign(reply.address);
}
