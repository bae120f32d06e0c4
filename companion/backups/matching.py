"""Finding which things in a backup are here already. "Ours" are here, and "theirs" are in it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from companion.backups.snapshot import Named, Snapshot, history_of, play_of
from companion.db import ids
from companion.db.things import (
    ROBOT_IDS,
    PortableCup,
    PortableDeck,
    PortableGame,
    PortablePerson,
    T,
    Thing,
)
from companion.rules.core import Player
from companion.rules.text import is_same_name, name_key

Changing = TypeVar("Changing", PortablePerson, PortableDeck, PortableCup)
_PARTS_OF_A_PERSON = ("name", "looks", "deck", "help", "elders", "is_removed")


# What people, decks, cups and games have in common


class Pair(NamedTuple, Generic[T]):
    """One thing, as each side has it."""

    our: T
    their: T


class Pairs(Generic[T]):
    """The pairs that have been found, and what is left of each side. Nothing is in two pairs."""

    def __init__(self, ours: Iterable[T], theirs: Iterable[T]) -> None:
        self.found: list[Pair[T]] = []
        self.only_ours = {each.id: each for each in ours}
        self.only_theirs = {each.id: each for each in theirs}

    def take(
        self, candidates: Iterable[Pair[T]], fits: Callable[[T, T], object] | None = None
    ) -> None:
        """Pair off, in order, the candidates that are still free and that `fits` accepts."""
        for our, their in list(candidates):
            is_free = our.id in self.only_ours and their.id in self.only_theirs
            if is_free and (fits is None or fits(our, their)):
                self.found.append(Pair(self.only_ours.pop(our.id), self.only_theirs.pop(their.id)))

    def sharing_an_id(self) -> list[Pair[T]]:
        """List the candidates among what is left that have an id in common."""
        return sharing_an_id(self.only_ours.values(), self.only_theirs.values())


def sharing_an_id(ours: Iterable[T], theirs: Iterable[T]) -> list[Pair[T]]:
    """List the pairs that have an id in common, the surest first."""
    holders: defaultdict[str, dict[str, T]] = defaultdict(dict)
    for our in ours:
        for each in our.ids:
            holders[each][our.id] = our
    found = {
        (our.id, their.id): Pair(our, their)
        for their in theirs
        for each in sorted(their.ids)
        for our in holders[each].values()
    }
    return sorted(found.values(), key=_doubt)


def _doubt(pair: Pair[T]) -> tuple[bool, bool, int]:
    our, their = pair
    is_held = our.id in their.ids or their.id in our.ids
    return our.id != their.id, not is_held, -len(our.ids & their.ids)


def is_deleted(thing: Thing, by: Snapshot, kept_by: Snapshot) -> bool:
    """Say whether one side has deleted a thing, and the other has not put it back since."""
    steps = deletion_steps(thing, by)
    return steps % 2 == 1 and steps > deletion_steps(thing, kept_by)


def deletion_steps(thing: Thing, side: Snapshot) -> int:
    """Count how often a side has deleted a thing or put it back. Odd means deleted."""
    return max((side.deletions[i].steps for i in thing.ids if i in side.deletions), default=0)


def with_ids_of(our: T, their: Thing) -> T:
    """Return our thing with their ids too, so that an old backup is still matched to it."""
    return replace(our, other_ids=(our.ids | their.ids) - {our.id})


def with_later_parts(our: Changing, their: Changing, parts: Iterable[str]) -> Changing:
    """Return our thing with each of the `parts` that they changed later.

    Where nobody knows which is later, ours stays, and counts as later from now on.
    """
    taken: dict[str, Any] = {}
    changed = dict(our.changed)
    for part in parts:
        here, there = our.changed.get(part, 0), their.changed.get(part, 0)
        if there > here:
            taken[part], changed[part] = getattr(their, part), there
        elif there == here and getattr(our, part) != getattr(their, part):
            changed[part] = ids.just_after(here)
    return replace(our, changed=changed, **taken)


def later_default_name(our: Named, their: Named) -> str:
    """Return the `default_name` of the later name. One that either side has typed stays typed."""
    earlier, later = sorted((their, our), key=lambda each: each.changed.get("name", 0))
    was_typed = "name" in earlier.changed and not earlier.default_name
    return (earlier if was_typed and earlier.name == later.name else later).default_name


# Games


def match_games(ours: Snapshot, theirs: Snapshot) -> Pairs[PortableGame]:
    """Pair our games with theirs.

    Logs decide first, since version 8 kept both ways of a game, under ids that they share.
    """
    pairs = Pairs(ours.games.values(), theirs.games.values())
    pairs.take(pairs.sharing_an_id(), lambda our, their: exact_play(our) == exact_play(their))
    pairs.take(
        pairs.sharing_an_id(), lambda our, their: continues(our, their) or continues(their, our)
    )
    pairs.take(_alike(pairs, ours, theirs), _has_same_play)
    pairs.take(pairs.sharing_an_id())
    return pairs


def continues(game: PortableGame, start: PortableGame) -> bool:
    """Say whether a game has the settings of `start`, and begins with all of its moves."""
    is_same_game = (game.family, game.settings) == (start.family, start.settings)
    return is_same_game and game.log.startswith(start.log)


def exact_play(game: PortableGame) -> tuple[str, str, str]:
    """Return a game's ruleset, settings and log, which are equal only for the same play."""
    return game.family, game.settings, game.log


