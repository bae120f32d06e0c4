"""Each person's box: all the Pokémon that they own, with a count for each.

A box holds a copy of each card, as a deck does, so it needs no catalogue. It is named by its
owner's permanent id, and a card in it by a key that a correction does not change.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.errors import DeckFull, NoCatalogue
from companion.catalogue.printing import Printing
from companion.db import box_cards, box_changes
from companion.db.box_changes import Kind
from companion.db.database import Database
from companion.db.things import BoxCard
from companion.decks import box_store
from companion.decks.contents import BoxAdditions, Contents, OpenLine
from companion.decks.decklist.results import DeckEntry, DeckList
from companion.language import _, grouped
from companion.limits import BOX_CARDS
from companion.people import store as people_store
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import as_json

MOST_COPIES = MAX_DECK_SIZE  # of one card, which is also the most that a list may give

Copies = dict[str, int]  # by key
# Copies may be new to a box, or added only as far as it lacks them, or moved from another of its
# rows. Only new ones count twice when two devices each add them.
Adding = Literal["new", "missing", "moved"]


class _Wanted(NamedTuple):
    """So many copies for a row, which is as the box would have it if the card were new."""

    row: BoxCard
    copies: int


class Boxed(NamedTuple):
    """So many copies of a card in a box."""

    key: str
    printing: Printing  # with no HP, if it came from an old collection and is not looked up yet
    copies: int


def key_of(card: Printing) -> str:
    """Return what a card is known by in a box."""
    return key_of_id(card.id) if card.id else box_cards.key_of(msgspec.to_builtins(card))


def key_of_id(card_id: str) -> str:
    """Return what the card with this id is known by in a box."""
    return box_cards.key_of({"id": card_id})


def copies_in(entries: Iterable[DeckEntry]) -> Counter[str]:
    """Count some cards by their keys."""
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[key_of(entry.printing)] += entry.count
    return counts


def box_of(db: Connection, person_id: int) -> str:
    """Return the id of a person's box. Raises UnknownPerson."""
    return people_store.permanent_id(db, people_store.get(db, person_id).id)


# Reading


def content_of(row: BoxCard) -> Printing | OpenLine | None:
    """Return what a row holds, or None if it is damaged."""
    with suppress(msgspec.DecodeError, RecursionError):
        if row.is_line:
            return msgspec.json.decode(row.card, type=OpenLine)
        return msgspec.json.decode(row.card, type=Printing)
    return None


def find(db: Connection, box: str, keys: Iterable[str]) -> list[Boxed]:
    """List those of these cards that a box has or once had, in the order of the keys."""
    return list(_boxed(box_store.rows(db, box, keys).values()))


def every(db: Connection, box: str) -> list[Boxed]:
    """List all of a box's cards, the oldest first."""
    return list(_boxed(box_store.cards(db, box)))


def with_hp(db: Connection, box: str, hp: Iterable[int]) -> list[Boxed]:
    """List a box's cards that have one of these HPs."""
    return list(_boxed(box_store.with_hp(db, box, hp)))


def own_cards(db: Connection) -> list[Boxed]:
    """List the family's own cards, in every box."""
    return list(_boxed(box_store.own_cards(db)))


def playable(db: Connection, box: str) -> list[Printing]:
    """List every copy that could go into a deck, one by one."""
    known = (each for each in every(db, box) if each.printing.hp)
    return [each.printing for each in known for _copy in range(min(each.copies, MOST_COPIES))]


def open_lines(db: Connection, box: str) -> BoxAdditions:
    """Return a box's open lines, to be settled as a deck's are."""
    lines = []
    for row in box_store.lines(db, box):
        if isinstance(line := content_of(row), OpenLine):
            lines += [line] * min(row.count, BOX_CARDS)
    return BoxAdditions(open_lines=tuple(lines))


