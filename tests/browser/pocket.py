"""Opening the pocket app in a browser. Its pages lie in a frame, which the table's helpers take."""

import json
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.browser import chromium, lag
from tests.browser.table import button, link, wait_while_tables_wake

START_MS = 90_000  # Python starts slowly beside other tests
LOOK_FOR_AN_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const coming = registration.installing ?? registration.waiting;
  while (coming.state === "installing") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve));
  }
  return coming.state;
}"""
# Optimising Python's WebAssembly takes longer than it saves in a test.
_FLAGS = ("--js-flags=--liftoff-only",)
_HOLD_NEW_WORKERS = """Worker = class extends Worker {
  #released = new Promise((resolve) => { window.releaseWorker = resolve; });
  postMessage(...given) { this.#released.then(() => super.postMessage(...given)); }
}"""


def install(page, url):
    """A first visit, as far as Home."""
    page.goto(url)
    page.locator("#play").click(timeout=START_MS)
    return app_in(page)


def app_in(page):
    page.locator(".playing iframe").wait_for(timeout=START_MS)
    return page.main_frame.child_frames[-1]


def visit(app, path):
    app.goto(app.evaluate("location.href.match(/.*?\\/app\\/[^/]+/)[0]") + path)


def reload(page):
    page.reload()
    return app_in(page)


def as_file(written):
    return {"name": "game.json", "mimeType": "text/plain", "buffer": json.dumps(written).encode()}


def upload(app, file):
    visit(app, "/household")
    app.locator("[type=file]").set_input_files(file)
    app.locator("form:has([type=file]) [type=submit]").click()


def add_a_deck(app):
    visit(app, "/decks")
    button(app, "New deck").click()
    link(app, "Type a card by hand").click()
    app.locator("input[name=hp]").fill("60")
    app.locator("input[name=name]").fill("Pokémon Sparky")
    button(app, "Add to the deck").click()
    expect(app.get_by_text("60 HP").first).to_be_visible()


def fake_in_new_workers(page, script):
    """Runs the script in each worker that the tab makes from now on, before Python starts."""

    def prepare(worker):
        worker.evaluate(script)
        page.evaluate("releaseWorker()")

    page.add_init_script(_HOLD_NEW_WORKERS)
    page.evaluate(f"() => {{ {_HOLD_NEW_WORKERS} }}")
    page.on("worker", prepare)


class Phone:
    """A browser whose storage outlasts it. Script errors and requests to other hosts are faults."""

    def __init__(self, playwright, profile, url):
        self._playwright, self.profile, self.url = playwright, profile, url
        self.context, self.faults, self.locale = None, [], "en-GB"
        self.program = chromium.find_lightest()

    def new_tab(self):
        if not self.context:
            self._launch()
        return self.context.new_page()

    def open(self, path=""):
        (page := self.new_tab()).goto(self.url + path)
        return page, app_in(page)

    def kill(self):
        """As the system does, with no chance to write anything."""
        mark = f"--user-data-dir={self.profile}"
        started = psutil.Process().children(recursive=True)
        browser = next(each for each in started if mark in _command_of(each))
        doomed = [browser, *browser.children(recursive=True)]
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with suppress(Error):
            self.close()

    def close(self):
        context, self.context = self.context, None
        if context:
            context.close()

    def _launch(self):
        self.context = context = chromium.launch_with_profile(
            self._playwright,
            self.profile,
            self.program,
            _FLAGS,
            reduced_motion="reduce",
            locale=self.locale,
        )
        context.set_default_timeout(30_000)
        wait_while_tables_wake(context)
        lag.change_holds(context.pages[0], are_late=False)
        own = (self.url, "blob:", "data:")
        context.on("request", lambda r: r.url.startswith(own) or self.faults.append(r.url))
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("console", self._note)

    def _note(self, message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            self.faults.append(message.text)


def _command_of(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""
