"""Who their people are here. Two who have played each other are never one person."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import product

from msgspec.structs import replace

from companion.backups.holdings import Holdings
from companion.backups.matching import Pair, sharing_an_id, with_later_parts
from companion.db import ids
from companion.db.snapshots import Game, Person
from companion.rules.text import is_same_name, name_key

_PARTS = ("name", "looks", "deck", "wants_sums", "elders", "is_removed")


@dataclass(eq=False)
class _Someone:
    """Several of one side, where the other side has merged them."""

    ours: list[Person]
    theirs: list[Person]
    rivals: list["_Someone"] = field(default_factory=list)
    is_namesake: bool = False


class Who:
    def __init__(self, ours: Holdings, theirs: Holdings) -> None:
        self._ours = {each.id: _Someone([each], []) for each in ours.people.values()}
        self._theirs = {each.id: _Someone([], [each]) for each in theirs.people.values()}
        self._people = ours.people, theirs.people

    def recognise(
        self,
        ours: Iterable[Game],
        theirs: Iterable[Game],
        both: list[Pair[Game]],
        *,
        is_a_record: bool,
    ) -> None:
        """By their ids, or else by their seat in a game that both sides have."""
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

    def namesakes(self) -> list[Pair[Person]]:
        """Those whom only the parent can tell."""
        ours = {name_key(each.name): each for each in self.only_ours() if not each.is_removed}
        theirs = (each for each in self.only_theirs() if not each.is_removed)
        found = ((ours.pop(name_key(each.name), None), each) for each in theirs)
        return [Pair(our, their) for our, their in found if our]

    def take_as_one(self, pair: Pair[Person]) -> None:
        self._join(pair.our.id, pair.their.id)
        self._ours[pair.our.id].is_namesake = True

    def leave_out(self, their_ids: Collection[str]) -> None:
        for their in self.only_theirs():
            if their.id in their_ids:
                del self._theirs[their.id]

    def only_ours(self) -> list[Person]:
        return [each.ours[0] for each in self._ours.values() if not each.theirs]

    def only_theirs(self) -> list[Person]:
        return [each.theirs[0] for each in self._theirs.values() if not each.ours]

    def our_ids(self) -> dict[str, str]:
        """What each of our ids has become."""
        return {our_id: _leaders(each)[0].id for our_id, each in self._ours.items()}

    def their_ids(self) -> dict[str, str]:
        return {their_id: _leaders(each)[0].id for their_id, each in self._theirs.items()}

    def merged(self, their_decks: dict[str, str]) -> Iterable[Person]:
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
                with_later_parts(our, their, _PARTS),
                other_ids=frozenset(taken_over | {each.id for each in members}) - {our.id},
                last_played=max(each.last_played for each in members),
            )

    def _join(self, our_id: str, their_id: str) -> None:
        one, another = self._ours[our_id], self._theirs[their_id]
        if one is another or another in one.rivals or one in another.rivals:
            return
        one.ours += another.ours
        one.theirs += another.theirs
        one.rivals += another.rivals
        for side in (self._ours, self._theirs):
            for key, someone in side.items():
                side[key] = one if someone is another else someone
                someone.rivals = [one if each is another else each for each in someone.rivals]


def _leaders(someone: _Someone) -> tuple[Person, Person]:
    """One of each side, passing over any double."""
    choices = product(someone.ours or someone.theirs, someone.theirs or someone.ours)
    return max(choices, key=lambda pair: _likeness(*pair))


def _likeness(our: Person, their: Person) -> tuple[bool, ...]:
    """Ours gains their ids by an adding, so that counts late, or a second one would differ."""
    is_named_alike = is_same_name(our.name, their.name)
    return our.id == their.id, our.id in their.ids, their.id in our.ids, is_named_alike


def _overruling(our: Person, their: Person) -> Person:
    """Someone who turns out to be here already stays as they are, and only gaps are filled."""
    kept = (part for part in _PARTS if getattr(our, part) or part == "is_removed")
    latest = {p: ids.just_after(our.changed.get(p, 0), their.changed.get(p, 0)) for p in kept}
    return replace(our, changed=our.changed | latest)