def _alike(
    pairs: Pairs[PortableGame], ours: Snapshot, theirs: Snapshot
) -> Iterator[Pair[PortableGame]]:
    """Yield candidates for a game from a record with no id, which may be any earlier game."""
    by_summary = defaultdict(list)
    for our in pairs.only_ours.values():
        if not is_deleted(our, by=theirs, kept_by=ours):
            by_summary[our.family, our.over, our.turns, our.scores].append(our)
    for their in pairs.only_theirs.values():
        for our in by_summary[their.family, their.over, their.turns, their.scores]:
            may_be = _may_be_a_copy(our, of=their) or _may_be_a_copy(their, of=our)
            is_wanted = may_be and not is_deleted(their, by=ours, kept_by=theirs)
            if is_wanted and _names(our, ours) & _names(their, theirs):
                yield Pair(our, their)


def _may_be_a_copy(game: PortableGame, of: PortableGame) -> bool:
    return game.origin == "unknown" and game.last_played >= of.last_played


class _Names(msgspec.Struct):
    players: tuple[Player, Player]


def _names(game: PortableGame, side: Snapshot) -> set[tuple[str, ...]]:
    """Return a game's players' names today, and those that it began with."""
    today = [side.people[each].name for each in game.seats]
    try:
        began = [each.name for each in msgspec.json.decode(game.settings, type=_Names).players]
    except (RecursionError, msgspec.DecodeError):
        return set()
    return {tuple(map(name_key, names)) for names in (today, began)}


def _has_same_play(our: PortableGame, their: PortableGame) -> bool:
    here, there = history_of(our), history_of(their)
    return bool(here and there and play_of(here) == play_of(there))


# People


@dataclass(eq=False)
class _Someone:
    """One real person. Several of one side's, where the other side has merged them."""

    ours: list[PortablePerson]
    theirs: list[PortablePerson]
    rivals: list["_Someone"] = field(default_factory=list)
    is_namesake: bool = False


