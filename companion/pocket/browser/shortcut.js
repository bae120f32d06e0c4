// A tap goes straight from its page to Python. Through the service worker it would show a frame later.
function ask(python, asked, signal) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal.reason);
    signal?.addEventListener("abort", giveUp);
    python
      .ask(asked, () => signal?.removeEventListener("abort", giveUp)) // a download has its own bar
      .then((reply) => (reply ? resolve(reply) : reject(new TypeError("No answer"))));
  });
}

export function takeShortcut(page, python, root) {
  const byServiceWorker = page.fetch.bind(page);
  page.fetch = async (url, options = {}) => {
    const { method, body, headers, signal } = options;
    const { href } = new URL(url, page.location.href);
    const isPlainForm = !body || body instanceof page.URLSearchParams;
    if (!(headers?.["X-Requested-With"] && isPlainForm && href.startsWith(`${root}/`))) {
      return byServiceWorker(url, options);
    }
    const asked = {
      method,
      target: href.slice(root.length),
      headers: Object.entries({ ...headers, "Content-Type": "application/x-www-form-urlencoded" }),
      body: new TextEncoder().encode(body ?? "").buffer,
    };
    const [status, answered, content] = await ask(python, asked, signal);
    const onward = new Headers(answered).get("Location");
    if (onward) return byServiceWorker(onward, { headers, signal });
    const response = new page.Response(content, { status, headers: answered });
    // Reading the body as a stream would wait for another turn of the page's event loop.
    response.json = async () => JSON.parse(new TextDecoder().decode(content));
    return response;
  };
}
