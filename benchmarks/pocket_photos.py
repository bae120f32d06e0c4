"""Photos in the pocket app, in Chromium: reading beside the laptop's, and a start with crops."""

import asyncio
import base64
import io
import json
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean

import msgspec
import psutil
from PIL import Image
from playwright.sync_api import Error, Page, sync_playwright

from benchmarks import costs, harness, photos
from benchmarks.harness import Figure
from benchmarks.photos import PHOTOS
from benchmarks.pocket import STARTS, STOPWATCH, seconds_to_ready
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import FILE_NAME
from companion.catalogue.download import download
from companion.catalogue.printing import Printing
from companion.decks import boxes, pictures
from companion.decks.decklist.results import DeckEntry, DeckList
from companion.photos.reader import CROP_SIZE, JPEG_QUALITY, Reading
from companion.pocket.builder import site
from tests.browser import chromium, pocket
from tests.browser.table import button
from tests.catalogue import full_data
from tests.pocket.sites import FileHost

CROPS, MOST_SECONDS, CAMERA_SECONDS = 2000, 300, 12
START_A_READER = """() => {
  window.reader = new Worker("python/reader-worker.js", { type: "module" });
  reader.postMessage({ start: {} });
}"""
READ = """async (encoded) => {
  const photo = Uint8Array.fromBase64(encoded), began = performance.now();
  reader.postMessage({ photo });
  const { reading } = await new Promise((resolve) => {
    reader.onmessage = ({ data }) => data.progress || resolve(data);
  });
  return [(performance.now() - began) / 1000, new Uint8Array(reading).toBase64()];
}"""
WATCH_FOR_STALLS = """() => {
  window.longestStall = 0;
  let last = performance.now();
  setInterval(() => {
    longestStall = Math.max(longestStall, performance.now() - last);
    last = performance.now();
  }, 20);
}"""


def _on_the_laptop(catalogue: Catalogue, names: list[str]) -> dict[str, float]:
    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels
    from companion.server.photo_pixels import LaptopPicture

    engine, seconds = Engine(catalogue, LaptopModels()), {}
    for name in (names[0], *names):
        began = time.perf_counter()
        asyncio.run(engine.read(LaptopPicture.open((PHOTOS / name).read_bytes()), lambda _: None))
        seconds[name] = time.perf_counter() - began
    return seconds


def _side_by_side(
    page: Page, catalogue: Catalogue, truth: dict[str, dict], laptop: dict[str, float]
) -> Iterator[Figure]:
    """Both readers have their models loaded, and have read one photo."""
    phone, found = {}, {}
    page.evaluate(START_A_READER)
    for name in (next(iter(truth)), *truth):
        encoded = base64.b64encode((PHOTOS / name).read_bytes()).decode()
        phone[name], packed = page.evaluate(READ, encoded)
        found[name] = msgspec.msgpack.decode(base64.b64decode(packed), type=Reading).detected_cards
    page.evaluate("reader.terminate()")
    for what, kind in (("single cards", "single"), ("spreads", "spread")):
        names = [name for name in phone if truth[name]["kind"] == kind]
        ours, floor = (fmean(each[name] for name in names) for each in (phone, laptop))
        worst = max(phone[name] / laptop[name] for name in names)
        yield Figure(
            f"Each of {len(names)} {what}, against the laptop",
            f"{ours:.1f} against {floor:.2f} s: {ours / floor:.1f}×, and at worst {worst:.1f}×",
            "at most 10×",
            ours <= 10 * floor,
        )
    yield from photos.accuracies(catalogue, truth, found)


def _megabytes() -> float:
    """Of the tab's process, which holds the app, the reader and the browser's own code."""
    sizes = [0]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_info().rss)
    return max(sizes) / 1e6


