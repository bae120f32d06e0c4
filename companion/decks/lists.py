"""Decks and boxes from lists and back, and settling the lines that are still open.

Each way to settle a line raises DeckChanged unless `seen` is the fingerprint of the contents that
hold it. Its `count` is the parent's answer to how many there are, if they gave one.
"""

from contextlib import suppress

from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadDeckList, CardError, CountNeeded
from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import boxes, editing
from companion.decks.binders import Binder, BoxBinder
from companion.decks.contents import BoxAdditions, Contents, OpenLine
from companion.decks.decklist.counts import card_line, with_count
from companion.decks.decklist.results import DeckEntry, DeckList, UnclearColumns
from companion.decks.store import Deck
from companion.language import Words, _, phrase
from companion.rules.d20.settings import MAX_DECK_SIZE

_MOST_OTHER_LINES = 120  # a deck keeps these, and two decks' worth is no longer one deck
_EXAMPLE = "2 Pikachu 58/102"
_NO_CARD = phrase("No card was found in that. Write each like this: {example}", example=_EXAMPLE)
_NO_POKEMON = phrase("That list has only Trainers and Energy, and a box holds only Pokémon.")


class NeedsABox(BadDeckList):
    """The list is too much for a deck."""


def add_deck(database: Database, name: Words, listed: DeckList) -> Deck:
    """Save a list as a new deck. Raises CardError, and NeedsABox for what is too much for one."""
    pokemon = sum(entry.count for entry in listed.best_guess())
    has_too_much_else = len(listed.set_aside) + len(listed.unknown) > _MOST_OTHER_LINES
    if listed.box:
        raise NeedsABox(_("That list holds a whole box of cards. Choose whose box they go into."))
    if not (pokemon or listed.set_aside):
        raise BadDeckList(_NO_CARD)
    if has_too_much_else and not pokemon:
        raise BadDeckList(
            _("Over {most} lines are not Pokémon. Is this one deck?", most=_MOST_OTHER_LINES)
        )
    if has_too_much_else or pokemon > MAX_DECK_SIZE:
        raise NeedsABox(_("That is more than one deck holds. Choose whose box the cards go into."))
    return editing.add(database, name, Contents().adding_list(listed))


def add_to_box(database: Database, person_id: int, name: Words, listed: DeckList) -> Deck | None:
    """Add a list's Pokémon to a person's box. Raises CardError or UnknownPerson.

    An exported box only brings what is missing, so reading it again doubles nothing. An old export
    may have a deck above it, which is saved under `name` and returned.
    """
    if not listed.box:
        if not listed.best_guess():
            raise BadDeckList(_NO_POKEMON if listed.set_aside else _NO_CARD)
        boxes.add_cards(database, person_id, listed)
        return None
    with database.writing() as db:
        exported = BoxAdditions().adding_list(listed.box)
        boxes.add(db, boxes.box_of(db, person_id), exported, "missing")
        if listed.is_empty:
            return None
        return editing.add(database, name, Contents().adding_list(listed))


def export(catalogue: Catalogue, deck: Deck) -> str:
    """Return a deck as a list that reads back the same."""
    from companion.decks.decklist import writer  # slow to load

    held = deck.contents
    open_lines = [writer.open_line(x.line, asks_count=x.asks_count) for x in held.open_lines]
    return writer.export(held.cards, catalogue, deck.name, held.set_aside, open_lines)


def export_box(database: Database, catalogue: Catalogue, binder: BoxBinder) -> str:
    """Return a box as a list that reads back the same."""
    from companion.decks.decklist import writer  # slow to load

    with database.reading() as db:
        entries = [DeckEntry(each.printing, each.copies) for each in boxes.every(db, binder.box)]
    open_lines = [
        writer.open_line(_with_its_count(each), asks_count=each.asks_count)
        for each in binder.with_open_lines().open_lines
    ]
    return writer.export_box(entries[::-1], catalogue, binder.name, open_lines)


def candidates(catalogue: Catalogue, line: OpenLine, most: int | None = None) -> list[Printing]:
    """Return the cards that an open line may mean, the likeliest first."""
    return list(filter(None, map(catalogue.get, _in_full(catalogue, line).candidates[:most])))


