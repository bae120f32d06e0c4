"""Decks from lists and back, and settling the lines that were ambiguous or not understood.

Each way to settle a line raises DeckChanged unless `seen` is the deck's fingerprint. Its `count`
is the parent's answer to how many there are, if they gave one.
"""

from contextlib import suppress

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import BadDeckList, CardError, CountNeeded
from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import editing
from companion.decks.contents import Contents, OpenLine
from companion.decks.decklist.counts import card_line, with_count
from companion.decks.decklist.results import Collection, DeckList, UnclearColumns
from companion.decks.store import Deck
from companion.rules.d20.settings import MAX_DECK_SIZE

_MOST_OTHER_LINES = 120  # a deck keeps these, and two decks' worth is no longer one deck
_EXAMPLE = "2 Pikachu 58/102"


def add(database: Database, name: str, listed: DeckList) -> Deck:
    """Save a list as a new deck. Raises CardError.

    What is too much for one deck becomes the collection of an empty one.
    """
    if listed.collection:
        chosen = Contents(collection=Collection.of(listed.collection)).adding_list(listed)
        return editing.add(database, name, chosen)
    pokemon = sum(entry.count for entry in listed.best_guess())
    has_too_much_else = len(listed.set_aside) + len(listed.unknown) > _MOST_OTHER_LINES
    if not (pokemon or listed.set_aside):
        raise BadDeckList(f"No card was found in that. Write each like this: {_EXAMPLE}")
    if has_too_much_else and not pokemon:
        raise BadDeckList(f"Over {_MOST_OTHER_LINES} lines are not Pokémon. Is this one deck?")
    if has_too_much_else or pokemon > MAX_DECK_SIZE:
        return editing.add(database, name, Contents(collection=Collection.of(listed)))
    return editing.add(database, name, Contents().adding_list(listed))


def export(catalogue: Catalogue, deck: Deck) -> str:
    """Return a deck as a list that reads back the same."""
    from companion.decks.decklist import writer  # slow to load

    held = deck.contents
    open_lines = [writer.open_line(x.line, asks_count=x.asks_count) for x in held.open_lines]
    return writer.export(
        held.cards, catalogue, deck.name, held.set_aside, open_lines, held.collection
    )


def candidates(catalogue: Catalogue, line: OpenLine, most: int | None = None) -> list[Printing]:
    """Return the cards that an open line may mean, the likeliest first."""
    return list(filter(None, map(catalogue.get, line.candidates[:most])))


def settle_first(
    database: Database,
    deck_id: int,
    seen: str | None,
    card: Printing | None,
    count: int | None = None,
) -> None:
    """Say which card the first open line means, or with None leave it out."""
    with editing.draft_of(database, deck_id) as draft:
        draft.check(seen)
        for line in draft.contents.open_lines[:1]:
            held = draft.contents.closing(line)
            if card and not (count or line.copies):
                raise CountNeeded
            draft.contents = held.adding(card, count or line.copies) if card else held


def mend_first(
    database: Database,
    catalogue: Catalogue,
    deck_id: int,
    seen: str | None,
    typed: str,
    count: int | None,
) -> None:
    """Read what was typed in place of the first open line. Raises CardError."""
    with editing.draft_of(database, deck_id) as draft:
        draft.check(seen)
        for line in draft.contents.open_lines[:1]:
            listed = _mended(catalogue, line, typed, count)
            draft.contents = draft.contents.closing(line).adding_list(listed)


def guess_all(
    database: Database, catalogue: Catalogue, deck_id: int, seen: str | None, count: int | None
) -> None:
    """Take the likeliest printing for each open line.

    A line whose count is open, or that has words left over, waits until it has been seen.
    """
    with editing.draft_of(database, deck_id) as draft:
        draft.check(seen)
        for place, line in enumerate(draft.contents.open_lines):
            answer = count if place == 0 else None
            copies = answer or (line.count if _may_guess(catalogue, line) else 0)
            for likeliest in candidates(catalogue, line, most=1) if copies else ():
                draft.contents = draft.contents.closing(line).adding(likeliest, copies)


def _may_guess(catalogue: Catalogue, line: OpenLine) -> bool:
    """Decks from before 1.9 gave "Pikachu 2" a count of 1, so a doubted line is read again."""
    from companion.decks.decklist import reader  # slow to load

    if not (line.may_be_guessed and line.reason):
        return line.may_be_guessed
    with suppress(CardError):
        return not any(each.asks_count for each in reader.read(line.line, catalogue).ambiguous)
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
        raise BadDeckList("Type a card, or leave the line out.")
    return listed


def _read_line(catalogue: Catalogue, typed: str) -> DeckList:
    from companion.decks.decklist import reader  # slow to load

    try:
        return reader.read(typed, catalogue)
    except UnclearColumns as error:
        raise BadDeckList(f"Write it without commas, like this: {_EXAMPLE}") from error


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
