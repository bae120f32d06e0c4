"""What can follow a finished game: a rematch, a kind rematch, or someone else's turn."""

from typing import NamedTuple

from companion.cards import fairness
from companion.games import Game, Games, Plan, same_again
from companion.household import standing_gift
from companion.household.d20_options import for_quick_score
from companion.household.d20_setup import D20Setup
from companion.household.official_setup import OfficialSetup
from companion.household.people import Person, UnknownPerson
from companion.rules.core import other, with_one
from companion.rules.d20 import D20, gifts, pace
from companion.rules.d20.settings import Settings
from companion.store import people, scores

_MOST_WAITING = 12


class Next(NamedTuple):
    game: Game
    is_as_asked: bool  # False where another device chose first, and chose otherwise


def rematch_of(game: Game) -> Plan:
    """The same again, with a gift eased off."""
    if not game.gift:
        return same_again(game)
    return _giving(game, game.gift.seat, gifts.eased(game.gift, game.history.standing.winner))


def leaving_seat(game: Game) -> int:
    """The winner stays on. After a draw, the youngest does."""
    winner = game.history.standing.winner
    return other((game.history.settings.first or 0) if winner is None else winner)


def has_kept_losing(games: Games, game: Game) -> bool:
    """Whether the loser of this refereed D20 game lost the one before to the same person.

    A game in which the winner had a gift does not count, since that eases off instead.
    """
    if (winner := game.history.standing.winner) is None:
        return False
    ids, run = game.person_ids, pace.LOSSES_BEFORE_HANDICAP
    with games.database.reading() as db:
        latest = scores.meetings(db, ids[other(winner)], ids[winner], most=run, up_to=game.id)
    losses = [each for each in latest if each.outcome == "loss" and not each.was_opponent_helped]
    return len(losses) == run and latest[0].game_id == game.id


class NextGame:
    def __init__(self, games: Games) -> None:
        self._games, self._database, self._setup = games, games.database, D20Setup(games)

    def again(self, game_id: str) -> Game:
        return self._games.rematch(game_id, rematch_of)

    def kind_offer(self, game: Game) -> Plan | None:
        winner, settings = game.history.standing.winner, game.history.settings
        if winner is None or not has_kept_losing(self._games, game):
            return None
        loser, usual = other(winner), rematch_of(game).gift
        is_known = all(player.deck for player in settings.players)
        lives = fairness.lives(fairness.Matchup.of(settings)) if is_known else None
        plan = _giving(game, loser, gifts.size_after(game.state, loser, game.gift, lives))
        return plan if plan.gift and plan.gift != usual else None

    def again_kindly(self, game_id: str, seen: str | None) -> Next:
        with self._database.reading():
            game = self._games.get(game_id)
            plan = self.kind_offer(game) or rematch_of(game)
            begun = self._games.rematch(game_id, lambda _: plan, seen)
        return Next(begun, (begun.gift, begun.person_ids) == (plan.gift, game.person_ids))

    def waiting(self, game: Game) -> list[Person]:
        """Who could take a seat. Whoever has waited longest comes first."""
        with self._database.reading() as db:
            others = [each for each in people.every(db) if each.id not in game.person_ids]
        return others[:_MOST_WAITING][::-1]

    def swap_in(self, game_id: str, person_id: int, seat: int | None, seen: str | None) -> Next:
        """The same kind of game, with someone else and their deck. Raises UnknownPerson."""
        with self._database.reading() as db:
            game = self._games.get(game_id)
            seat = leaving_seat(game) if seat is None else seat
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
        if settings.quick_score:
            options = for_quick_score(self._setup.without_gift(pair).cut_to(cards, settings.rules))
        else:
            options = self._setup.options_at(pair, cards, settings.rules)
        return self._setup.seat(options)


def _giving(game: Game, seat: int, size: int) -> Plan:
    settings, gift = gifts.give(gifts.without(game.history.settings, game.gift), seat, size)
    return Plan(D20, settings, game.person_ids, gift)
