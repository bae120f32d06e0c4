"""What the four kinds of thing share: pairing by id, deletions, and taking the later change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from companion.backups.holdings import Holdings
from companion.db import ids
from companion.db.snapshots import Cup, Deck, Person, T, Thing

Changing = TypeVar("Changing", Person, Deck, Cup)


class Pair(NamedTuple, Generic[T]):
    our: T
    their: T


class Pairs(Generic[T]):
    """Each of ours is at most one of theirs."""

    def __init__(self, ours: Iterable[T], theirs: Iterable[T]) -> None:
        self.found: list[Pair[T]] = []
        self.only_ours = {each.id: each for each in ours}
        self.only_theirs = {each.id: each for each in theirs}

    def take(
        self, candidates: Iterable[Pair[T]], fits: Callable[[T, T], object] | None = None
    ) -> None:
        for our, their in list(candidates):
            is_free = our.id in self.only_ours and their.id in self.only_theirs
            if is_free and (fits is None or fits(our, their)):
                self.found.append(Pair(self.only_ours.pop(our.id), self.only_theirs.pop(their.id)))

    def sharing_an_id(self) -> list[Pair[T]]:
        return sharing_an_id(self.only_ours.values(), self.only_theirs.values())


def sharing_an_id(ours: Iterable[T], theirs: Iterable[T]) -> list[Pair[T]]:
    """The surest first."""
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


def is_deleted(thing: Thing, by: Holdings, kept_by: Holdings) -> bool:
    """Unless the side that still has it has put it back since."""
    steps = steps_of(thing, by)
    return steps % 2 == 1 and steps > steps_of(thing, kept_by)


def steps_of(thing: Thing, side: Holdings) -> int:
    return max((side.deletions[i].steps for i in thing.ids if i in side.deletions), default=0)


def with_ids_of(our: T, their: Thing) -> T:
    return replace(our, other_ids=(our.ids | their.ids) - {our.id})


def with_later_parts(our: Changing, their: Changing, parts: Iterable[str]) -> Changing:
    """Where nobody knows which is later, ours stays, and counts as later from now on."""
    taken: dict[str, Any] = {}
    changed = dict(our.changed)
    for part in parts:
        here, there = our.changed.get(part, 0), their.changed.get(part, 0)
        if there > here:
            taken[part], changed[part] = getattr(their, part), there
        elif there == here and getattr(our, part) != getattr(their, part):
            changed[part] = ids.just_after(here)
    return replace(our, changed=changed, **taken)


def _doubt(pair: Pair[T]) -> tuple[bool, bool, int]:
    our, their = pair
    is_held = our.id in their.ids or their.id in our.ids
    return our.id != their.id, not is_held, -len(our.ids & their.ids)
