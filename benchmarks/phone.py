"""What a real browser sees: the bytes of a first load, the second phone's lag, and the tumble."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import harness
from benchmarks.harness import Figure, ms, percentile
from companion.web.assets import static
from tests.browser import chromium
from tests.browser.table import button, expect_version, tap
from tests.d20_records import record

ROLLS = 30
# Chromium without a window fetches neither, but a phone does.
FETCHED_BY_PHONES = ("icons/icon.svg", "app.webmanifest")
STOPWATCH = """
  window.times = { tapped: [], shown: [], landed: [] };
  const note = (what) => times[what].push(performance.timeOrigin + performance.now());
  addEventListener("submit", () => note("tapped"), true);
  new MutationObserver((changes) => {
    const removed = changes.flatMap((change) => [...change.removedNodes]);
    if (removed.some((node) => node.matches?.(".curtain") && !node.isConnected)) note("landed");
  }).observe(document, { childList: true, subtree: true });
  document.addEventListener("board", () => note("shown"));
"""


def open_phone(browser: Browser, port: int) -> Page:
    page = browser.new_page(**chromium.PHONE, base_url=f"http://{chromium.HOST}:{port}")
    page.add_init_script(STOPWATCH)
    return page


def first_load(page: Page, game: str) -> Figure:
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
        "The table’s first load, on the wire with headers",
        f"{total / 1000:.1f} KB in {len(sizes)} requests to {len(hosts)} host",
        "at most 45 KB, 1 host",
        total <= 45_000 and len(hosts) == 1,
    )


def browsers(folder: Path) -> Iterator[Figure]:
    with harness.companion(folder) as (server, parent), sync_playwright() as playwright:
        browser, game = chromium.launch(playwright), parent.load(record())
        first, second = open_phone(browser, server.port), open_phone(browser, server.port)
        yield first_load(second, game)
        first.goto(game)
        for number in range(ROLLS):
            tap(first, "Roll")
            button(first, "Undo").click()
            for page in (first, second):
                expect_version(page, 2 * number + 2)
        own, other = first.evaluate("times"), second.evaluate("times")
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
