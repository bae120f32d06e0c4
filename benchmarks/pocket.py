"""The pocket app in Chromium: its download, its start against Pyodide's, and a tap."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks import harness
from benchmarks.harness import Figure, ms, percentile
from companion.pocket.builder import downloads, runtime, site
from tests.browser import chromium, pocket
from tests.browser.table import ROLL, button, expect_version, is_over, start
from tests.pocket.sites import FileHost

STARTS, TAPS = 11, 100
BARE_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  (await loadPyodide()).runPython("1");
  window.readyAt = performance.now();
</script>"""
STOPWATCH = """
  const nextFrame = (note) => requestAnimationFrame(() => scheduler.postTask(note));
  window.taps = [];
  let moments;
  addEventListener("click", (event) => { moments = [event.timeStamp, performance.now()]; }, true);
  const noteTap = () => taps.push(moments.map((moment) => performance.now() - moment));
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


def _taps(page: Page) -> list[list[float]]:
    """Each tap's milliseconds from the finger lifting, and from the page hearing of it."""
    app, finger = pocket.app_in(page), page.context.new_cdp_session(page)
    start(app)
    for number in range(TAPS):
        app.locator("#board:not(.held)").wait_for()
        if is_over(app):
            break
        box = button(app, *ROLL, "No smaller" if number % 3 == 0 else "Yes").bounding_box()
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        # Playwright's own tap, and its waiting, would run scripts in the page that is being timed.
        time.sleep(0.4)
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
        time.sleep(0.06 + number % 17 / 1000)  # at any moment between two frames
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(0.3)
        expect_version(app, number + 1)
    return app.evaluate("taps")


def _tap_figure(since: str, milliseconds: Sequence[float], share: float) -> Figure:
    seconds = [each / 1000 for each in milliseconds]
    p50, p95 = percentile(seconds, 0.5), percentile(seconds, 0.95)
    return Figure(
        f"From {since} to the first frame of the stored result, over {len(seconds)} taps",
        f"p50 {ms(p50)}, p95 {ms(p95)}, slowest {ms(max(seconds))}",
        f"p{share * 100:.0f} at most 50 ms",
        percentile(seconds, share) <= 0.05,
    )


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
    lifted, heard = zip(*taps, strict=True)
    yield _tap_figure("the finger lifting", lifted, 0.5)
    yield _tap_figure("the page getting the tap", heard, 0.95)
