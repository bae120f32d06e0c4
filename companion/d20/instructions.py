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


class Instruction(NamedTuple):
    """One picture: a card on its way from one place to another."""

    start: Place
    end: Place
    caption: str
    sentence: str
    is_old_card: bool = False  # the card that was in play before the move or the Undo


class Instructions(NamedTuple):
    """All that one player must do now, in order."""

    player: int
    steps: tuple[Instruction, ...]


_FLIP = Instruction("pile", "upright", "Flip a new card", "Then flip a new card.")


def at_the_start(state: State) -> Instructions:
    """Return how to get the piles ready."""
    players = state.settings.players
    cards = max(player.deck_size for player in players)
    shuffle = Instruction("shuffled", "pile", "Both: shuffle", "Both of you, shuffle your cards.")
    if any(len(player.deck) > cards for player in players):
        sentence = f"Both of you, shuffle your cards, and count out {cards}."
        shuffle = Instruction("shuffled", "pile", f"Both: shuffle, take {cards}", sentence)
    flip = Instruction("pile", "upright", "Flip the top card", "Then flip your top card.")
    for seat, instruction in head_starts(state.settings).items():
        return Instructions(seat, (shuffle, instruction, flip))
    return Instructions(state.turn, (shuffle, flip))


def head_starts(settings: Settings) -> dict[int, Instruction]:
    """Return the instruction to leave cards out, by the seat of its player. It may be empty."""
    sizes = [player.deck_size for player in settings.players]
    return {
        seat: Instruction(
            "pile",
            "aside",
            f"Leave out {cards}",
            f"{player.name}, leave out {counted(cards, 'card')}, and play with {sizes[seat]}.",
        )
        for seat, player in enumerate(settings.players)
        if (cards := pace.left_out(seat, sizes))
    }


def after(step: Step) -> Instructions | None:
    """Return what to do after a move, if anything. A move changes one player's cards at most."""
    for player in SEATS:
        was, now = as_judged(step).sides[player], step.after.sides[player]
        who, card = name(step.before, player), _called(was, "your card")
        if now.cards_left < was.cards_left:
            sentence = f"{who}, put {card} in your graveyard."
            bury = Instruction(
                _lying(was), "grave", "Card to the graveyard", sentence, is_old_card=True
            )
            return Instructions(player, (bury, _FLIP))
        if _went_under(step, player):
            sentence = f"{who}, slide {card} under your pile."
            under = Instruction(
                _lying(was), "bottom", "Card under your pile", sentence, is_old_card=True
            )
            return Instructions(player, (under, _FLIP))
        if was.tapped != now.tapped:
            return Instructions(player, (_turn(who, card, now),))
    return None


def after_undoing(step: Step) -> Instructions | None:
    """Return how to put the cards back after an Undo, if they had moved."""
    for player in SEATS:
        now, undone = step.before.sides[player], step.after.sides[player]
        who, card = name(step.before, player), _called(now, "your old card")
        if now.cards_left > undone.cards_left:
            sentence = f"{who}, bring {card} back from the graveyard."
            back = Instruction(
                "grave", _lying(now), "Old card comes back", _with_hurt(sentence, now)
            )
            return Instructions(player, (_unflip(who), back) if undone.cards_left else (back,))
        if _went_under(step, player):
            sentence = f"{who}, bring {card} back from under your pile."
            back = Instruction(
                "bottom", _lying(now), "Old card comes back", _with_hurt(sentence, now)
            )
            return Instructions(player, (_unflip(who), back))
        if now.tapped != undone.tapped:
            return Instructions(player, (_turn(who, _called(now, "your card"), now),))
    return None


def _unflip(who: str) -> Instruction:
    sentence = f"{who}, put the new card back on your pile, face down."
    return Instruction("upright", "pile", "New card on your pile", sentence, is_old_card=True)


def _turn(who: str, card: str, now: Side) -> Instruction:
    if now.tapped:
        return Instruction("upright", "sideways", "", f"{who}, turn {card} sideways.")
    return Instruction("sideways", "upright", "", f"{who}, turn {card} upright again.")


def _with_hurt(sentence: str, side: Side) -> str:
    return f"{sentence} Lay that card sideways." if side.tapped else sentence


def _went_under(step: Step, player: int) -> bool:
    return isinstance(step.move, moves.Retreat | moves.Swap) and player == step.before.turn


def _lying(side: Side) -> Place:
    return "sideways" if side.tapped else "upright"


def _called(side: Side, unknown: str) -> str:
    return side.active.card.name if side.active.card and side.active.card.name else unknown
