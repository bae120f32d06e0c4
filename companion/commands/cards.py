"""`companion cards`."""

import json
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from companion.catalogue import languages
from companion.catalogue.catalogue import DEFAULT_SOURCE, Catalogue, card_source
from companion.catalogue.conversion import to_d20
from companion.catalogue.errors import BadPhoto, DownloadFailed
from companion.catalogue.printing import Printing
from companion.commands.shared import data_dir, data_dir_option, describe, identify, say
from companion.db import files, preferences
from companion.photos import reader
from companion.photos.reader import DetectedCard
from companion.server import photo_extra

_STEPS = 100


@click.group()
@data_dir_option
def cards() -> None:
    """Download and search the card catalogue, and read cards from photos."""


@cards.command()
@click.option(
    "--source",
    metavar="URL",
    default=card_source,
    help=f"A TCGdex API. COMPANION_CARD_SOURCE sets it too. [default: {DEFAULT_SOURCE}]",
)
@click.option(
    "--language",
    "add",
    type=click.Choice([languages.ENGLISH, *languages.OTHERS], case_sensitive=False),
    multiple=True,
    help="Get the cards' names in this language too. It may be given several times.",
)
@click.option(
    "--without",
    "drop",
    type=click.Choice(list(languages.OTHERS), case_sensitive=False),
    multiple=True,
    help="Leave this language out, though it was fetched before or is the household's.",
)
@data_dir_option
def update(source: str, add: tuple[str, ...], drop: tuple[str, ...]) -> None:
    """Download all physical cards: in English, the household's language and those from before."""
    from companion.catalogue.download import download

    try:
        with click.progressbar(length=_STEPS, label="Getting the cards", file=sys.stderr) as bar:
            count = download(
                data_dir(),
                source,
                lambda done: bar.update(round(done * _STEPS) - bar.pos),
                add=(*add, _household_language()),
                drop=drop,
            )
    except DownloadFailed as error:
        raise click.ClickException(f"{error} Nothing was changed.") from error
    say(f"The catalogue now holds {count:,} Pokémon.")
    if fetched := Catalogue(data_dir()).languages():
        say(f"Besides English, it has their names in: {', '.join(fetched)}.")


@cards.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option("--limit", type=click.IntRange(min=1), default=200, show_default=True)
@data_dir_option
def search(text: tuple[str, ...], as_json: bool, limit: int) -> None:
    """Find Pokémon by name, by printed number or by both."""
    found = Catalogue(data_dir()).search(" ".join(text), limit=limit)
    if as_json:
        say(json.dumps([_summary(printing) for printing in found.cards]))
        return
    for printing in found.cards:
        say(describe(printing))
    if not found.total:
        say("No card matches.")
    elif found.total > limit:
        say(f"These are the first {limit} of {found.total:,}. --limit shows more.")


@cards.command()
@click.argument(
    "paths", metavar="PHOTO...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each photo.")
@data_dir_option
def read(paths: tuple[str, ...], as_json: bool) -> None:
    """Name the cards in JPEG, PNG, WebP or HEIC photos."""
    if why := photo_extra.why_off():
        raise click.ClickException(why)
    import asyncio

    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels
    from companion.server.photo_pixels import LaptopPicture

    catalogue = Catalogue(data_dir())
    engine, any_refused = Engine(catalogue, LaptopModels()), False
    for path in paths:
        name = click.format_filename(path)
        try:
            detected_cards = asyncio.run(engine.cards_in(LaptopPicture.open(_content(Path(path)))))
        except BadPhoto as error:
            any_refused = True
            click.echo(f"{name}: {error}", err=True)
            if as_json:
                say(json.dumps({"cards": [], "error": str(error)}))
            continue
        if as_json:
            say(json.dumps(_tally(detected_cards, catalogue)))
        else:
            lines = [_in_words(each, catalogue) for each in detected_cards] or [str(reader.NO_CARD)]
            say("\n  ".join([f"{name}:", *lines]))
    sys.exit(int(any_refused))


def _household_language() -> str:
    """Read without opening the app's database, which would create it or bring it up to date."""
    path = data_dir() / files.FILE_NAME
    if path.is_file():
        with suppress(sqlite3.Error), closing(files.connect(path)) as db:
            return preferences.recall(db, preferences.LANGUAGE, languages.ENGLISH)
    return languages.ENGLISH


def _content(path: Path) -> bytes:
    from companion.server.photo_files import MOST_BYTES

    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise BadPhoto(f"That file cannot be opened: {error.strerror}.") from error


def _tally(detected_cards: tuple[DetectedCard, ...], catalogue: Catalogue) -> dict[str, Any]:
    pokemon = [each for each in detected_cards if each.category == "Pokemon"]
    known = Counter((x.candidates[0], x.sure) for x in pokemon if x.candidates)
    others = Counter((x.name, x.category) for x in detected_cards if x.category != "Pokemon")
    return {
        "cards": [
            identify(card) | {"count": count, "sure": sure}
            for (card_id, sure), count in known.items()
            if (card := catalogue.get(card_id))
        ],
        "unknown": [
            {"name": x.name, "hp": x.hp, "damage": x.damage} for x in pokemon if not x.candidates
        ],
        "set_aside": [
            {"name": name, "category": category, "count": count}
            for (name, category), count in others.items()
        ],
    }


def _in_words(detected: DetectedCard, catalogue: Catalogue) -> str:
    if detected.category != "Pokemon":
        return f"Set aside: {detected.name}"
    likely = [describe(card) for card in map(catalogue.get, detected.candidates) if card]
    if not likely:
        hp = f", {detected.hp} HP" if detected.hp else ""
        return f"Not in the catalogue: {detected.name or 'a Pokémon'}{hp}"
    return likely[0] if detected.sure else "Perhaps " + "\n       or ".join(likely)


def _summary(printing: Printing) -> dict[str, Any]:
    card = to_d20(printing)
    return identify(printing) | {
        "hp": card.hp,
        "kind": card.kind or "none",
        "small": card.small.points if card.small else 0,
        "big": card.big.points if card.big else 0,
    }
