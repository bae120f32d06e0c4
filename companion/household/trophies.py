"""Each person's badges and favourite card. Games are studied when someone looks, not at a tap."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from companion.cards.conversion import as_portrait
from companion.folded import DamagedGame, Game, UnknownGame
from companion.games import Games
from companion.household.cups import Cups
from companion.rules.core import COMEBACK_CARDS, HERO_KNOCKOUTS, SEATS
from companion.rules.d20 import D20
from companion.rules.d20.feats import feats
from companion.rules.d20.state import Fighter
from companion.rules.official import feats as official
from companion.rules.text import as_json
from companion.store import trophies
from companion.store.errors import StorageError
from companion.store.people import Person
from companion.store.trophies import Victor

_GAMES_AT_ONCE = 20  # other tables wait meanwhile
_PATIENCE_SECONDS = 1


class Badge(NamedTuple):
    picture: str
    title: str
    how: str
    feat: str
    games: int = 1  # in how many the feat must be done


BADGES = (
    Badge("first", "First game", "Play a game to the end.", "played"),
    Badge("knockout", "First knockout", "Knock out a card.", "knockout"),
    Badge("killshot", "First killshot", "Roll a 20.", "killshot"),
    Badge("escape", "Great escape", "Retreat with a hurt card.", "escape"),
    Badge("giant", "Giant toppler", "Knock out a mighty card.", "giant"),
    Badge("hero", "Hero card", f"Knock out {HERO_KNOCKOUTS} cards with one card.", "hero"),
    Badge("comeback", "Comeback", f"Catch up from {COMEBACK_CARDS} cards behind.", "comeback"),
    Badge("close", "Close one", "Play until you each have one card left.", "close"),
    Badge("win", "First win", "Win a game.", "won"),
    Badge("ten", "Ten games", "Play ten games.", "played", 10),
    Badge("fifty", "Fifty games", "Play fifty games.", "played", 50),
)
CHAMPION = Badge("champion", "Cup champion", "Win a family cup.", "")


class Progress(NamedTuple):
    badge: Badge
    done: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.badge.games


class Favourite(NamedTuple):
    fighter: Fighter
    knockouts: int
    game_id: str
    seat: int


class Shelf(NamedTuple):
    badges: list[Progress]  # the earned ones first
    favourite: Favourite | None


class Trophies:
    def __init__(self, games: Games) -> None:
        self._games, self._database, self._cups = games, games.database, Cups(games)

    def catch_up(self, seconds: float = _PATIENCE_SECONDS, of: Sequence[int] = ()) -> bool:
        """Study the games that have changed. False if time ran out, or nothing can be saved."""
        stop_at = time.monotonic() + seconds
        with suppress(StorageError):
            while self._study_some(of):
                if time.monotonic() >= stop_at:
                    return False
            return True
        return False

    def shelf(self, person: Person) -> Shelf:
        with self._database.reading() as db:
            badges = [
                Progress(badge, trophies.progress(db, person.id, badge.feat, most=badge.games)[0])
                for badge in BADGES
            ]
            victor = trophies.best_victor(db, person.id)
        badges.append(Progress(CHAMPION, self._cups.won_by(person)))
        return Shelf(sorted(badges, key=lambda each: not each.is_earned), _favourite(victor))

    def earned_in(self, game: Game) -> list[list[Badge]]:
        """For each seat. Nothing is claimed as new while older games wait to be studied."""
        if not self.catch_up(seconds=0, of=game.person_ids):
            return [[], []]
        with self._database.reading() as db:
            return [
                [
                    badge
                    for badge in BADGES
                    if trophies.progress(db, person_id, badge.feat, most=badge.games)
                    == (badge.games, game.id)
                ]
                for person_id in game.person_ids
            ]

    def _study_some(self, of: Sequence[int]) -> bool:
        """Whether more are waiting."""
        with self._database.reading() as db:
            if not (waiting := trophies.to_study(db, most=_GAMES_AT_ONCE + 1, of=of)):
                return False
            with self._database.writing():
                for game_id in waiting[:_GAMES_AT_ONCE]:
                    try:
                        game = self._games.get(game_id)
                    except (DamagedGame, UnknownGame):
                        trophies.note(db, game_id, (), ())
                    else:
                        trophies.note(db, game_id, _feats(game), _victors(game))
        return len(waiting) > _GAMES_AT_ONCE


def _feats(game: Game) -> Iterator[tuple[int, str]]:
    standing, is_d20 = game.history.standing, game.history.family is D20
    is_a_game_of_its_own = is_d20 or not game.history.settings.is_sudden_death
    for seat in SEATS:
        if standing.over and is_a_game_of_its_own:
            yield seat, "played"
        if standing.winner == seat:
            yield seat, "won"
        done = (feats if is_d20 else official.feats)(game.history, seat)
        yield from ((seat, feat) for feat in done)


def best_fighters(game: Game, seat: int) -> list[Fighter]:
    """The two cards that stand beside a winner: those with the most knockouts."""
    return sorted(_fighters(game, seat), key=lambda fighter: -fighter.knockouts)[:2]


def _fighters(game: Game, seat: int) -> Sequence[Fighter]:
    """A player's cards in either game, as the podium and the shelf draw them."""
    side = game.state.sides[seat]
    if game.history.family is D20:
        return tuple(side.fighters)
    return [
        Fighter(card=as_portrait(each.card), knockouts=each.knockouts, place=place)
        for place, each in enumerate(side.everyone)
    ]


def _victors(game: Game) -> Iterator[Victor]:
    for seat in SEATS:
        best: dict[str, Fighter] = {}
        totals: Counter[str] = Counter()
        for fighter in sorted(_fighters(game, seat), key=lambda each: each.knockouts):
            name = fighter.card.name if fighter.card else ""
            best[name] = fighter
            totals[name] = fighter.knockouts + (totals[name] if name else 0)
        for name, total in (+totals).items():
            yield Victor(name, total, game.id, seat, as_json(best[name]))


def _favourite(victor: Victor | None) -> Favourite | None:
    with suppress(msgspec.DecodeError):
        if victor:
            fighter = msgspec.json.decode(victor.fighter, type=Fighter)
            return Favourite(fighter, victor.knockouts, victor.game_id, victor.seat)
    return None
