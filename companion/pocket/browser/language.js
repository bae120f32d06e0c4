// Keeps the first page in the language that the app speaks, now and at the next start.
const KEY = `d20 ready ${new URL("./", location).pathname}`; // first-language.js reads it too
const WORDED = "body > :is(header, main, dialog, [data-extras])";
const page = document.documentElement;

export const wasReadyBefore = () => Boolean(localStorage[KEY]);

export function noteReady() {
  localStorage[KEY] = page.lang;
}

// A reload would start Python again, and lose what the app has just said.
async function takeWordsOf(code, frame) {
  const response = await fetch(code === "en" ? "index.html" : `index.${code}.html`);
  const other = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!frame.isConnected) return; // the app has stopped, and the page is saying why
  other.querySelector("noscript").remove();
  for (const part of document.querySelectorAll(WORDED)) part.remove();
  document.body.append(...other.querySelectorAll(WORDED));
  Object.assign(page.dataset, other.documentElement.dataset);
  page.lang = code;
  noteReady();
  // At another address the script runs again, and takes up the new die.
  await import(`../js/dice.js?${crypto.randomUUID()}`);
}

export function followLanguage(frame) {
  const code = frame.contentDocument.documentElement.lang;
  if (!code) return; // it is no page of the app's, but a file
  navigator.serviceWorker.controller.postMessage({ language: code });
  if (code !== page.lang) takeWordsOf(code, frame).catch(console.error);
}