def _as_a_family_would(page: Page, what: str, photo: Path) -> Iterator[Figure]:
    pocket.visit(app := pocket.reload(page), "/decks")
    page.wait_for_timeout(5000)
    peak = before = _megabytes()
    page.evaluate(WATCH_FOR_STALLS)
    with page.expect_file_chooser() as chooser:
        button(app, "Take a photo").click()
    page.wait_for_timeout(CAMERA_SECONDS * 1000)
    chooser.value.set_files(photo)
    began, first = time.perf_counter(), None
    while (seconds := time.perf_counter() - began) < MOST_SECONDS:
        page.wait_for_timeout(200)
        peak = max(peak, _megabytes())
        with suppress(Error):  # between two pages
            first = first or (seconds if app.locator("[data-found] img").count() else None)
            if app.locator(".photo-draft").count():
                break
    assert "Pokémon found" in app.locator("h1").inner_text()
    stall = page.evaluate("longestStall")
    page.wait_for_timeout(20_000)
    yield Figure(
        f"{what}: from the camera closing to the first card, and to the last",
        f"{first or seconds:.1f} and {seconds:.1f} s; the longest stall was {stall:.0f} ms",
    )
    yield Figure(
        f"{what}: the tab's memory before, what reading adds at its peak, and 20 s after",
        f"{before:.0f} MB, {peak - before:+.0f} MB, {_megabytes() - before:+.0f} MB",
        "adds under 700 MB",
        peak - before < 700,
    )


def reading(folder: Path) -> Iterator[Figure]:
    if lacking := photos.why_not():
        yield lacking
        return
    with full_data.standin() as source:
        download(data_dir := folder / "data", source)
    sizes = site.build(folder / "site", data_dir / FILE_NAME, lambda _: None)
    truth = json.loads((PHOTOS / "truth.json").read_text())
    single = next(name for name in truth if truth[name]["kind"] == "single")
    spread = max(truth, key=lambda name: len(truth[name]["cards"]))
    laptop = _on_the_laptop(Catalogue(data_dir), list(truth))
    with closing(FileHost(folder / "site")) as host, sync_playwright() as playwright:
        context = chromium.launch_with_profile(playwright, folder / "profile")
        app = pocket.install(page := context.new_page(), host.url)
        yield Figure(
            "The downloads: a first visit, the cards and the reader",
            ", ".join(f"{size / 1e6:.2f} MB" for size in (host.bytes_sent, *sizes[1:])),
            "the first at most 8 MB",
            host.bytes_sent <= 8e6,
        )
        pocket.visit(app, "/grown-ups")
        button(app, "Get the cards").click()
        button(page, "OK").click(timeout=MOST_SECONDS * 1000)
        yield from _as_a_family_would(page, "One card", PHOTOS / single)
        yield from _as_a_family_would(page, "Twenty cards", PHOTOS / spread)
        yield from _side_by_side(page, Catalogue(data_dir), truth, laptop)


def _crop() -> bytes:
    """Of a real one's size, and about its weight."""
    Image.effect_noise(CROP_SIZE, 11).convert("RGB").save(
        jpeg := io.BytesIO(), "JPEG", quality=JPEG_QUALITY
    )
    return jpeg.getvalue()


def _back_up_a_box(folder: Path, backup: Path) -> None:
    cards = [Printing(id=f"set-{n}", name=f"Card {n}", hp=60) for n in range(CROPS)]
    with costs.household(folder) as (laptop, parent):
        box = parent.submit("/boxes", {"person": "Red"}).headers["location"]
        listed = DeckList(cards=tuple(DeckEntry(card, 1) for card in cards))
        with laptop.database.writing() as db:
            boxes.add_cards(laptop.database, int(box.rpartition("/")[2]), listed)
            pictures.keep_photos(db, {card.id or "": (_crop(), bytes(60)) for card in cards})
        backup.write_bytes(parent.get("/household/backup").content)


def start_with_crops(folder: Path) -> Iterator[Figure]:
    site.build(folder / "site", None, lambda _: None)
    _back_up_a_box(folder / "laptop", backup := folder / "backup.db")
    with (
        closing(FileHost(folder / "site")) as full,
        closing(FileHost(folder / "site")) as empty,
        sync_playwright() as playwright,
    ):
        context = chromium.launch_with_profile(playwright, folder / "profile")
        context.add_init_script(STOPWATCH)
        pocket.install(page := context.new_page(), empty.url)
        pocket.upload(app := pocket.install(page, full.url), backup)
        button(app, "Add what is missing").click()
        app.locator(".home").wait_for()
        pocket.visit(app, "/decks")
        app.get_by_text(f"{CROPS:,} cards").wait_for()
        app.locator(".cover img").first.wait_for()
        page.close()
        urls = full.url, empty.url
        starts = [[seconds_to_ready(context, url) for url in urls] for _ in range(STARTS)]
    what = f"Opening with {CROPS:,} crops in {backup.stat().st_size / 1e6:.0f} MB, against none"
    yield harness.ratio(what, *zip(*starts, strict=True), 1.2)
