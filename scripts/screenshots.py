"""Takes the README's pictures from the real app: python -m scripts.screenshots"""

import io
import random
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from companion.rules.d20.bands import FACES
from tests.browser import chromium
from tests.d20_records import NO, TWO, YES, record
from tests.serving import Server
from tests.visitor import Visitor

TARGET = Path(__file__).parent.parent / "docs/screens.png"
SCALE, GAP = 2, 24
PIKACHU = {
    "name": "Pikachu",
    "hp": 40,
    "type": "Lightning",
    "attacks": [{"name": "Gnaw", "damage": "10"}, {"name": "Jolt", "damage": "30"}],
}
OPENING = (20, 20, 3, 20, 20, 2, 20, 4)
NAMES = {"names": ("Red", "Blue")}


def finished_game(parent: Visitor) -> str:
    """A whole game with a fixed run of rolls, so that the picture is the same each time."""
    game, rolls = parent.load(record(**NAMES)), random.Random(7).choices(FACES, k=999)
    for roll in rolls:
        board = parent.play(game, roll).text
        if "kind-answer" in board:
            board = parent.play(game, TWO).text
        if "verdict" in board:
            board = parent.play(game, YES if roll > 14 else NO).text
        if "data-over" in board:
            return game
    raise RuntimeError("the game did not end")


def picture(page: Page, path: str) -> Image.Image:
    page.goto(path)
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    named = {"do": "identify", "player": 0, "card": PIKACHU}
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
        pictures = [picture(page, f"/?key={server.key}")]
        for moves in ((*OPENING, 1, named, 12, TWO, NO), (*OPENING, 17, TWO)):
            pictures.append(picture(page, parent.load(record(*moves, **NAMES))))
        pictures.append(picture(page, finished_game(parent)))
    width, height = pictures[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, each in enumerate(pictures):
        sheet.paste(each, ((width + GAP) * place, 0))
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
