// Answers the requests that the service worker passes on from the frame.
import { frame } from "./frame.js";
import { goTo } from "./steps.js";

const STAY = [204, [], new Uint8Array()];
let latestPage; // the request for the page that the frame is on its way to
let held; // a post's answer, until the frame asks for it

// If the post itself brought the next page, the frame would add a step of its own to Back.
async function showAnswer(root, target, reply) {
  const [, headers] = reply;
  const onward = new Headers(headers).get("Location");
  if (!onward) held = { target, reply };
  goTo(new URL(onward ?? "", root + target).href);
  await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  return STAY;
}

async function answer(python, root, asked) {
  if (!asked.isPage) return python.ask(asked);
  const { method, target } = asked;
  const ready = method === "GET" && held?.target === target ? held.reply : null;
  held = null;
  latestPage = asked;
  const reply = ready ?? (await python.ask(asked));
  const isAwaitedPost = method === "POST" && latestPage === asked;
  return reply && isAwaitedPost ? showAnswer(root, target, reply) : reply;
}

export function answerRequests(python, root) {
  navigator.serviceWorker.addEventListener("message", async ({ data, ports: [port] }) => {
    if (!data.asked) return;
    const reply = await answer(python, root, data.asked);
    const [, , content] = reply ?? [];
    port.postMessage(reply, content?.length ? [content.buffer] : []);
  });
}
