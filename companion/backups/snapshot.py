"""Snapshots: all that a database or a backup holds, as values to compare and change in memory.

Adding, undoing and putting back all read a snapshot, work out a new one, and write the changes
between the two.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion import limits
from companion.db import ids
from companion.db.things import (
    AnyThing,
    BoxCard,
    DeletedThing,
    Deletion,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
    T,
    Thing,
)
from companion.decks import boxes
from companion.decks.contents import Contents
from companion.games.replay import DamagedGame, replay
from companion.rules.core import MAX_PLAYER_NAME, Move, Standing, Variant
from companion.rules.d20 import D20
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.history import History
from companion.rules.text import name_key, numbered

Named = TypeVar("Named", PortablePerson, PortableDeck)


@dataclass
class Snapshot:
    """A household's people, decks, boxes, cups, games and deletions, by their permanent ids."""

    people: dict[str, PortablePerson] = field(default_factory=dict)
    decks: dict[str, PortableDeck] = field(default_factory=dict)
    box_cards: dict[str, BoxCard] = field(default_factory=dict)
    cups: dict[str, PortableCup] = field(default_factory=dict)
    games: dict[str, PortableGame] = field(default_factory=dict)
    recently_deleted: dict[str, DeletedThing] = field(default_factory=dict)
    deletions: dict[str, Deletion] = field(default_factory=dict)

    @property
    def by_kind(self) -> dict[type[Thing], dict[str, Any]]:
        """The dicts, each after those whose things it may name."""
        return {
            PortableDeck: self.decks,
            PortablePerson: self.people,
            BoxCard: self.box_cards,
            PortableCup: self.cups,
            PortableGame: self.games,
            DeletedThing: self.recently_deleted,
            Deletion: self.deletions,
        }

    def copy(self) -> "Snapshot":
        """Return a snapshot that can be changed without changing this one."""
        return Snapshot(**{name: dict(by_id) for name, by_id in vars(self).items()})

    def put(self, thing: Thing) -> None:
        """Add a thing, in place of any of its kind with the same id."""
        self.by_kind[type(thing)][thing.id] = thing

    def twin_of(self, thing: T) -> T | None:
        """Return this snapshot's version of a thing, if it has one."""
        return known_as(self.by_kind[type(thing)], thing.id)


class Change(Struct, frozen=True):
    """One thing before and after. None means that it was not there."""

    before: AnyThing | None
    after: AnyThing | None


def changes_between(old: Snapshot, new: Snapshot) -> list[Change]:
    """List what differs. Each change comes after those of the things that it may name."""
    return [
        Change(before.get(each), after.get(each))
        for before, after in zip(old.by_kind.values(), new.by_kind.values(), strict=True)
        for each in before | after
        if before.get(each) != after.get(each)
    ]


def known_as(by_id: dict[str, T], wanted: str | None) -> T | None:
    """Return the thing that has this id, or has taken it over."""
    if wanted is None or wanted in by_id:
        return by_id.get(wanted or "")
    return next((each for each in by_id.values() if wanted in each.other_ids), None)


def contents_of(deck: PortableDeck) -> Contents:
    """Return a deck's cards."""
    return msgspec.json.decode(deck.cards, type=Contents)


def is_sound(thing: Thing | None) -> bool:
    """Say whether the companion could have written a thing. Only cards need checking."""
    if isinstance(thing, BoxCard):
        return boxes.content_of(thing) is not None
    deck = thing.thing if isinstance(thing, DeletedThing) else thing
    if not isinstance(deck, PortableDeck):
        return True
    try:
        contents = contents_of(deck)
    except (msgspec.DecodeError, RecursionError):
        return False
    return contents.size <= MAX_DECK_SIZE and all(each.count >= 1 for each in contents.cards)


# Keeping names apart


def give_distinct_names(after: Snapshot, before: Snapshot) -> None:
    """Number the names in `after` that two people, or two decks, would share.

    A name that the app gave makes way for a typed one. Otherwise a person keeps the name that they
    had `before`, and of two decks the one that was named first, so that every device decides alike.
    """
    held = {
        (each.id, name_key(each.name)) for each in before.people.values() if not each.is_removed
    }
    people = sorted(
        (each for each in after.people.values() if not each.is_removed),
        key=lambda each: ((each.id, name_key(each.name)) not in held, _seniority(each)),
    )
    for person in _renamed(people, name_key, MAX_PLAYER_NAME):
        after.put(person)
    by_age = sorted(after.decks.values(), key=_seniority)
    for deck in _renamed(by_age, str.casefold, limits.DECK_NAME_LETTERS):
        after.put(deck)


def _seniority(thing: PortablePerson | PortableDeck) -> tuple[float, str]:
    return thing.changed.get("name", 0), min(thing.ids)


def _renamed(things: list[Named], key: Callable[[str], str], longest: int) -> Iterable[Named]:
    typed_first = sorted(things, key=lambda each: bool(each.default_name))
    holders = {key(each.name): each for each in reversed(typed_first)}
    for thing in typed_first:
        if (holder := holders[key(thing.name)]).id != thing.id:
            name = next(each for each in numbered(thing.name, longest) if key(each) not in holders)
            holders[key(name)] = thing
            # Not now, which would overrule a name that somebody has chosen for it elsewhere.
            changed = thing.changed | {"name": ids.just_after(thing.changed.get("name", 0))}
            # In another device's language those two need not clash, so the number stays here.
            is_local = thing.default_name and not holder.default_name
            yield replace(thing, name=name, changed=thing.changed if is_local else changed)


# Replaying a snapshot's games


class Summary(NamedTuple):
    """What a game's row repeats from its log."""

    variant: Variant
    standing: Standing


class Summaries:
    """Replays each game once. That is the slow part, so ask before the database is locked."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Summary | None] = {}

    def __call__(self, game: PortableGame) -> Summary | None:
        """Return a game's summary, or None if the game is damaged."""
        if replay_key(game) not in self._known:
            history = history_of(game)
            self.note(
                game, Summary(history.settings.variant, history.standing) if history else None
            )
        return self._known[replay_key(game)]

    def note(self, game: PortableGame, summary: Summary | None) -> None:
        """Remember the summary of a game that has been replayed already."""
        self._known[replay_key(game)] = summary


def replay_key(game: PortableGame) -> tuple[object, ...]:
    """Return all that replaying a game depends on."""
    return game.family, game.settings, game.log, game.version, game.gift, game.timer


def history_of(game: PortableGame) -> History | None:
    """Replay a game. Return None if it is damaged."""
    log = game.log.split("\n") if game.log else ()
    try:
        history, extra_help, _ = replay(
            game.family,
            game.settings,
            log,
            version=game.version,
            extra_help=game.gift,
            timer=game.timer,
        )
    except DamagedGame:
        return None
    return history if extra_help is None or _is_help_possible(extra_help, history) else None


def play_of(history: History) -> list[Any | Move]:
    """Return the settings without who plays, and then the moves that stand, as a record has."""
    nobodies = (replace(p, name="", colour=None, emblem=None) for p in history.settings.players)
    return [replace(history.settings, players=tuple(nobodies)), *history.moves]


def _is_help_possible(extra: ExtraHelp, history: History) -> bool:
    if history.ruleset is not D20:
        return False
    shields = history.settings.players[extra.seat].shields
    return bool(0 <= extra.shields <= shields and 0 <= extra.cards < MAX_DECK_SIZE)
