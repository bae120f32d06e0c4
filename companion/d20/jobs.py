"""What a player must do with the real cards, after a move or after an Undo."""

from typing import Literal, NamedTuple

from companion.d20.wording import as_judged, name
from companion.rules.core import SEATS
from companion.rules.d20 import moves, pace
from companion.rules.d20.settings import Settings
from companion.rules.d20.state import Side, State
from companion.rules.history import Step
from companion.web.words import counted

Place = Literal["pile", "bottom", "upright", "sideways", "grave", "shuffled", "aside"]


class Job(NamedTuple):
    """One picture: a card on its way from one place to another."""

    start: Place
    end: Place
    caption: str
    sentence: str
    is_old_card: bool = False  # the card that was in play before the move or the Undo


class Jobs(NamedTuple):
    player: int
    steps: tuple[Job, ...]


_FLIP = Job("pile", "upright", "Flip a new card", "Then flip a new card.")


def at_the_start(state: State) -> Jobs:
    players = state.settings.players
    cards = max(player.deck_size for player in players)
    shuffle = Job("shuffled", "pile", "Both: shuffle", "Both of you, shuffle your cards.")
    if any(len(player.deck) > cards for player in players):
        sentence = f"Both of you, shuffle your cards, and count out {cards}."
        shuffle = Job("shuffled", "pile", f"Both: shuffle, take {cards}", sentence)
    flip = Job("pile", "upright", "Flip the top card", "Then flip your top card.")
    for seat, job in head_starts(state.settings).items():
        return Jobs(seat, (shuffle, job, flip))
    return Jobs(state.turn, (shuffle, flip))


def head_starts(settings: Settings) -> dict[int, Job]:
    """By the seat of the player who leaves cards out, if either does."""
    sizes = [player.deck_size for player in settings.players]
    return {
        seat: Job(
            "pile",
            "aside",
            f"Leave out {cards}",
            f"{player.name}, leave out {counted(cards, 'card')}, and play with {sizes[seat]}.",
        )
        for seat, player in enumerate(settings.players)
        if (cards := pace.left_out(seat, sizes))
    }


def after(step: Step) -> Jobs | None:
    """A move changes the cards of one player at most."""
    for player in SEATS:
        was, now = as_judged(step).sides[player], step.after.sides[player]
        who, card = name(step.before, player), _called(was, "your card")
        if now.cards_left < was.cards_left:
            sentence = f"{who}, put {card} in your graveyard."
            bury = Job(_lying(was), "grave", "Card to the graveyard", sentence, is_old_card=True)
            return Jobs(player, (bury, _FLIP))
        if _went_under(step, player):
            sentence = f"{who}, slide {card} under your pile."
            under = Job(_lying(was), "bottom", "Card under your pile", sentence, is_old_card=True)
            return Jobs(player, (under, _FLIP))
        if was.tapped != now.tapped:
            return Jobs(player, (_turn(who, card, now),))
    return None


def after_undoing(step: Step) -> Jobs | None:
    for player in SEATS:
        now, undone = step.before.sides[player], step.after.sides[player]
        who, card = name(step.before, player), _called(now, "your old card")
        if now.cards_left > undone.cards_left:
            sentence = f"{who}, bring {card} back from the graveyard."
            back = Job("grave", _lying(now), "Old card comes back", _with_hurt(sentence, now))
            return Jobs(player, (_unflip(who), back) if undone.cards_left else (back,))
        if _went_under(step, player):
            sentence = f"{who}, bring {card} back from under your pile."
            back = Job("bottom", _lying(now), "Old card comes back", _with_hurt(sentence, now))
            return Jobs(player, (_unflip(who), back))
        if now.tapped != undone.tapped:
            return Jobs(player, (_turn(who, _called(now, "your card"), now),))
    return None


def _unflip(who: str) -> Job:
    sentence = f"{who}, put the new card back on your pile, face down."
    return Job("upright", "pile", "New card on your pile", sentence, is_old_card=True)


def _turn(who: str, card: str, now: Side) -> Job:
    if now.tapped:
        return Job("upright", "sideways", "", f"{who}, turn {card} sideways.")
    return Job("sideways", "upright", "", f"{who}, turn {card} upright again.")


def _with_hurt(sentence: str, side: Side) -> str:
    return f"{sentence} Lay that card sideways." if side.tapped else sentence


def _went_under(step: Step, player: int) -> bool:
    return isinstance(step.move, moves.Retreat | moves.Swap) and player == step.before.turn


def _lying(side: Side) -> Place:
    return "sideways" if side.tapped else "upright"


def _called(side: Side, unknown: str) -> str:
    return side.active.card.name if side.active.card and side.active.card.name else unknown
