"""What a player must do with the real cards, at the start, after a tap or after an Undo."""

from typing import Literal, NamedTuple

from companion.d20 import sayings
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import Words, ngettext, phrase
from companion.rules.core import SEATS
from companion.rules.d20 import pace
from companion.rules.d20.settings import Settings
from companion.rules.d20.state import Side, State

Place = Literal["pile", "bottom", "grave"]


class Instruction(NamedTuple):
    """What one player does now. The table draws it on either side of their card."""

    sentence: str
    line: Words = ""
    goes_to: Place | None = None  # the card that was in play
    comes_from: Place | None = None  # the card that is in play now
    turn: Literal["sideways", "upright"] | None = None
    shuffle: bool = False
    cards: int | None = None  # how many to play with, where that is not simply all of them


Instructions = tuple[Instruction | None, ...]  # by seat


def at_the_start(game: Game) -> Instructions:
    """Return how to get the piles ready."""
    settings: Settings = game.history.settings
    cards, leaving = max(player.deck_size for player in settings.players), head_starts(settings)
    has_spare_cards = any(len(player.deck) > cards for player in settings.players)
    ready = vary(game, sayings.COUNT_OUT if has_spare_cards else sayings.GET_READY, cards=cards)
    return tuple(
        Instruction(
            " ".join((ready, *leaving.values())),
            comes_from="pile",
            shuffle=True,
            cards=player.deck_size if has_spare_cards or leaving else None,
        )
        if seat != game.robot_seat
        else None
        for seat, player in enumerate(settings.players)
    )


def head_starts(settings: Settings) -> dict[int, str]:
    """Word the cards to leave out, by the seat of their player. It may be empty."""
    sizes = [player.deck_size for player in settings.players]
    return {
        seat: ngettext(
            "{name}, leave out one card, and play with {size}.",
            "{name}, leave out {count} cards, and play with {size}.",
            cards,
            name=player.name,
            size=sizes[seat],
        )
        for seat, player in enumerate(settings.players)
        if (cards := pace.left_out(seat, sizes))
    }


def between(game: Game, before: State, *, is_undo: bool = False) -> Instructions:
    """Return how to get the real cards from an earlier table to the present one."""
    change = _put_back if is_undo else _move_on
    return tuple(
        None if seat == game.robot_seat else change(game, seat, before.sides[seat])
        for seat in SEATS
    )


def _move_on(game: Game, seat: int, was: Side) -> Instruction | None:
    now: Side = game.state.sides[seat]
    who = game.players[seat].name
    if now.cards_left < was.cards_left:
        sentence = vary(game, sayings.BURY, len(now.graveyard) + 2 * seat, who=who)
        return Instruction(sentence, phrase("Knocked out! Flip a new card."), "grave", "pile")
    if now.active.place != was.active.place:
        sentence = vary(game, sayings.PUT_UNDER, game.state.turns_played, who=who)
        return Instruction(sentence, phrase("Under your pile, and flip."), "bottom", "pile")
    return _turn(game, seat, was)


def _put_back(game: Game, seat: int, undone: Side) -> Instruction | None:
    now: Side = game.state.sides[seat]
    was_buried = now.cards_left > undone.cards_left
    if not was_buried and now.active.place == undone.active.place:
        return _turn(game, seat, undone)
    # One Undo can take back both a retreat and the robot's knockout of the next card.
    is_in_graveyard = was_buried and undone.graveyard[-1].fighter.place == now.active.place
    steps = {
        sayings.UNFLIP: bool(undone.cards_left),
        sayings.BACK_ON_THE_PILE: was_buried and not is_in_graveyard,
        sayings.BACK_FROM_THE_GRAVEYARD: is_in_graveyard,
        sayings.BACK_FROM_UNDER: not is_in_graveyard,
        sayings.TURN_SIDEWAYS: now.tapped,
    }
    who = game.players[seat].name
    said = (vary(game, each, game.version, who=who) for each, is_due in steps.items() if is_due)
    return Instruction(
        " ".join(said),
        goes_to="pile" if undone.cards_left else None,
        comes_from="grave" if is_in_graveyard else "bottom",
    )


def _turn(game: Game, seat: int, was: Side) -> Instruction | None:
    now: Side = game.state.sides[seat]
    if now.tapped == was.tapped:
        return None
    who, times = game.players[seat].name, len(now.graveyard) + now.retreats + 2 * seat
    if now.tapped:
        sentence = vary(game, sayings.TURN_SIDEWAYS, times, who=who)
        return Instruction(sentence, phrase("Ouch! Turn your card."), turn="sideways")
    sentence = vary(game, sayings.TURN_UPRIGHT, game.state.turns_played, who=who)
    return Instruction(sentence, phrase("Stand your card up."), turn="upright")
