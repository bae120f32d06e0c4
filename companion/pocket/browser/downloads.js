// Saves the app's downloads. A browser would send them to the network, past the service worker.
import { askParent } from "./question.js";
import { goTo } from "./steps.js";

const BLOB_MS = 60000;
const isOnIosHomeScreen = navigator.standalone === true;
let isMaking = false;

function nameIn(headers) {
  const named = headers.get("Content-Disposition");
  const [, encoded] = named.match(/filename\*=UTF-8''(.+)/) ?? [];
  return encoded ? decodeURIComponent(encoded) : named.match(/filename="?([^";]+)/)[1];
}

// The file in a form that the share sheet takes, if there is one.
function shareable(file) {
  // A computer's share sheet has no way to save a file.
  if (!(isOnIosHomeScreen || navigator.maxTouchPoints)) return null;
  const forms = [file];
  // A link is no way out there. The app knows its files by their content, whatever their names.
  if (isOnIosHomeScreen) forms.push(new File([file], `${file.name}.txt`, { type: "text/plain" }));
  return forms.find((each) => navigator.canShare?.({ files: [each] }));
}

// Gives "saved", "cancelled" or "refused".
function share(file) {
  return navigator.share({ files: [file] }).then(
    () => "saved",
    (error) => (error.name === "AbortError" ? "cancelled" : "refused"),
  );
}

// Sharing needs a recent tap, and making the file may have taken too long.
async function shareAfterTap(file) {
  const wasTapRecent = navigator.userActivation?.isActive;
  const outcome = await share(file);
  // Android refuses most types of file only now. Another tap would not help, and a link will.
  const isTypeRefused = wasTapRecent && !isOnIosHomeScreen;
  if (outcome !== "refused" || isTypeRefused) return outcome;
  return (await askParent("file-ready")) === "save" ? share(file) : "cancelled";
}

function saveByLink(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_MS);
}

// Gives "saved", "cancelled", or "unknown" where the browser does not tell.
async function save(file) {
  const offered = shareable(file);
  const outcome = offered ? await shareAfterTap(offered) : "refused";
  if (outcome !== "refused") return outcome;
  saveByLink(file);
  return "unknown";
}

// A backup comes with a receipt, an address with a form as its query.
// Posting that makes the backup count.
async function sendReceipt(receipt, outcome) {
  const answer = outcome === "unknown" ? await askParent("was-it-saved") : outcome;
  if (answer !== "saved") return;
  const { pathname, searchParams } = new URL(receipt, location);
  await fetch(pathname, { method: "POST", body: searchParams });
}

export async function download(event) {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  if (isMaking) return; // a large backup takes long enough for a second tap
  isMaking = true;
  const response = await fetch(link.href).finally(() => {
    isMaking = false;
  });
  if (!response.ok) return goTo(link.href); // it says why
  const content = await response.blob();
  const outcome = await save(new File([content], nameIn(response.headers), { type: content.type }));
  const receipt = response.headers.get("Backup-Receipt");
  if (receipt) await sendReceipt(receipt, outcome);
}
