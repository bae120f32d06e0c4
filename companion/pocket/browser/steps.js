// The steps of Back and Forward. Each is the tab's own, and its hash names a page of the app.
// A browser ties a frame's steps to that frame, so they would all be dead after a reload.
// The frame therefore only ever replaces its page.
const HOME = "/";
let root;
let frame;
let shownPage; // a page and its sheets' step share this id
let scrollOnArrival;

const pathOf = (address) => (address.startsWith(`${root}/`) ? address.slice(root.length) : null);
const shownPath = () => pathOf(frame.contentWindow.location.href);

export const isAtHome = () => frame?.isConnected && shownPath() === HOME;

function addressInHash() {
  const wanted = new URL(root + location.hash.slice(1), root).href;
  return pathOf(wanted) ? wanted : root + HOME;
}

function load(address) {
  const { location: shown } = frame.contentWindow;
  const [page, fragment] = address.split("#");
  const wouldOnlyScroll = fragment !== undefined && page === shown.href.split("#")[0];
  shown.replace(address);
  if (wouldOnlyScroll) shown.reload();
}

function addStep(address) {
  const hash = `#${pathOf(address)}`;
  if (hash === location.hash) return;
  shownPage = crypto.randomUUID();
  if (history.state?.sheet) return history.replaceState({ page: shownPage }, "", hash);
  history.replaceState({ ...history.state, scroll: frame.contentWindow.scrollY }, "");
  history.pushState({ page: shownPage }, "", hash);
}

export function goTo(address) {
  addStep(address);
  load(address);
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (event.defaultPrevented || wantsNewTab || !link || !pathOf(link.href)) return;
  event.preventDefault();
  addStep(link.href);
  frame.contentWindow.location.replace(link.href);
}

// A form that posts is seen to by requests.js, once its answer is known.
function followSearch(event) {
  const { target: form, submitter } = event;
  const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (event.defaultPrevented || attribute("method")?.toLowerCase() === "post") return;
  event.preventDefault();
  const address = new URL(attribute("action") ?? "", form.baseURI);
  address.search = new URLSearchParams(new FormData(form, submitter));
  goTo(address.href);
}

function nameStep() {
  const path = shownPath();
  if (path && location.hash !== `#${path}`) history.replaceState(history.state, "", `#${path}`);
  document.title = frame.contentDocument.title;
}

function travel({ state }) {
  const page = frame.contentWindow;
  if (!page) return; // the app has stopped
  if (state?.page === shownPage) {
    page.dispatchEvent(new page.PopStateEvent("popstate", { state })); // for sheets.js
    return nameStep();
  }
  takeUpStep();
  load(addressInHash());
}

function takeUpStep() {
  shownPage = history.state?.page ?? crypto.randomUUID();
  scrollOnArrival = history.state?.scroll;
  history.replaceState({ ...history.state, page: shownPage }, "");
}

// Gives the address with which the frame begins.
export function beginSteps(appRoot, appFrame) {
  root = appRoot;
  frame = appFrame;
  takeUpStep();
  addEventListener("popstate", travel);
  return addressInHash();
}

// The sheet went with its page. If the frame has moved on by itself, going back would undo that.
function leaveSheetStep() {
  if (location.hash === `#${shownPath()}`) history.back();
  else history.replaceState({ page: shownPage }, "");
}

// For each page that arrives in the frame.
export function watchSteps(page) {
  if (history.state?.sheet) leaveSheetStep();
  nameStep();
  if (scrollOnArrival) page.scrollTo(0, scrollOnArrival);
  scrollOnArrival = 0;
  page.history.pushState = (state) => history.pushState({ ...state, page: shownPage }, "");
  page.document.addEventListener("board", nameStep); // a rematch changes the address
  page.addEventListener("click", followLink);
  page.addEventListener("submit", followSearch);
}
