"""What can follow a finished game: a rematch, a kind rematch, or someone else's turn."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.cards import fairness
from companion.folded import Game
from companion.games import Games, Plan, same_again
from companion.household import ages, mended_cards, standing_gift
from companion.household.d20_options import for_quick_score
from companion.household.d20_setup import D20Setup
from companion.household.official_setup import OfficialSetup
from companion.household.people import UnknownPerson
from companion.rules.core import SEATS, IllegalMove, other, with_one
from companion.rules.d20 import D20, gifts
from companion.rules.d20.settings import QUICK, Settings
from companion.store import handicaps, people, scores
from companion.store.people import Person

_MOST_WAITING = 12
_LOSSES_BEFORE_HELP = 2
_REMOVED = "{name} was removed, and cannot play again. Choose who plays on the home page."


class Next(NamedTuple):
    game: Game
    is_as_asked: bool  # False where another device chose first, and chose otherwise


def _has_kept_losing(games: Games, game: Game) -> bool:
    """Whether the loser of this refereed D20 game lost the one before to the same person.

    A game in which the winner had a gift does not count, since that eases off instead.
    """
    if (winner := game.history.standing.winner) is None:
        return False
    ids, run = game.person_ids, _LOSSES_BEFORE_HELP
    with games.database.reading() as db:
        latest = scores.meetings(db, ids[other(winner)], ids[winner], most=run, up_to=game.id)
    losses = [each for each in latest if each.outcome == "loss" and not each.was_opponent_helped]
    return len(losses) == run and latest[0].game_id == game.id


class NextGame:
    def __init__(self, games: Games) -> None:
        self._games, self._database, self._setup = games, games.database, D20Setup(games)

    def again(self, game_id: str) -> Game:
        return self._games.rematch(game_id, lambda last: self._ready(self.rematch_of(last)))

    def rematch_of(self, game: Game) -> Plan:
        """The same again, with a gift eased off."""
        if game.history.family is not D20:
            return same_again(game)
        if not (gift := game.gift):
            return Plan(D20, self._as_of_today(game), game.person_ids)
        return self._giving(game, gift.seat, gifts.eased(gift, game.history.standing.winner))

    def kind_offer(self, game: Game) -> Plan | None:
        winner, settings = game.history.standing.winner, game.history.settings
        if winner is None or self.removed_seats(game) or not _has_kept_losing(self._games, game):
            return None
        loser, usual = other(winner), self.rematch_of(game).gift
        is_known = all(player.deck for player in settings.players)
        lives = fairness.lives(fairness.Matchup.of(settings)) if is_known else None
        plan = self._giving(game, loser, gifts.size_after(game.state, loser, game.gift, lives))
        return plan if plan.gift and plan.gift != usual else None

    def again_kindly(self, game_id: str, seen: str | None) -> Next:
        with self._database.reading():
            game = self._games.get(game_id)
            plan = self.kind_offer(game) or self.rematch_of(game)
            begun = self._games.rematch(game_id, lambda _: self._ready(plan), seen)
        return Next(begun, (begun.gift, begun.person_ids) == (plan.gift, game.person_ids))

    def leaving_seat(self, game: Game) -> int:
        """The winner stays on, unless they were removed. After a draw, whoever started does."""
        winner = game.history.standing.winner
        stays = (game.history.settings.first or 0) if winner is None else winner
        return stays if stays in self.removed_seats(game) else other(stays)

    def removed_seats(self, game: Game | Plan) -> list[int]:
        with self._database.reading() as db:
            return [seat for seat in SEATS if not people.find(db, game.person_ids[seat])]

    def waiting(self, game: Game) -> list[Person]:
        """Who could take a seat. Whoever has waited longest comes first."""
        with self._database.reading() as db:
            others = [each for each in people.every(db) if each.id not in game.person_ids]
        return others[:_MOST_WAITING][::-1]

    def swap_in(self, game_id: str, person_id: int, seat: int | None, seen: str | None) -> Next:
        """The same kind of game, with someone else and their deck. Raises UnknownPerson."""
        with self._database.reading() as db:
            game = self._games.get(game_id)
            seat = self.leaving_seat(game) if seat is None else seat
            stays, comes = people.find(db, game.person_ids[other(seat)]), people.find(db, person_id)
            if not (stays and comes) or stays == comes:
                raise UnknownPerson
            pair = with_one((stays, stays), seat, comes)
            begun = self._games.rematch(game_id, lambda _: self._like(game, pair), seen)
        return Next(begun, begun.person_ids == (pair[0].id, pair[1].id))

    def _like(self, game: Game, pair: people.Pair) -> Plan:
        if game.history.family is not D20:
            return OfficialSetup(self._games).plan_like(game, pair)
        settings: Settings = game.history.settings
        cards = standing_gift.length_of(game)
        if any(len(player.deck) == cards for player in settings.players):
            # That deck may have cut the game short, and its owner may be leaving.
            is_quick = cards <= QUICK.deck_size and settings.retreat_limit == QUICK.retreat_limit
            cards = QUICK.deck_size if is_quick else max(cards, self._setup.choices().cards)
        choices = self._setup.choices_at(cards, settings.rules)
        plain = self._setup.without_gift(pair, choices)
        is_refereed = not settings.quick_score
        return self._setup.seat(
            self._setup.with_gift(plain) if is_refereed else for_quick_score(plain)
        )

    def _giving(self, game: Game, seat: int, size: int) -> Plan:
        settings, gift = gifts.give(self._as_of_today(game), seat, size)
        is_unchanged = game.gift and gift == replace(game.gift, scaled_from=None)
        return Plan(D20, settings, game.person_ids, game.gift if is_unchanged else gift)

    def _as_of_today(self, game: Game) -> Settings:
        """Without its gift, and with whatever age or handicap its two have been given since."""
        settings = gifts.without(game.history.settings, game.gift)
        with self._database.reading() as db:
            youngest = ages.younger_seat(db, *game.person_ids)
            handicap = handicaps.between(db, *game.person_ids)
        settings = handicap.put_on(settings) if handicap else settings
        return settings if youngest is None else replace(settings, first=youngest)

    def _ready(self, plan: Plan) -> Plan:
        """Raises IllegalMove where one of its two has been removed."""
        if removed := self.removed_seats(plan):
            raise IllegalMove(_REMOVED.format(name=plan.settings.players[removed[0]].name))
        with self._database.reading() as db:
            return mended_cards.in_plan(db, plan)
