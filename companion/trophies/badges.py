"""Each person's badges and favourite card. They are counted when someone looks, not at a tap."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from companion.album.hatching import Album, album_of
from companion.cup import cups
from companion.db.errors import StorageError
from companion.games.looks import fighters
from companion.games.play import Games
from companion.games.replay import DamagedGame, Game, UnknownGame
from companion.language import Phrase, _, phrase, pphrase
from companion.people.store import Person
from companion.rules.core import COMEBACK_CARDS, HERO_KNOCKOUTS, SEATS
from companion.rules.d20 import D20
from companion.rules.d20.feats import feats
from companion.rules.d20.state import Fighter
from companion.rules.official import feats as official
from companion.rules.text import as_json
from companion.trophies import store
from companion.trophies.store import CardKnockouts

_GAMES_AT_ONCE = 20  # other tables wait meanwhile
_PATIENCE_SECONDS = 1


class Badge(NamedTuple):
    """Something to earn, by doing a feat in one game or in several."""

    picture: str
    title: Phrase
    how: Phrase
    feat: str
    games: int = 1  # in how many the feat must be done

    @property
    def sentence(self) -> str:
        """What the voice says of it, once it is earned."""
        return _("{badge}! {how}", badge=self.title, how=self.how)


BADGES = (
    Badge("first", pphrase("badge", "First game"), phrase("Play a game to the end."), "played"),
    Badge("knockout", pphrase("badge", "First knockout"), phrase("Knock out a card."), "knockout"),
    Badge("killshot", pphrase("badge", "First killshot"), phrase("Roll a 20."), "killshot"),
    Badge(
        "escape", pphrase("badge", "Great escape"), phrase("Retreat with a hurt card."), "escape"
    ),
    Badge("giant", pphrase("badge", "Giant toppler"), phrase("Knock out a mighty card."), "giant"),
    Badge(
        "hero",
        pphrase("badge", "Hero card"),
        phrase("Knock out {count} cards with one card.", count=HERO_KNOCKOUTS),
        "hero",
    ),
    Badge(
        "comeback",
        pphrase("badge", "Comeback"),
        phrase("Catch up from {count} cards behind.", count=COMEBACK_CARDS),
        "comeback",
    ),
    Badge(
        "close",
        pphrase("badge", "Close one"),
        phrase("Play until you each have one card left."),
        "close",
    ),
    Badge("win", pphrase("badge", "First win"), phrase("Win a game."), "won"),
    Badge("ten", pphrase("badge", "Ten games"), phrase("Play ten games."), "played", 10),
    Badge("fifty", pphrase("badge", "Fifty games"), phrase("Play fifty games."), "played", 50),
)
CHAMPION = Badge("champion", pphrase("badge", "Cup champion"), phrase("Win a family cup."), "")


class Progress(NamedTuple):
    """In how many games a person has done a badge's feat."""

    badge: Badge
    done: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.badge.games


class Favourite(NamedTuple):
    """A person's card with the most knockouts, and the game to take its look from."""

    fighter: Fighter
    knockouts: int
    game_id: str
    seat: int


class Shelf(NamedTuple):
    """What Trophies shows for one person."""

    badges: list[Progress]  # the earned ones first
    favourite: Favourite | None
    album: Album


def catch_up(games: Games, seconds: float = _PATIENCE_SECONDS, of: Sequence[int] = ()) -> bool:
    """Count what changed games have earned. Return False if time ran out, or saving failed."""
    stop_at = time.monotonic() + seconds
    with suppress(StorageError):
        while _count_some(games, of):
            if time.monotonic() >= stop_at:
                return False
        return True
    return False


def shelf(db: Connection, person: Person) -> Shelf:
    """Return a person's badges, favourite card and album."""
    badges = [
        Progress(badge, store.progress(db, person.id, badge.feat, most=badge.games)[0])
        for badge in BADGES
    ]
    badges.append(Progress(CHAMPION, cups.won_by(db, person)))
    favourite = _favourite(store.best_card(db, person.id))
    album = album_of(db, person.id)
    return Shelf(sorted(badges, key=lambda each: not each.is_earned), favourite, album)


def earned_in(games: Games, game: Game) -> list[list[Badge]]:
    """List each seat's new badges. None is claimed while older games wait to be counted."""
    if not catch_up(games, seconds=0, of=game.person_ids):
        return [[], []]
    with games.database.reading() as db:
        return [
            [
                badge
                for badge in BADGES
                if store.progress(db, person_id, badge.feat, most=badge.games)
                == (badge.games, game.id)
            ]
            for person_id in game.person_ids
        ]


def _count_some(games: Games, of: Sequence[int]) -> bool:
    """Count what a few changed games have earned. Return whether more are waiting."""
    with games.database.lock:
        with games.database.reading() as db:
            waiting = store.games_to_count(db, most=_GAMES_AT_ONCE + 1, of=of)
        if not waiting:
            return False
        with games.database.writing() as db:
            for game_id in waiting[:_GAMES_AT_ONCE]:
                try:
                    game = games.get(game_id)
                except (DamagedGame, UnknownGame):
                    store.save_earned(db, game_id, (), ())
                else:
                    store.save_earned(db, game_id, _feats(game), _knockouts_by_card(game))
    return len(waiting) > _GAMES_AT_ONCE


def _feats(game: Game) -> Iterator[tuple[int, str]]:
    standing, is_d20 = game.history.standing, game.history.ruleset is D20
    is_a_game_of_its_own = is_d20 or not game.history.settings.is_sudden_death
    for seat in (each for each in SEATS if each != game.robot_seat):
        if standing.over and is_a_game_of_its_own:
            yield seat, "played"
        if standing.winner == seat:
            yield seat, "won"
        done = (feats if is_d20 else official.feats)(game.history, seat)
        yield from ((seat, feat) for feat in done)


def _knockouts_by_card(game: Game) -> Iterator[CardKnockouts]:
    for seat in SEATS:
        best: dict[str, Fighter] = {}
        totals: Counter[str] = Counter()
        for fighter in sorted(fighters(game, seat), key=lambda each: each.knockouts):
            name = fighter.card.name if fighter.card else ""
            best[name] = fighter
            totals[name] = fighter.knockouts + (totals[name] if name else 0)
        for name, total in (+totals).items():
            yield CardKnockouts(name, total, game.id, seat, as_json(best[name]))


def _favourite(best: CardKnockouts | None) -> Favourite | None:
    with suppress(msgspec.DecodeError):
        if best:
            fighter = msgspec.json.decode(best.fighter, type=Fighter)
            return Favourite(fighter, best.knockouts, best.game_id, best.seat)
    return None
