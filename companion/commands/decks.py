"""`companion decks`."""

import json
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.commands.shared import data_dir, data_dir_option, describe, identify, say
from companion.decks import decklist
from companion.decks.decklist.results import Column, DeckList, UnclearColumns
from companion.rules.official.editions import EDITIONS, EditionName


@click.group()
@data_dir_option
def decks() -> None:
    """Work with deck lists."""


def _split_columns(context: click.Context, option: click.Parameter, text: str | None) -> list[str]:
    column = click.Choice(get_args(Column), case_sensitive=False)
    return (
        [column.convert(each.strip(), option, context) for each in text.split(",")] if text else []
    )


@decks.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
@click.option(
    "--edition", type=click.Choice(list(EDITIONS)), help="Say whether these rules allow the deck."
)
@click.option(
    "--columns",
    metavar="LIST",
    callback=_split_columns,
    help="What a table's columns hold, such as number,name,set.",
)
@data_dir_option
def check(file: Path, as_json: bool, edition: EditionName | None, columns: list[Column]) -> None:
    """Show which cards a list, a table or a workbook holds, and which lines are not understood."""
    deck = _read(file, columns)
    if deck.box and deck.is_empty:
        deck = replace(deck.box, title=deck.title)
    summary, report = _summary(deck), _report(deck)
    if edition:
        from companion.official import deck_check  # which loads Flask and the games

        verdict = deck_check.of_list(deck, EDITIONS[edition], Catalogue(data_dir()))
        summary["legal"] = verdict.is_legal
        heading = "Legal by the {} rules" if verdict.is_legal else "Not legal by the {} rules"
        findings = [str(each.text) for each in verdict.findings]
        if not (verdict.is_legal or verdict.breaks_a_rule):
            findings.append("Some of its cards were not understood.")
        report += "\n\n" + "\n  ".join(
            [heading.format(edition), *findings, str(deck_check.ROTATION)]
        )
    say(json.dumps(summary) if as_json else report)


def _read(file: Path, columns: list[Column]) -> DeckList:
    from companion.decks.decklist import reader  # slow to load

    try:
        with file.open("rb") as stream:
            content = stream.read(decklist.MAX_TABLE_BYTES + 1)
        return reader.read(content, Catalogue(data_dir()), columns=columns)
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from error
    except UnclearColumns as error:
        likely = ",".join(column or "?" for column in error.likely)
        raise click.ClickException(f"{error} Or complete this: --columns {likely}") from error


def _summary(deck: DeckList) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "cards": [identify(entry.printing) | {"count": entry.count} for entry in deck.best_guess()],
        "skipped": [each.line for each in deck.set_aside],
        "unknown": [each.line for each in deck.unknown],
    }
    if deck.ambiguous:
        summary["ambiguous"] = [
            {"line": each.line, "candidates": [identify(card)["id"] for card in each.candidates]}
            | ({"unused": each.unused} if each.unused else {})
            | ({"count_unclear": True} if each.asks_count else {})
            for each in deck.ambiguous
        ]
    if deck.title:
        summary["title"] = deck.title
    if deck.notes:
        summary["notes"] = deck.notes
    if deck.box:
        summary["collection"] = _summary(deck.box)
    return summary


def _report(deck: DeckList) -> str:
    cards = deck.best_guess()
    sections = {
        "Title": [deck.title] if deck.title else [],
        f"Pokémon ({sum(entry.count for entry in cards)})": [
            f"{entry.count} {describe(entry.printing)}" for entry in cards
        ],
        "Guessed (add the number on the card, such as 58/102)": [
            f"{each.line}: the likeliest of {len(each.candidates)}. {each.doubt}".strip(" .")
            for each in deck.ambiguous
        ],
        f"Trainers and Energy, set aside ({sum(each.count for each in deck.set_aside)})": [
            f"{each.count} {each.name}" for each in deck.set_aside
        ],
        "Not understood": [f"{each.line}: {each.reason}" for each in deck.unknown],
        "Notes": deck.notes,
    }
    parts = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    if deck.box:
        parts += ["Chosen from this collection:", _report(deck.box)]
    return "\n\n".join(parts) or "The list is empty."
