"""Rebuilds the binary files under static/: the font, the icons and the keep-awake clip.

It needs ffmpeg, Chromium and Quicksand's bold TTF (Debian: fonts-quicksand):

    uv run --with fonttools --with brotli python -m scripts.make_assets Quicksand-Bold.ttf
"""

import subprocess
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch

STATIC = Path(__file__).parent.parent / "static"
# Other letters fall back to the system's font.
LETTERS = "".join(map(chr, (*range(0x20, 0x7F), *range(0xDF, 0xFD))))
LETTERS += "ÀÁÂÄÇÈÉÊÍÎÑÓÔÖÚÜŒœ\N{NO-BREAK SPACE}¡¿«»„’“”–·…×−ºª"


def make_font(source: str) -> None:
    font = TTFont(source)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    subsetter.populate(text=LETTERS)
    subsetter.subset(font)
    # The licence reserves the original's name for the unchanged font.
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = "CompanionRound"
    font.flavor = "woff2"
    font.save(STATIC / "font/round.woff2")


def make_icons() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in (180, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((STATIC / "icons/icon.svg").as_uri())
            page.screenshot(path=STATIC / f"icons/icon-{size}.png")


def make_clips() -> None:
    black = ["-f", "lavfi", "-i", "color=black:s=16x16:r=2"]
    silence = ["-f", "lavfi", "-i", "anullsrc=r=8000:cl=mono"]
    codecs = {
        "mp4": ["-c:v", "libx264", "-profile:v", "baseline", "-movflags", "+faststart"],
        "webm": ["-c:v", "libvpx", "-c:a", "libopus", "-b:a", "6k"],
    }
    for suffix, options in codecs.items():
        target = STATIC / f"media/awake.{suffix}"
        command = ["ffmpeg", "-v", "error", "-y", *black, *silence, "-t", "3", *options, target]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    make_font(sys.argv[1])
    make_icons()
    make_clips()
