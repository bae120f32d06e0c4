"""Takes the README's pictures from the real app: python -m scripts.screenshots"""

import io
import random
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from companion.d20.lessons import LESSONS
from companion.rules.d20.bands import FACES
from tests.browser import chromium
from tests.browser.table import open_sheet
from tests.d20.boards import board
from tests.d20.robots import robot_game
from tests.d20_records import NO, YES, kind, record
from tests.serving import Server
from tests.visitor import Visitor

TARGET = Path(__file__).parent.parent / "docs/screens.png"
SCALE, GAP = 1.5, 18
SEED = 5
NAMES = {"names": ("Red", "Blue"), "first": 1, "sizes": (6, 6)}  # so that Red sits at the bottom
OPENING = (kind(1), 20, kind(0), 20, 3, 1, 20, kind(0), 4)
GAMES = 13  # to fill the album a little
FREEZE_MID_LUNGE = "document.getAnimations().forEach((a) => { a.pause(); a.currentTime = 330 })"


def finished_game(parent: Visitor) -> str:
    """A whole game with a fixed run of rolls."""
    game, rolls = parent.load(record(**NAMES)), random.Random(SEED)
    for _ in range(999):
        shown = board(parent, game)
        if "data-over" in shown:
            return game
        if "verdict" in shown:
            parent.play(game, YES if rolls.random() < 0.3 else NO)
        elif "then_throw" in shown:
            parent.play(game, kind(int('<span data-for="1"' in shown)))
        else:
            parent.play(game, rolls.choice(FACES))
    raise RuntimeError("the game did not end")


def picture(page: Page) -> Image.Image:
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot()))


def visit(page: Page, path: str) -> None:
    """Open a table as someone who has had every lesson."""
    learnt = [f"lesson {name} {person}" for name in LESSONS for person in range(1, 9)]
    page.evaluate("keys => keys.forEach((key) => localStorage.setItem(key, 'seen'))", learnt)
    page.goto(path)


def killshot(page: Page, parent: Visitor) -> Image.Image:
    """The show is stopped in the middle of the lunge."""
    visit(page, game := parent.load(record(*OPENING, kind(1), 2, **NAMES)))
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    parent.play(game, 20)
    page.locator("[data-act]").wait_for()
    page.evaluate(FREEZE_MID_LUNGE)
    taken = picture(page)
    page.clock.resume()
    page.emulate_media(reduced_motion="reduce")
    return taken


def against_the_robot(parent: Visitor) -> str:
    """The child's attack has landed, and waits to be compared with the robot's HP."""
    parent.play(game := robot_game(parent), kind(0), 17)
    return game


def scenes(page: Page, parent: Visitor, key: str) -> Iterator[Image.Image]:
    page.goto(f"/?key={key}")
    yield picture(page)
    visit(page, parent.load(record(*OPENING, kind(1), 8, NO, **NAMES)))
    yield picture(page)
    yield killshot(page, parent)
    visit(page, against_the_robot(parent))
    yield picture(page)
    visit(page, [finished_game(parent) for _ in range(GAMES)][-1])
    yield picture(page)
    open_sheet(page, "Red’s album")
    yield picture(page)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--public-url", "http://cards.example.org") as server,
        closing(Visitor.of_server(server)) as parent,
        sync_playwright() as playwright,
    ):
        page = chromium.launch(playwright).new_page(
            **chromium.PHONE,
            base_url=server.origin,
            device_scale_factor=SCALE,
            reduced_motion="reduce",
        )
        pictures = list(scenes(page, parent, server.key))
    width, height = pictures[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, each in enumerate(pictures):
        sheet.paste(each, ((width + GAP) * place, 0))
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