def look_up(database: Database, catalogue: Catalogue, box: str) -> None:
    """Fill in the cards of which an old collection kept only the id, if there is a catalogue."""
    with database.reading() as db:
        waiting = list(_boxed(box_store.not_looked_up(db, box)))
    found = {}
    with suppress(NoCatalogue):
        if waiting:
            with catalogue.reading() as (cards, _index):
                found = {each.key: cards.printing(each.printing.id or "") for each in waiting}
    if any(found.values()):
        with database.writing() as db:
            rows = (row for row in box_store.not_looked_up(db, box) if found.get(row.key))
            box_cards.put(db, [replace(r, card=as_json(found[r.key]), revision=1) for r in rows])


# Changing


def add_cards(database: Database, person_id: int, listed: DeckList, how: Adding = "new") -> None:
    """Add a list's Pokémon and open lines to a person's box. Raises DeckFull or UnknownPerson."""
    with database.writing() as db:
        add(db, box_of(db, person_id), BoxAdditions().adding_list(listed), how)


def add(db: Connection, box: str, more: Contents, how: Adding = "new") -> None:
    """Add cards and open lines. Raises DeckFull."""
    rows = _raised(db, box, _rows(box, more.cards, more.open_lines), how)
    _check_room(db, box, rows)
    box_cards.put(db, (after for _had, after in rows))


def settle(db: Connection, box: str, before: Contents, after: Contents) -> None:
    """Save what became of a box's open lines. Raises DeckFull."""
    had, has = Counter(before.open_lines), Counter(after.open_lines)
    for line, count in (had - has).items():
        _take(db, box, _key_of_line(line), count, are_moved=True)
    add(db, box, replace(after, open_lines=tuple((has - had).elements())), "moved")


def change_copies(db: Connection, box: str, key: str, difference: int) -> None:
    """Add copies of a card that the box lists, or take some out. Raises DeckFull."""
    for boxed in find(db, box, [key]):
        if difference > 0:
            add(db, box, BoxAdditions((DeckEntry(boxed.printing, difference),)))
        elif boxed.copies:
            _take(db, box, key, -difference)
            if boxed.copies <= -difference:
                box_store.note_emptied(db, box, key)


def correct(
    db: Connection, box: str, wrong: Printing, right: Printing, most: int | None = None
) -> None:
    """Replace a card's copies, or at `most` so many if it becomes another card. Raises DeckFull."""
    for row in box_store.rows(db, box, [key_of(wrong)]).values():
        if row.key == key_of(right):
            box_cards.put(
                db, [replace(row, card=as_json(right), revision=max(row.revision, 1) + 1)]
            )
        elif copies := min(row.count, row.count if most is None else most):
            _take(db, box, row.key, copies, are_moved=True)
            add(db, box, BoxAdditions((DeckEntry(right, copies),)), "moved")


def top_up(db: Connection, box: str, entries: Iterable[DeckEntry]) -> Copies:
    """Bring a box up to a deck's counts, and return how many of each card that took.

    The limit does not apply, since a full box must not stand in a deck's way.
    """
    rows = _raised(db, box, _rows(box, entries), "missing")
    box_cards.put(db, (after for _had, after in rows))
    return {after.key: after.count - had for had, after in rows if after.count > had}


def take_back(db: Connection, box: str, copies: Mapping[str, int]) -> None:
    """Undo a `top_up`. It leaves no trace, or another device would lose its own copies too."""
    for row in box_store.rows(db, box, copies).values():
        left, changes = max(row.count - copies[row.key], 0), row.changes
        while changes and changes[-1].kind == Kind.AT_LEAST:
            if not left <= box_changes.count(changes[:-1]) < box_changes.count(changes):
                break
            changes = changes[:-1]
        if not changes:
            box_cards.remove(db, row)
            continue
        box_cards.put(db, [replace(row, changes=changes)])
        _take(db, box, row.key, box_changes.count(changes) - left)  # it was changed since


