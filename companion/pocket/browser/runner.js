// Runs this tab's Python in a worker, one request at a time. A worker whose storage has failed
// is replaced, and the next one gets the same request. If that was stored after all, its tap's id
// was stored with it, so it counts once.
import { fetchExtras } from "./extras.js";

const MOST_RESTARTS = 3;

// An iPad says that it is a Mac. Only its touch screen tells, and a worker cannot see that.
export const isIos =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

export class Runner {
  isStorageKept; // unknown until the browser has answered
  onErrand; // gets what Python asks of the photo reader
  #root;
  #onTrouble;
  #worker;
  #queue;
  #formSecret = crypto.randomUUID(); // a page that one worker drew may post to the next

  // `onTrouble` gets the name of the news to show, once nothing more can be done.
  constructor(root, onTrouble) {
    this.#root = root;
    this.#onTrouble = onTrouble;
  }

  // Gives whether Python has started.
  start() {
    this.#queue = this.#startWorker(0);
    return this.#queue;
  }

  // Gives the reply's status, headers and content, or nothing. The request's body is used up.
  // While an extra is fetched for it, other requests go first.
  async ask(asked, onDelay = () => {}) {
    this.#queue = this.#queue.then(() => this.#answer(asked, 0));
    const { reply, errands = [], wanted, unanswered } = (await this.#queue) ?? {};
    for (const errand of errands) this.onErrand(errand);
    if (!wanted) return reply;
    onDelay();
    const fetched = { ...unanswered.fetched, [wanted]: await fetchExtras(wanted) };
    return this.ask({ ...unanswered, fetched });
  }

  async #answer(asked, restarts) {
    if (!this.#worker) return null;
    const message = { asked, isRepeat: restarts > 0, isStorageKept: this.isStorageKept };
    const outcome = await this.#send(message, [asked.body]);
    const { reply, wanted, unanswered, trouble } = outcome;
    if (reply || wanted) return outcome;
    if (trouble || restarts === MOST_RESTARTS) return this.#giveUp(trouble);
    await this.#startWorker(restarts + 1);
    return this.#answer(unanswered, restarts + 1);
  }

  async #startWorker(restarts) {
    this.#worker?.terminate();
    this.#worker = new Worker("python/worker.js", { type: "module" });
    this.#worker.onerror = () => this.#giveUp();
    const language = document.documentElement.lang;
    const start = { root: this.#root, formSecret: this.#formSecret, language, isIos, restarts };
    const { isReady, trouble } = await this.#send({ start });
    if (isReady) return true;
    // A browser that has let this tab read its storage before has not begun to forbid it.
    const mayRecover = trouble === "hung" || (trouble === "refused" && restarts > 0);
    if (!mayRecover) return this.#giveUp(trouble);
    return restarts < MOST_RESTARTS ? this.#startWorker(restarts + 1) : this.#giveUp();
  }

  #send(message, transfer = []) {
    return new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.postMessage(message, transfer);
    });
  }

  #giveUp(trouble = "broken") {
    this.#worker?.terminate();
    this.#worker = null;
    this.#onTrouble(trouble);
    return null;
  }
}
