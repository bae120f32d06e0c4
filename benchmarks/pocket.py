"""The pocket app in Chromium: its download, its start against Pyodide's, and a tap."""

import io
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from benchmarks import costs, harness
from benchmarks.harness import Figure, ms, percentile
from companion.decks import picture_store
from companion.decks.picture_store import StoredPicture
from companion.pocket.builder import downloads, runtime, site
from tests.browser import chromium, pocket
from tests.browser.table import ROLL, button, is_over, start, version
from tests.d20_records import card, record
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


def seconds_to_ready(context: BrowserContext, url: str) -> float:
    with closing(context.new_page()) as page:
        page.goto(url)
        page.wait_for_timeout(300)
        return page.wait_for_function("() => window.readyAt", polling=200).json_value() / 1000


def _picture() -> bytes:
    """Of a real one's size, and about its weight."""
    Image.effect_noise((245, 337), 12).convert("RGB").save(picture := io.BytesIO(), "WEBP")
    return picture.getvalue()


def _back_up_a_game_of_decks(folder: Path, backup: Path) -> str:
    """Gives the path of a new game between two decks, each of 20 different cards with pictures."""
    decks = [
        [card(60 + 10 * (n % 5), 30, 80, name=f"Card {n}", id=f"{deck}-{n}") for n in range(20)]
        for deck in ("red", "blue")
    ]
    with costs.household(folder) as (laptop, parent):
        game = parent.load(record(decks=decks))
        with laptop.games.database.writing() as db:
            for each in (*decks[0], *decks[1]):
                picture_store.put(db, each["id"], StoredPicture(0, b"", _picture()))
        backup.write_bytes(parent.get("/household/backup").content)
    return game


def _open_a_game_of_decks(page: Page, folder: Path) -> None:
    game = _back_up_a_game_of_decks(folder / "laptop", backup := folder / "backup.db")
    pocket.upload(app := pocket.app_in(page), backup)
    button(app, "Add what is missing").click()
    app.locator(".home").wait_for()
    pocket.visit(app, game)
    app.locator(".picks img").first.wait_for()


def _taps(page: Page) -> list[list[float]]:
    """Each tap's milliseconds from the finger lifting, and from the page hearing of it."""
    app, finger = pocket.app_in(page), page.context.new_cdp_session(page)
    for number in range(TAPS):
        app.locator("#board:not(.held)").wait_for()
        if is_over(app):
            break
        time.sleep(0.3)  # until the buttons have grown to their size
        before, answer = version(app), "No smaller" if number % 3 == 0 else "Yes"
        box = button(app, *ROLL, "Pick", answer).first.bounding_box()
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        # Playwright's own tap, and its waiting, would run scripts in the page that is being timed.
        time.sleep(0.2)
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
        time.sleep(0.06 + number % 17 / 1000)  # at any moment between two frames
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(0.3)
        expect(app.locator("[data-version]")).not_to_have_attribute("data-version", str(before))
    return app.evaluate("taps")


def _tap_figure(game: str, since: str, milliseconds: Sequence[float], share: float) -> Figure:
    seconds = [each / 1000 for each in milliseconds]
    p50, p95 = percentile(seconds, 0.5), percentile(seconds, 0.95)
    return Figure(
        f"{game}: from {since} to the first frame of the stored result, over {len(seconds)} taps",
        f"p50 {ms(p50)}, p95 {ms(p95)}, slowest {ms(max(seconds))}",
        f"p{share * 100:.0f} at most 50 ms",
        percentile(seconds, share) <= 0.05,
    )


def pocket_app(folder: Path) -> Iterator[Figure]:
    site.build(folder / "site", None, lambda _: None)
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
        start(pocket.app_in(page))
        taps = {"A plain game": _taps(page)}
        _open_a_game_of_decks(page, folder)
        taps["Saved decks"] = _taps(page)
        page.close()
        seconds_to_ready(context, bare.url)  # into the browser's cache
        urls = (host.url, bare.url)
        starts = [[seconds_to_ready(context, url) for url in urls] for _ in range(STARTS)]
    ours, floor = zip(*starts, strict=True)
    yield harness.ratio("Opening to a usable Home, against a bare Pyodide start", ours, floor, 2)
    for game, timed in taps.items():
        lifted, heard = zip(*timed, strict=True)
        yield _tap_figure(game, "the finger lifting", lifted, 0.5)
        yield _tap_figure(game, "the page getting the tap", heard, 0.95)
