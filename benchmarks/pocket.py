"""The pocket app in Chromium: its download, its start against Pyodide's, and a tap."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks import harness
from benchmarks.harness import Figure, ms, percentile
from companion.pocket.builder import downloads, runtime, site
from tests.browser import chromium, pocket
from tests.browser.table import ROLL, button, is_over, start, tap
from tests.pocket.sites import FileHost

STARTS, TAPS = 11, 100
BARE_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("1");
  window.readyAt = performance.now();
</script>"""
STOPWATCH = """
  const nextFrame = (note) => requestAnimationFrame(() => setTimeout(note));
  window.taps = [];
  let tappedAt;
  addEventListener("click", (event) => { tappedAt = event.timeStamp; }, true);
  const noteTap = () => taps.push(performance.now() - tappedAt);
  document.addEventListener("board", () => nextFrame(noteTap));
  if (frameElement) addEventListener("load", () => nextFrame(() => {
    top.readyAt ??= top.performance.now();
  }));
"""


def _seconds_to_ready(context: BrowserContext, url: str) -> float:
    with closing(context.new_page()) as page:
        page.goto(url)
        page.wait_for_timeout(300)
        return page.wait_for_function("() => window.readyAt", polling=200).json_value() / 1000


def _taps(page: Page) -> list[float]:
    app = pocket.app_in(page)
    start(app)
    for number in range(TAPS):
        if is_over(app):
            break
        app.locator("#board:not(.held)").wait_for()
        tap(app, *ROLL, "No smaller" if number % 3 == 0 else "Yes")
    button(app, "Undo").wait_for()
    return [each / 1000 for each in app.evaluate("taps")]


def pocket_app(folder: Path) -> Iterator[Figure]:
    site.build(folder / "site", lambda _: None)
    runtime.unpack_pyodide(downloads.obtain(downloads.pinned().pyodide, print), folder / "bare")
    (folder / "bare/index.html").write_text(BARE_PAGE)
    with (
        closing(FileHost(folder / "site")) as host,
        closing(FileHost(folder / "bare")) as bare,
        sync_playwright() as playwright,
    ):
        context = chromium.launch_with_profile(playwright, folder / "profile")
        context.add_init_script(STOPWATCH)
        pocket.install(page := context.new_page(), host.url)
        size = host.bytes_sent
        yield Figure(
            "A first visit’s download", f"{size / 1e6:.2f} MB", "at most 8 MB", size <= 8e6
        )
        taps = _taps(page)
        page.close()
        _seconds_to_ready(context, bare.url)  # into the browser's cache
        urls = (host.url, bare.url)
        starts = [[_seconds_to_ready(context, url) for url in urls] for _ in range(STARTS)]
    ours, floor = zip(*starts, strict=True)
    yield harness.ratio("Opening to a usable Home, against a bare Pyodide start", ours, floor, 2)
    p50, p95 = percentile(taps, 0.5), percentile(taps, 0.95)
    yield Figure(
        f"A tap to its result’s first frame, storage included, over {len(taps)} taps",
        f"p50 {ms(p50)}, p95 {ms(p95)}, slowest {ms(max(taps))}",
        "p95 at most 50 ms",
        p95 <= 0.05,
    )