def claim(db: Connection, unclaimed: str, box: str | None) -> None:
    """Empty a box that is nobody's into somebody's, whose counts it tops up, or into none."""
    rows = [row for row in box_cards.every(db, unclaimed).values() if row.count]
    if box:
        wanted = [
            _Wanted(replace(box_cards.in_box(row, box), changes=(), label=""), row.count)
            for row in rows
        ]
        box_cards.put(db, (after for _had, after in _raised(db, box, wanted, "missing")))
    box_cards.put(db, (_with_fewer(row, row.count, [unclaimed], are_moved=True) for row in rows))


def _boxed(rows: Iterable[BoxCard]) -> Iterator[Boxed]:
    for row in rows:
        if isinstance(card := content_of(row), Printing):
            yield Boxed(row.key, card, row.count)


def _key_of_line(line: OpenLine) -> str:
    return box_cards.digest([line.line, line.count])


def _rows(box: str, entries: Iterable[DeckEntry], lines: Iterable[OpenLine] = ()) -> list[_Wanted]:
    """The last comes first, since a box shows its newest first."""
    cards = [(key_of(each.printing), each.printing, each.count) for each in entries if each.count]
    rows: dict[str, _Wanted] = {}
    for key, content, count in [*cards, *((_key_of_line(each), each, 1) for each in lines)]:
        row = BoxCard(
            id=f"{box}/{key}",
            box=box,
            key=key,
            card=as_json(content),
            is_line=isinstance(content, OpenLine),
            revision=0 if isinstance(content, Printing) and not content.hp else 1,
        )
        first, earlier = rows.get(key, (row, 0))
        rows[key] = _Wanted(first, earlier + count)
    return list(rows.values())[::-1]


def _raised(
    db: Connection, box: str, wanted: list[_Wanted], how: Adding
) -> list[tuple[int, BoxCard]]:
    """List the rows that change, each after the count that it had."""
    held, changed = box_store.rows(db, box, (row.key for row, _copies in wanted)), []
    owners = box_cards.owners_of(db, box)
    for new, copies in wanted:
        row = old = held.get(new.key, new)
        had = old.count
        if how == "new":
            row = replace(old, changes=box_changes.then(old.changes, Kind.ADD, copies, owners))
        elif (total := had + copies if how == "moved" else copies) > had:
            row = replace(old, changes=box_changes.then(old.changes, Kind.AT_LEAST, total, owners))
        if new.revision > old.revision or (not had and new.card != old.card):
            row = replace(row, card=new.card, revision=new.revision and old.revision + 1)
        if row != old:
            changed.append((had, row))
    return changed


def _check_room(db: Connection, box: str, rows: list[tuple[int, BoxCard]]) -> None:
    if new := sum(not had for had, _row in rows):
        size = box_store.size(db, box).rows + new
        if size > BOX_CARDS:
            raise DeckFull(
                _(
                    "That makes {size} different cards, and a box holds at most {most}.",
                    size=grouped(size),
                    most=grouped(BOX_CARDS),
                )
            )
    for boxed in _boxed(row for had, row in rows if row.count > max(had, MOST_COPIES)):
        raise DeckFull(
            _(
                "That makes {copies} of this {name}, and a box holds at most {most} of one card.",
                copies=boxed.copies,
                name=boxed.printing.name,
                most=MOST_COPIES,
            )
        )


def _take(db: Connection, box: str, key: str, copies: int, *, are_moved: bool = False) -> None:
    rows, owners = box_store.rows(db, box, [key]).values(), box_cards.owners_of(db, box)
    box_cards.put(db, [_with_fewer(row, copies, owners, are_moved=are_moved) for row in rows])


def _with_fewer(row: BoxCard, copies: int, owners: Iterable[str], *, are_moved: bool) -> BoxCard:
    taken = min(copies, row.count)
    changes = box_changes.then(row.changes, Kind.TAKE, taken, owners, counts_once=are_moved)
    return replace(row, changes=changes) if taken else row