class PeopleMatcher:
    """Works out who their people are here. Two who have played each other are never one."""

    def __init__(self, ours: Snapshot, theirs: Snapshot) -> None:
        self._ours = {each.id: _Someone([each], []) for each in ours.people.values()}
        self._theirs = {each.id: _Someone([], [each]) for each in theirs.people.values()}
        self._people = ours.people, theirs.people

    def recognise(
        self,
        ours: Iterable[PortableGame],
        theirs: Iterable[PortableGame],
        both: list[Pair[PortableGame]],
        *,
        is_a_record: bool,
    ) -> None:
        """Match people by their ids, or else by their seat in a game that both sides have."""
        for side, games in ((self._ours, ours), (self._theirs, theirs)):
            for first, second in {game.seats for game in games}:
                side[first].rivals.append(side[second])
        for our, their in sharing_an_id(*(side.values() for side in self._people)):
            # That each side has merged a third person into another does not make those two one.
            are_placed = self._ours[our.id].theirs and self._theirs[their.id].ours
            if our.id in their.ids or their.id in our.ids or not are_placed:
                self._join(our.id, their.id)
        for our_game, their_game in both:
            # Seats that were given by names prove nothing, but a record of a game that is here
            # must bring nobody new.
            is_proof = "record" not in (our_game.origin, their_game.origin)
            if is_a_record or (is_proof and our_game.ids & their_game.ids):
                for our_id, their_id in zip(our_game.seats, their_game.seats, strict=True):
                    if not self._theirs[their_id].ours:
                        self._join(our_id, their_id)

    def namesakes(self) -> list[Pair[PortablePerson]]:
        """List the unmatched pairs who share a name. Only the parent can tell who they are."""
        ours = {name_key(each.name): each for each in self.only_ours() if not each.is_removed}
        theirs = (each for each in self.only_theirs() if not each.is_removed)
        found = ((ours.pop(name_key(each.name), None), each) for each in theirs)
        return [Pair(our, their) for our, their in found if our]

    def take_as_one(self, pair: Pair[PortablePerson]) -> None:
        """Match two namesakes."""
        self._join(pair.our.id, pair.their.id)
        self._ours[pair.our.id].is_namesake = True

    def leave_out(self, their_ids: Collection[str]) -> None:
        """Drop these people of theirs, unless they have been matched."""
        for their in self.only_theirs():
            if their.id in their_ids:
                del self._theirs[their.id]

    def only_ours(self) -> list[PortablePerson]:
        """List our people who are matched to nobody."""
        return [each.ours[0] for each in self._ours.values() if not each.theirs]

    def only_theirs(self) -> list[PortablePerson]:
        """List their people who are matched to nobody."""
        return [each.theirs[0] for each in self._theirs.values() if not each.ours]

    def our_ids(self) -> dict[str, str]:
        """Map each of our ids to what it has become."""
        return {our_id: _leaders(each)[0].id for our_id, each in self._ours.items()}

    def their_ids(self) -> dict[str, str]:
        """Map each of their ids to what it has become."""
        return {their_id: _leaders(each)[0].id for their_id, each in self._theirs.items()}

    def merged(self, their_decks: dict[str, str]) -> Iterable[PortablePerson]:
        """Yield everyone once, with both sides' ids and the later of their changes."""
        everyone = dict.fromkeys([*self._ours.values(), *self._theirs.values()])
        own_ids = {each.id for someone in everyone for each in someone.ours + someone.theirs}
        for someone in everyone:
            members = someone.ours + someone.theirs
            our, their = _leaders(someone)
            if someone.theirs:
                their = replace(their, deck=their_decks.get(their.deck or ""))
                our = our if someone.ours else their
            if someone.is_namesake:
                our = _overruling(our, their)
            # Whoever was merged on one side and is apart on the other has their id back.
            taken_over = {i for each in members for i in each.other_ids} - own_ids
            yield replace(
                with_later_parts(our, their, _PARTS_OF_A_PERSON),
                default_name=later_default_name(our, their),
                other_ids=frozenset(taken_over | {each.id for each in members}) - {our.id},
                last_played=max(each.last_played for each in members),
            )

    def _join(self, our_id: str, their_id: str) -> None:
        one, another = self._ours[our_id], self._theirs[their_id]
        if one is another or another in one.rivals or one in another.rivals:
            return
        if their_id in ROBOT_IDS and our_id != their_id:
            return
        one.ours += another.ours
        one.theirs += another.theirs
        one.rivals += another.rivals
        for side in (self._ours, self._theirs):
            for key, someone in side.items():
                side[key] = one if someone is another else someone
                someone.rivals = [one if each is another else each for each in someone.rivals]


def _leaders(someone: _Someone) -> tuple[PortablePerson, PortablePerson]:
    """Choose the person who stands for each side, passing over any double."""
    choices = product(someone.ours or someone.theirs, someone.theirs or someone.ours)
    return max(choices, key=lambda pair: _likeness(*pair))


def _likeness(our: PortablePerson, their: PortablePerson) -> tuple[bool, ...]:
    """Rank a pair.

    Ours gains their ids by an adding, so that counts late, or a second adding would differ.
    """
    is_named_alike = is_same_name(our.name, their.name)
    return our.id == their.id, our.id in their.ids, their.id in our.ids, is_named_alike


def _overruling(our: PortablePerson, their: PortablePerson) -> PortablePerson:
    """Keep someone who turns out to be here already as they are, so only gaps are filled."""
    kept = (part for part in _PARTS_OF_A_PERSON if getattr(our, part) or part == "is_removed")
    latest = {p: ids.just_after(our.changed.get(p, 0), their.changed.get(p, 0)) for p in kept}
    return replace(our, changed=our.changed | latest)
