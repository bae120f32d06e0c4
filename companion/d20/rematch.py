"""What follows a D20 game: a rematch, a kind rematch, or the same game for two other people."""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.catalogue.conversion import with_both_types
from companion.d20 import fairness, setup, store
from companion.d20.setup import for_quick_score
from companion.decks import store as decks_store
from companion.games import next_game
from companion.games.next_game import Next
from companion.games.play import Games, Plan
from companion.games.replay import Game
from companion.language import ngettext
from companion.people import ages
from companion.people.store import Pair
from companion.rules.core import other
from companion.rules.d20 import D20, kind_rematch
from companion.rules.d20.pace import left_out
from companion.rules.d20.settings import QUICK, Settings
from companion.web.context import get_database

_LOSSES_BEFORE_HELP = 2


def again(games: Games, game: Game) -> Plan:
    """Plan a rematch. Any extra help eases off."""
    with games.database.reading() as db:
        return _with_mended_cards(db, _plain(db, game))


def again_kindly(games: Games, game_id: str, seen: str | None) -> Next:
    """Start the kind rematch, or a plain one if none is on offer any more."""
    with games.database.lock:
        with games.database.reading() as db:
            game = games.get(game_id)
            plan = _with_mended_cards(db, _kind(db, game) or _plain(db, game))
        begun = games.rematch(game_id, lambda _: plan, seen)
    is_as_asked = begun.extra_help == plan.extra_help and begun.person_ids == game.person_ids
    return Next(begun, is_as_asked)


def plan_for(games: Games, game: Game, pair: Pair) -> Plan:
    """Plan a game of the same length and rules for two other people."""
    settings: Settings = game.history.settings
    cards = setup.length_of(game)
    with games.database.reading() as db:
        saved = (each.deck for seat, each in enumerate(settings.players) if seat != game.robot_seat)
        if cards in map(len, saved):
            # That deck may have cut the game short, and its owner may be leaving.
            is_quick = cards <= QUICK.deck_size and settings.retreat_limit == QUICK.retreat_limit
            cards = QUICK.deck_size if is_quick else max(cards, setup.choices(db).cards)
        plain = setup.plain_options(db, pair, setup.choices_at(db, cards, settings.rules))
    if settings.quick_score:
        return for_quick_score(plain).plan
    return setup.with_extra_help(games, plain).plan


def help_offered(game: Game) -> str:
    """Word the kind rematch's button, if it is on offer. It says neither why nor for whom."""
    with get_database().reading() as db:
        shields, cards = _help_in(_kind(db, game))
    if cards:
        return ngettext(
            "Again, with a shield and a head start of {cards}",
            "Again, with {count} shields and a head start of {cards}",
            shields,
            cards=cards,
        )
    return (
        ngettext("Again, with a shield", "Again, with {count} shields", shields) if shields else ""
    )


def help_kept(game: Game) -> str:
    """Word the extra help that a plain rematch keeps, if it keeps any."""
    with get_database().reading() as db:
        shields, cards = _help_in(_plain(db, game) if game.extra_help else None)
    if cards:
        return ngettext(
            "with a shield and a head start of {cards}",
            "with {count} shields and a head start of {cards}",
            shields,
            cards=cards,
        )
    return ngettext("with a shield", "with {count} shields", shields) if shields else ""


def _plain(db: Connection, game: Game) -> Plan:
    given = game.extra_help
    if not given:
        return Plan(D20, _as_of_today(db, game), game.people)
    return _giving(db, game, given.seat, kind_rematch.eased(given, game.history.standing.winner))


def _kind(db: Connection, game: Game) -> Plan | None:
    winner, settings = game.history.standing.winner, game.history.settings
    if winner is None or game.robot_seat is not None or next_game.removed_seats(db, game):
        return None
    if not _has_kept_losing(db, game, winner):
        return None
    loser, usual = other(winner), _plain(db, game).extra_help
    is_known = all(player.deck for player in settings.players)
    lives = fairness.lives(fairness.Matchup.of(settings)) if is_known else None
    size = kind_rematch.size_after(game.state, loser, game.extra_help, lives)
    plan = _giving(db, game, loser, size)
    return plan if plan.extra_help and plan.extra_help != usual else None


def _has_kept_losing(db: Connection, game: Game, winner: int) -> bool:
    """Whether the loser lost the refereed game before to the same person too.

    A game in which the winner had extra help does not count, since that eases off instead.
    """
    ids, run = game.person_ids, _LOSSES_BEFORE_HELP
    latest = store.meetings(db, ids[other(winner)], ids[winner], most=run, up_to=game.id)
    losses = [each for each in latest if each.outcome == "loss" and not each.was_opponent_helped]
    return len(losses) == run and latest[0].game_id == game.id


def _giving(db: Connection, game: Game, seat: int, size: int) -> Plan:
    settings, given = kind_rematch.give(_as_of_today(db, game), seat, size)
    is_unchanged = game.extra_help and given == replace(game.extra_help, scaled_from=None)
    return Plan(D20, settings, game.people, game.extra_help if is_unchanged else given)


def _as_of_today(db: Connection, game: Game) -> Settings:
    """Without its extra help, and with whatever age, handicap or help its two have now."""
    settings = kind_rematch.without(game.history.settings, game.extra_help)
    if setup.is_help_outdated(game):  # afresh, since a deck's copy holds only what its rules need
        settings = setup.options_like(db, game, settings.rules).settings
    handicap = store.handicap_between(db, *game.person_ids)
    settings = handicap.put_on(settings) if handicap else settings
    youngest = ages.younger_seat(db, *game.person_ids)
    return replace(settings, first=game.history.settings.first if youngest is None else youngest)


def _with_mended_cards(db: Connection, plan: Plan) -> Plan:
    if not plan.settings.weakness:
        return plan
    return plan._replace(settings=decks_store.with_mended_cards(db, plan.settings, with_both_types))


def _help_in(plan: Plan | None) -> tuple[int, int]:
    """The helped player's shields, and their head start in cards."""
    if not (plan and plan.extra_help):
        return 0, 0
    seat, players = plan.extra_help.seat, plan.settings.players
    cards = left_out(other(seat), [player.deck_size for player in players])
    return players[seat].shields, cards if plan.extra_help.cards else 0
