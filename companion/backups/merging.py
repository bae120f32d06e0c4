"""Merging two snapshots: what is here once a backup or a record is added. Nothing is written."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from companion.backups.matching import (
    Pair,
    Pairs,
    PeopleMatcher,
    continues,
    deletion_steps,
    exact_play,
    is_deleted,
    later_default_name,
    match_games,
    with_ids_of,
    with_later_parts,
)
from companion.backups.snapshot import (
    Snapshot,
    contents_of,
    give_distinct_names,
    history_of,
    play_of,
)
from companion.db import box_cards, deleted
from companion.db.things import (
    BoxCard,
    Deletion,
    PortableCup,
    PortableDeck,
    PortableEntrant,
    PortableGame,
    PortablePerson,
    Thing,
)
from companion.people.default_names import STAND_INS
from companion.rules.d20.kind_rematch import ExtraHelp
from companion.rules.text import as_json

DeckOrGame = TypeVar("DeckOrGame", PortableDeck, PortableGame)


@dataclass
class MergePlan:
    """The snapshots before and after a merge, and what the parent should be asked or told."""

    before: Snapshot
    after: Snapshot
    namesakes: list[Pair[PortablePerson]] = field(default_factory=list)
    deleted_here: list[PortableDeck | PortableGame] = field(default_factory=list)  # and so left out
    game_ids: dict[str, str] = field(default_factory=dict)  # theirs to ours
    is_fresh: bool = False  # nobody was here, so their line-up is taken too


def plan_merge(
    ours: Snapshot,
    theirs: Snapshot,
    others: Collection[str] = (),
    *,
    idle: Collection[str] = (),
    is_a_record: bool = False,
) -> MergePlan:
    """Merge their snapshot into ours.

    A namesake is the person who is here, unless their id is among the `others`. `idle` are the ids
    of a Red and a Blue here who have only filled the seats.
    """
    planner = _Planner(ours, theirs, is_a_record)
    planner.add_decks()
    planner.add_people(others, idle)
    planner.add_boxes()
    planner.add_cups()
    planner.add_games()
    planner.drop_entries_of_what_is_back()
    give_distinct_names(planner.plan.after, ours)
    return planner.plan


class _Planner:
    """Merges one kind of thing at a time, each after the kinds that it may name."""

    def __init__(self, ours: Snapshot, theirs: Snapshot, is_a_record: bool) -> None:
        self._ours, self._theirs, self._is_a_record = ours, theirs, is_a_record
        self._after = ours.copy()
        self.plan = MergePlan(ours, self._after)
        for deletion in theirs.deletions.values():
            if deletion.steps > deletion_steps(deletion, ours):
                self._after.put(deletion)
        self._games = match_games(ours, theirs)
        self._follow_deletions(self._games)
        # Each tells what an id has become.
        self._their_decks: dict[str, str] = {}
        self._their_cups: dict[str, str] = {}
        self._their_people: dict[str, str] = {}
        self._our_people: dict[str, str] = {}

    def add_decks(self) -> None:
        pairs = Pairs(self._ours.decks.values(), self._theirs.decks.values())
        pairs.take(pairs.sharing_an_id())
        self._follow_deletions(pairs)
        for our, their in pairs.found:
            self._after.put(self._one_deck(our, their))
        self._their_decks = self._add_the_rest(pairs)

    def add_people(self, others: Collection[str], idle: Collection[str]) -> None:
        matcher, found = PeopleMatcher(self._ours, self._theirs), self._games.found
        their_games = [*self._games.only_theirs.values(), *(each.their for each in found)]
        matcher.recognise(
            self._after.games.values(), their_games, found, is_a_record=self._is_a_record
        )
        matcher.leave_out(_idle_stand_ins(self._theirs))
        for pair in matcher.namesakes():
            if pair.our.id not in idle:
                self.plan.namesakes.append(pair)
            if pair.our.id in idle or pair.their.id not in others:
                matcher.take_as_one(pair)
        self._our_people, self._their_people = matcher.our_ids(), matcher.their_ids()

        self._after.people.clear()
        for person in matcher.merged(self._their_decks):
            self._after.put(
                person if person.deck in self._after.decks else replace(person, deck=None)
            )
            was = self._ours.people.get(person.id)
            if was and person.is_removed and not was.is_removed:
                self._after.put(deleted.entry(was))
        here = {each.id for each in self._ours.people.values() if not each.is_removed}
        is_anyone_new = any(not each.is_removed for each in matcher.only_theirs())
        if here <= set(idle) and is_anyone_new and not self._is_a_record:
            self.plan.is_fresh = True
            for stand_in in here.intersection(each.id for each in matcher.only_ours()):
                del self._after.people[stand_in]

    def add_boxes(self) -> None:
        ours = _boxes_of(self._ours, self._our_people)
        theirs = _boxes_of(self._theirs, self._their_people)
        for their in theirs.values():
            owner = self._after.people.get(their.box)
            if not (owner and owner.is_removed):
                ours[their.id] = box_cards.merged(ours.get(their.id, their), their)
        self._after.box_cards = ours

    def add_cups(self) -> None:
        ours = {id_: _seating(cup, self._our_people) for id_, cup in self._ours.cups.items()}
        theirs = {id_: _seating(cup, self._their_people) for id_, cup in self._theirs.cups.items()}
        self._after.cups.update(ours)
        pairs = Pairs(ours.values(), (cup for cup in theirs.values() if cup.entrants))
        pairs.take(pairs.sharing_an_id())
        pairs.take(  # an old cup had no id
            Pair(ours[our.cup], theirs[their.cup])
            for our, their in self._games.found
            if our.cup in ours and their.cup in theirs
        )
        for our, their in pairs.found:
            self._after.put(self._stopped_or_not(_one_cup(our, their), our, their))
        self._their_cups = self._add_the_rest(pairs)

    def add_games(self) -> None:
        new, game_ids = self._games.only_theirs, self.plan.game_ids
        game_ids.update({their.id: our.id for our, their in self._games.found})
        for their in new.values():  # version 8 let two devices give one id to different games
            game_ids[their.id] = _version_id(their) if their.id in self._ours.games else their.id
        for our in self._games.only_ours.values():
            self._after.put(self._reseated(our))
        for their in new.values():
            self._after.put(
                with_ids_of(replace(self._translated(their), id=game_ids[their.id]), their)
            )
        for our, their in self._games.found:
            self._after.put(self._one_game(our, their))

    def drop_entries_of_what_is_back(self) -> None:
        """Take out of Recently deleted what is back, or has just been put there again."""
        again = {
            entry.thing.id: entry.thing
            for entry in self._after.recently_deleted.values()
            if entry.id not in self._ours.recently_deleted
        }
        for entry in self._ours.recently_deleted.values():
            thing = entry.thing
            is_back = _holds(self._after.twin_of(thing), thing)
            if isinstance(thing, PortableCup):  # which may be closed again, by the next one
                is_back |= deletion_steps(thing, self._after) > deletion_steps(thing, self._ours)
            if is_back or _holds(again.get(thing.id), thing):
                del self._after.recently_deleted[entry.id]

    def _follow_deletions(self, pairs: Pairs[DeckOrGame]) -> None:
        for their in list(pairs.only_theirs.values()):
            if is_deleted(their, by=self._ours, kept_by=self._theirs):
                self.plan.deleted_here.append(pairs.only_theirs.pop(their.id))
        for our in list(pairs.only_ours.values()):
            if is_deleted(our, by=self._theirs, kept_by=self._ours):
                del pairs.only_ours[our.id], self._after.by_kind[type(our)][our.id]
                owners = tuple(p.id for p in self._ours.people.values() if p.deck == our.id)
                self._after.put(deleted.entry(our, owners))
                for each in our.ids:
                    self._after.put(Deletion(id=each, steps=deletion_steps(our, self._theirs)))

    def _add_the_rest(self, pairs: Pairs[PortableDeck] | Pairs[PortableCup]) -> dict[str, str]:
        for their in pairs.only_theirs.values():
            self._after.put(their)
        return {i: i for i in pairs.only_theirs} | {their.id: our.id for our, their in pairs.found}

    def _stopped_or_not(
        self, cup: PortableCup, our: PortableCup, their: PortableCup
    ) -> PortableCup:
        """Settle whether a cup is open. Stopping is deleting, so its count outweighs clocks."""
        here, there = deletion_steps(our, self._ours), deletion_steps(their, self._theirs)
        if here == there:
            return cup
        if there > here:
            for each in cup.ids:
                self._after.put(Deletion(id=each, steps=there))
            if not their.is_open and there % 2 == 1:
                self._after.put(deleted.entry(cup))
        return replace(cup, is_open=(our if here > there else their).is_open)

    def _one_deck(self, our: PortableDeck, their: PortableDeck) -> PortableDeck:
        is_ours_older = set(our.versions[-1:]) <= set(their.versions)
        is_theirs_older = set(their.versions[-1:]) <= set(our.versions)
        if is_ours_older != is_theirs_older:
            kept = their if is_ours_older else our
        else:
            kept = max(our, their, key=lambda it: (it.changed.get("cards", 0), it.versions[-1:]))
            if not is_ours_older and contents_of(our) != contents_of(their):
                self._after.put(deleted.entry(their if kept is our else our))
        earlier = sorted({*our.versions, *their.versions}.difference(kept.versions))
        deck = with_later_parts(with_ids_of(our, their), their, ["name"])
        return replace(
            deck,
            default_name=later_default_name(our, their),
            cards=kept.cards,
            versions=(*earlier, *kept.versions),
            changed=deck.changed | {"cards": kept.changed.get("cards", 0)},
        )

    def _one_game(self, our: PortableGame, their: PortableGame) -> PortableGame:
        seats = self._seats(our, their)
        our, their = self._reseated(our), self._translated(their)
        kept, other_way = _choose_game(our, their, is_a_record=self._is_a_record)
        if other_way:
            other_id = _version_id(other_way)
            if other_way is our or other_id not in self._ours.deletions:
                lost = _combined(our, their, other_way)
                self._after.put(deleted.entry(replace(lost, seats=seats, rematch=None)))
                self._after.put(Deletion(id=other_id, steps=1))
        game = _combined(our, their, kept)
        rematch = kept.rematch
        if our.log == their.log:  # a link that was taken back here stays so
            is_new = their.rematch not in self._ours.games
            rematch = our.rematch or (their.rematch if is_new else None)
        return replace(game, seats=seats, rematch=rematch)

    def _seats(self, our: PortableGame, their: PortableGame) -> tuple[str, str]:
        """Choose a game's players.

        The sides differ where a record was seated by names, or a merge has been taken back.
        """
        here, there = self._reseated(our).seats, self._translated(their).seats
        if here == there or self._is_a_record:
            return here
        if (our.origin == "play") != (their.origin == "play"):
            return here if our.origin == "play" else there

        def doubt(mine: PortableGame, side: Snapshot, other: PortableGame) -> bool:
            disputed = (seat for seat in (0, 1) if here[seat] != there[seat])
            return any(other.seats[n] in side.people[mine.seats[n]].other_ids for n in disputed)

        people = self._after.people
        return min(
            (doubt(our, self._ours, their), [min(people[i].ids) for i in here], here),
            (doubt(their, self._theirs, our), [min(people[i].ids) for i in there], there),
        )[-1]

    def _reseated(self, our: PortableGame) -> PortableGame:
        first, second = (self._our_people[each] for each in our.seats)
        return replace(our, seats=(first, second))

    def _translated(self, their: PortableGame) -> PortableGame:
        first, second = (self._their_people[each] for each in their.seats)
        game_ids, decks = self.plan.game_ids, self._their_decks
        return replace(
            their,
            seats=(first, second),
            cup=self._their_cups.get(their.cup or ""),
            decides=game_ids.get(their.decides or "", their.decides),
            rematch=game_ids.get(their.rematch or ""),
            saved=tuple(replace(s, deck=decks[s.deck]) for s in their.saved if s.deck in decks),
        )


def _boxes_of(side: Snapshot, people: Mapping[str, str]) -> dict[str, BoxCard]:
    """Return a side's boxes under their owners' new ids, as merging people by hand would."""
    rows: dict[str, BoxCard] = {}
    for row in side.box_cards.values():
        moved = box_cards.in_box(row, people.get(row.box, row.box))
        rows[moved.id] = box_cards.merged(rows[moved.id], moved) if moved.id in rows else moved
    return rows


def _idle_stand_ins(side: Snapshot) -> set[str]:
    busy = {each for game in side.games.values() for each in game.seats}
    busy |= {each.person for cup in side.cups.values() for each in cup.entrants}
    busy |= {row.box for row in side.box_cards.values() if row.count}
    idle = (each for each in side.people.values() if not (each.deck or each.id in busy))
    return {each.id for each in idle if each.default_name in STAND_INS}


def _holds(here: Thing | None, deleted: Thing) -> bool:
    """Say whether something that was deleted is here again, as it was."""
    match here, deleted:
        case PortablePerson(), _:
            return not here.is_removed
        case PortableCup(), _:
            return here.is_open
        case PortableDeck(), PortableDeck():
            return contents_of(here) == contents_of(deleted)
        case PortableGame(), PortableGame():
            return here.log == deleted.log and here.settings == deleted.settings
    return False


def _seating(cup: PortableCup, people: Mapping[str, str]) -> PortableCup:
    """Return a cup with its people's new ids.

    Two who are now one person are entered as merging them by hand would enter them.
    """
    staying = {each.person for each in cup.entrants if people.get(each.person) == each.person}
    entrants: dict[str, PortableEntrant] = {}
    for each in cup.entrants:
        person = people.get(each.person)
        if person and (person == each.person or person not in staying):
            both = (it for it in cup.entrants if people.get(it.person) == person)
            stayed_longer = min(both, key=lambda it: (it.has_left, -it.changed))
            entrants.setdefault(person, replace(stayed_longer, person=person))
    return replace(cup, entrants=tuple(entrants.values()))


def _one_cup(our: PortableCup, their: PortableCup) -> PortableCup:
    entrants: dict[str, PortableEntrant] = {}
    longer, shorter = sorted((our.entrants, their.entrants), key=len, reverse=True)
    for each in (*longer, *shorter):
        known = entrants.get(each.person, each)
        entrants[each.person] = max(known, each, key=lambda it: (it.changed, it.has_left))
    cup = with_later_parts(with_ids_of(our, their), their, ["is_open"])
    return replace(cup, entrants=tuple(entrants.values()), began=min(our.began, their.began))


# Two versions of one game


class _Outcome(NamedTuple):
    kept: PortableGame
    other_way: PortableGame | None = None  # where it went two ways


def _choose_game(our: PortableGame, their: PortableGame, *, is_a_record: bool) -> _Outcome:
    """Keep the version that is further along, or else the one that was played last."""
    if continues(our, their):
        return _Outcome(our)
    if continues(their, our):
        return _Outcome(their)
    here, there = history_of(our), history_of(their)
    is_same_sitting = our.origin == their.origin == "play" and our.series == their.series
    if here and there and is_same_sitting and not (our.log and their.log):
        # A player's help can change a game's rules until its first move.
        return _Outcome(max(our, their, key=lambda it: (it.version, it.last_played, it.settings)))
    if not there:
        return _Outcome(our)
    if not here:
        return _Outcome(their, our if our.version > their.version else None)
    # A record holds no Undo, so the log of an imported game differs from its original's.
    mine, other = play_of(here), play_of(there)
    if mine == other:
        original = min(our, their, key=lambda it: (it.origin != "play", it.last_played, it.log))
        return _Outcome(our if is_a_record else original)
    if mine[: len(other)] == other or other[: len(mine)] == mine:
        return _Outcome(our if len(mine) > len(other) else their)
    # A record does not say when it was played.
    is_ours = is_a_record or (our.last_played, our.log) > (their.last_played, their.log)
    return _Outcome(our, their) if is_ours else _Outcome(their, our)


def _combined(our: PortableGame, their: PortableGame, kept: PortableGame) -> PortableGame:
    """Return the kept play, with all that a record lacks from the game that was really played."""
    original = their if their.origin == "play" and our.origin != "play" else our
    is_same_play = exact_play(our) == exact_play(their)
    game = their if original is their and is_same_play else kept
    if is_same_play and our.origin == their.origin and our.ended and their.ended:
        # Both sides imported it. They must agree on its place, in streaks and in albums.
        game = replace(game, ended=min(our.ended, their.ended))
    return replace(
        game,
        id=our.id,
        other_ids=with_ids_of(our, their).other_ids,
        number=original.number,
        series=original.series,
        origin=original.origin,
        cup=our.cup or their.cup,
        decides=our.decides or their.decides,
        gift=_extra_help(original, our, their) if kept.settings == original.settings else None,
    )


def _extra_help(original: PortableGame, our: PortableGame, their: PortableGame) -> str | None:
    """Merge the extra help. It differs only if one side ended it: version 9 then took it off."""
    are_both_played = our.origin == their.origin == "play" and our.settings == their.settings
    if not are_both_played or our.gift == their.gift:
        return original.gift
    try:
        extra = msgspec.json.decode(our.gift or their.gift or "", type=ExtraHelp)
    except (RecursionError, msgspec.DecodeError):
        return their.gift  # ours is damaged
    return as_json(replace(extra, is_ended=True))


def _version_id(game: PortableGame) -> str:
    """Return an id for one way that a game went, which is the same on every device."""
    written = f"{game.series}\n{game.settings}\n{game.log}".encode()
    return hashlib.blake2s(written, digest_size=12).hexdigest()