def settle_first(
    binder: Binder,
    seen: str | None,
    card: Printing | None,
    count: int | None = None,
) -> None:
    """Say which card the first open line means, or with None leave it out."""
    with binder.draft() as draft:
        draft.check(seen)
        for line in draft.contents.open_lines[:1]:
            held = draft.contents.closing(line)
            if card and not (count or line.copies):
                raise CountNeeded
            draft.contents = held.adding(card, count or line.copies) if card else held


def mend_first(
    binder: Binder,
    catalogue: Catalogue,
    seen: str | None,
    typed: str,
    count: int | None,
) -> None:
    """Read what was typed in place of the first open line. Raises CardError."""
    with binder.draft() as draft:
        draft.check(seen)
        for line in draft.contents.open_lines[:1]:
            listed = _mended(catalogue, line, typed, count)
            draft.contents = draft.contents.closing(line).adding_list(listed)


def guess_all(binder: Binder, catalogue: Catalogue, seen: str | None, count: int | None) -> None:
    """Take the likeliest printing for each open line.

    A line whose count is open, or that has words left over, waits until it has been seen.
    """
    with binder.draft() as draft:
        draft.check(seen)
        guessed, waiting = [], []
        for place, stored in enumerate(draft.contents.open_lines):
            line, answer = _in_full(catalogue, stored), count if place == 0 else None
            copies = answer or (line.count if _may_guess(catalogue, line) else 0)
            if copies and (likeliest := candidates(catalogue, line, most=1)):
                guessed.append(DeckEntry(likeliest[0], copies))
            else:
                waiting.append(stored)
        settled = replace(draft.contents, open_lines=tuple(waiting))
        draft.contents = settled.adding_list(DeckList(cards=tuple(guessed)))


def _in_full(catalogue: Catalogue, line: OpenLine) -> OpenLine:
    """An old collection kept only a line's likeliest card, so such a line is read again."""
    if len(line.candidates) == 1 and not line.reason:
        with suppress(CardError):
            for again in _read_line(catalogue, line.line).ambiguous[:1]:
                return replace(OpenLine.of(again), count=line.count)
    return line


def _with_its_count(line: OpenLine) -> str:
    """An old collection made one line of those that were alike."""
    is_as_written = not line.count or (card_line(line.line).copies or 1) == line.count
    return line.line if is_as_written else with_count(line.line, line.count)


def _may_guess(catalogue: Catalogue, line: OpenLine) -> bool:
    """Decks from before 1.9 gave "Pikachu 2" a count of 1, so a doubted line is read again."""
    from companion.decks.decklist import reader  # slow to load

    if not (line.may_be_guessed and line.reason):
        return line.may_be_guessed
    with suppress(CardError):
        doubted = reader.read(line.line, catalogue).ambiguous
        return not any(each.asks_count or each.may_be_any_card for each in doubted)
    return False


def _mended(catalogue: Catalogue, line: OpenLine, typed: str, answer: int | None) -> DeckList:
    listed = _read_line(catalogue, typed)
    # Several cards each have their own count, and those that are unclear become open lines.
    if len(listed.cards + listed.ambiguous + listed.set_aside + listed.unknown) > 1:
        return listed
    listed = _read_line(catalogue, _counted(typed, line, answer) if typed else "")
    if listed.unknown:
        raise BadDeckList(listed.unknown[0].reason)
    if listed.is_empty:
        raise BadDeckList(_("Type a card, or leave the line out."))
    return listed


def _read_line(catalogue: Catalogue, typed: str) -> DeckList:
    from companion.decks.decklist import reader  # slow to load

    try:
        return reader.read(typed, catalogue)
    except UnclearColumns as error:
        raise BadDeckList(
            _("Write it without commas, like this: {example}", example=_EXAMPLE)
        ) from error


def _counted(typed: str, line: OpenLine, answer: int | None) -> str:
    """The mended line with its count: a new answer, or else the one typed, or else the old one."""
    if answer and answer != line.copies:
        if typed == line.line and card_line(typed).copies is None:
            typed = typed.removesuffix(f" {answer}")  # so the 3 of "Pikachu 3" was its count
        return with_count(typed, answer)
    if typed == line.line and not line.copies:
        raise CountNeeded  # alone, the line would no longer show why its count is in doubt
    if card_line(typed).copies is not None or line.copies == 1:
        return typed
    if not line.copies:
        raise CountNeeded
    return with_count(typed, line.copies)
