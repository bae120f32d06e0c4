"""What a real browser sees: the bytes of a first load, the second phone's lag, and the show."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness
from benchmarks.harness import Figure, ms, percentile
from companion.web.assets import static
from tests.browser import chromium
from tests.browser.table import button, expect_version, tap
from tests.d20_records import NO, RETREAT, YES, card, house, kind, pick, record
from tests.official import playing
from tests.visitor import Visitor

ROLLS, FILMS, MOST_TURNS = 30, 5, 300
ENDINGS = {"miss": "a miss", "tapped": "hurt", "knocked_out": "knocked out", "killshot": "killshot"}
# Chromium without a window fetches neither, but a phone does.
FETCHED_BY_PHONES = ("icons/icon.svg", "app.webmanifest")
STOPWATCH = """
  window.times = { tapped: [], shown: [], landed: [], ready: [] };
  const note = (what) => times[what].push(performance.timeOrigin + performance.now());
  addEventListener("submit", () => note("tapped"), true);
  new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue } of changes) {
      if (attributeName === "data-act") {
        note("landed");
        times.act = target.dataset.act;
      } else if (target.id === "board" && oldValue && !target.className) note("ready");
    }
  }).observe(document, {
    subtree: true, attributeOldValue: true, attributeFilter: ["data-act", "class"],
  });
  document.addEventListener("board", () => note("shown"));
"""
FRAME_MS = 1000 / 60
# Gives the gaps between frames, from the next screen until two seconds later.
FILM = """() => {
  window.film = new Promise((resolve) => document.addEventListener("board", () => {
    const stamps = [performance.now()];
    const frame = () => {
      stamps.push(performance.now());
      if (stamps.at(-1) - stamps[0] < 2000) return requestAnimationFrame(frame);
      resolve(stamps.slice(1).map((stamp, index) => stamp - stamps[index]));
    };
    requestAnimationFrame(frame);
  }, { once: true }));
}"""
DECKS = [[card(60, 30, 80, name=f"Card {n}") for n in range(20)]] * 2
SCENES = {  # the game before, and the move that is acted out
    "A miss": (record(kind(0)), 2),
    "A hit that asks": (record(kind(0)), 8),
    "A hit that hurts": (record(kind(0), 8), NO),
    "A knockout": (record(kind(0), 8), YES),
    "A killshot": (record(kind(0)), 20),
    "A shield": (house(kind(0), 8, shields=(0, 1)), YES),
    "A retreat": (record(kind(0), 8, NO), RETREAT),
    "A knockout with saved decks": (record(pick(0, 0), 1, pick(1, 0), 1, decks=DECKS), 17),
    "The winner screen after 20 v 20": (record(*[20] * 38), 20),
}


def open_phone(browser: Browser, port: int) -> Page:
    page = browser.new_page(**chromium.PHONE, base_url=f"http://{chromium.HOST}:{port}")
    page.add_init_script(STOPWATCH)
    return page


def first_load(page: Page, game: str, what: str = "The table") -> Figure:
    sizes, hosts = {}, set()
    network = page.context.new_cdp_session(page)
    network.on("Network.requestWillBeSent", lambda e: hosts.add(e["request"]["url"].split("/")[2]))
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    network.on(
        "Network.responseReceived",
        lambda e: sizes.setdefault(e["requestId"], e["response"]["encodedDataLength"]),
    )
    network.send("Network.enable")
    page.goto(game)
    for name in FETCHED_BY_PHONES:
        page.evaluate("url => fetch(url).then((reply) => reply.text())", static(name))
    page.wait_for_timeout(1500)
    total = sum(sizes.values())
    return Figure(
        f"{what}’s first load, on the wire with headers",
        f"{total / 1000:.1f} KB in {len(sizes)} requests to {len(hosts)} host",
        "at most 60 KB, 1 host",
        total <= 60_000 and len(hosts) == 1,
    )


def dropped_frames(page: Page, parent: Visitor) -> Iterator[Figure]:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for name, (before, move) in SCENES.items():
        gaps = []
        for _ in range(FILMS):
            page.goto(game := parent.load(before))
            page.locator("#board:not(.held)").wait_for()
            page.evaluate(FILM)
            parent.play(game, move)
            gaps += page.evaluate("film")
        due = round(sum(gaps) / FRAME_MS)
        dropped = max(0, due - len(gaps))
        yield Figure(
            f"{name}, with the CPU slowed four times",
            f"{dropped} of {due} dropped: {dropped / due:.1%}, longest gap {max(gaps):.0f} ms",
            "under 3%",
            dropped < 0.03 * due,
        )


def turn_lengths(page: Page, parent: Visitor) -> Figure:
    """An undone roll comes up again, so each turn is the first of a new game."""
    slowest = dict.fromkeys(ENDINGS, 0.0)
    ready = page.locator("#board:not(.held)")
    for _ in range(MOST_TURNS):
        page.goto(parent.load(record(kind(0), kind(1))))
        tap(page, "Roll")
        ready.wait_for()
        if button(page, "Yes").count():
            tap(page, "No smaller" if slowest["knocked_out"] else "Yes")
            ready.wait_for()
        times = page.evaluate("times")
        waits = (min(t for t in times["ready"] if t > at) - at for at in times["tapped"])
        slowest[times["act"]] = max(slowest[times["act"]], sum(waits) / 1000)
        if all(slowest.values()):
            break
    return Figure(
        "A turn’s waits together, from each tap until the next button can be tapped, slowest",
        ", ".join(f"{ENDINGS[act]} {ms(seconds)}" for act, seconds in slowest.items()),
        "under 2 s",
        all(0 < seconds < 2 for seconds in slowest.values()),
    )


def browsers(folder: Path) -> Iterator[Figure]:
    with harness.companion(folder) as (server, parent), sync_playwright() as playwright:
        browser, game = chromium.launch(playwright), parent.load(record(kind(0), kind(1)))
        first, second = open_phone(browser, server.port), open_phone(browser, server.port)
        yield first_load(second, parent.link_to(game))
        official_game = parent.link_to(parent.load(playing.record()))
        yield first_load(open_phone(browser, server.port), official_game, "The official table")
        first.goto(f"/?key={server.key}")
        first.goto(game)
        for number in range(ROLLS):
            tap(first, "Roll")
            first.locator("#board:not(.held)").wait_for()
            button(first, "Undo").click()
            for page in (first, second):
                expect_version(page, 2 * number + 4)
        own, other = first.evaluate("times"), second.evaluate("times")
        second.close()
        yield turn_lengths(first, parent)
        yield from dropped_frames(first, parent)
    lags = [(b - a) / 1000 for a, b in zip(own["shown"], other["shown"], strict=True)]
    p50, p95 = percentile(lags, 0.5), percentile(lags, 0.95)
    yield Figure(
        "The second phone behind the first",
        f"p50 {ms(p50)}, p95 {ms(p95)}",
        "at most 50 ms",
        p95 <= 0.05,
    )
    slowest = (
        max(min(t for t in other["landed"] if t > tapped) - tapped for tapped in own["tapped"][::2])
        / 1000
    )
    yield Figure(
        "Roll to the result showing on the other phone, slowest",
        ms(slowest),
        "under 1 s",
        slowest < 1,
    )
