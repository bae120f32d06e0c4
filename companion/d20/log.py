"""A D20 game's moves, as lines of its log."""

from typing import assert_never, cast

from companion.d20.wording import HITS, KINDS, CardSentence, as_judged, card_name, name, working
from companion.language import _, ngettext, phrase
from companion.rules.core import other
from companion.rules.d20 import moves
from companion.rules.d20.events import Struck
from companion.rules.d20.state import State
from companion.rules.history import Step

_RETREATED = CardSentence(
    phrase("{name}’s {card} retreated under the pile."),
    phrase("{name}’s card retreated under the pile."),
)
_SWAPPED = CardSentence(
    phrase("{name}’s {card} went under the pile, in a swap."),
    phrase("{name}’s card went under the pile, in a swap."),
)
_HAS_HP = CardSentence(phrase("{name}’s {card} has {hp} HP."), phrase("{name}’s card has {hp} HP."))
_HAS_ATTACK = CardSentence(
    phrase("{name}’s {card} has an attack of {points}."),
    phrase("{name}’s card has an attack of {points}."),
)
_WEAK = CardSentence(
    phrase("{name}’s {card} is weak to this attack."),
    phrase("{name}’s card is weak to this attack."),
)
_NOT_WEAK = CardSentence(
    phrase("{name}’s {card} is not weak to this attack."),
    phrase("{name}’s card is not weak to this attack."),
)
_SIDEWAYS = CardSentence(
    phrase("{name}’s {card} was turned sideways."), phrase("{name}’s card was turned sideways.")
)
_UPRIGHT = CardSentence(
    phrase("{name}’s {card} was turned upright."), phrase("{name}’s card was turned upright.")
)
_COUNTS_AS = CardSentence(
    phrase("{name}’s {card} counts as: {kind}."), phrase("{name}’s card counts as: {kind}.")
)
_BURIED = CardSentence(
    phrase("{name}’s {card} went to the graveyard."), phrase("{name}’s card went to the graveyard.")
)
_FATES = {
    "tapped": CardSentence(phrase("{name}’s {card} was hurt."), phrase("{name}’s card was hurt.")),
    "shielded": CardSentence(
        phrase("{name}’s {card} was saved by a shield."),
        phrase("{name}’s card was saved by a shield."),
    ),
    "knocked_out": CardSentence(
        phrase("{name}’s {card} was knocked out."), phrase("{name}’s card was knocked out.")
    ),
}


def tell(step: Step) -> str:
    """Word a move and its outcome as a line of the log."""
    lines = [_deed(cast(moves.AnyMove, step.move), step.before)]
    lines += (_outcome(struck, as_judged(step)) for struck in step.events)
    return " ".join(lines)


def _of_card(sentence: CardSentence, state: State, player: int, **blanks: object) -> str:
    return sentence.about(card_name(state, player), name=name(state, player), **blanks)


def _deed(move: moves.AnyMove, before: State) -> str:
    match move:
        case moves.Roll():
            return _("{who} rolled {roll}.", who=name(before, before.turn), roll=move.value)
        case moves.Answer():
            return _answered(move, before)
        case moves.Retreat():
            return _of_card(_RETREATED, before, before.turn)
        case moves.Swap():
            return _of_card(_SWAPPED, before, before.turn)
        case moves.SetNumber():
            sentence = _HAS_HP if move.of == "hp" else _HAS_ATTACK
            return _of_card(sentence, before, move.player, hp=move.value, points=move.value)
        case moves.Identify() | moves.Pick():
            return _revealed(move, before)
        case moves.LimitRetreats():
            return ngettext(
                "From here on, each player has at most {count} retreat.",
                "From here on, each player has at most {count} retreats.",
                move.each,
            )
        case moves.Finish():
            return _("The game was finished early.")
        case _:
            return _correction(move, before)


def _answered(move: moves.Answer, before: State) -> str:
    who = name(before, before.turn)
    if move.kind:
        return _("{name}’s card: {kind}.", name=who, kind=KINDS[move.kind].name)
    if move.weak is not None:
        return _of_card(_WEAK if move.weak else _NOT_WEAK, before, other(before.turn))
    if move.enough:
        return _("{name}’s attack is big enough.", name=who)
    return _("{name}’s attack is smaller than the HP.", name=who)


def _revealed(move: moves.Identify | moves.Pick, before: State) -> str:
    player = before.settings.players[move.player]
    if isinstance(move, moves.Identify):
        card = move.card
    elif move.index is None:
        return _("{name}’s card is left unnamed.", name=player.name)
    else:
        card = player.deck[move.index]
    if card.name:
        return _("{name}’s card is {card}.", name=player.name, card=card.name)
    return _("{name}’s card is one with {hp} HP.", name=player.name, hp=card.hp)


def _correction(move: moves.Correction, before: State) -> str:
    match move:
        case moves.SetTapped():
            return _of_card(_SIDEWAYS if move.tapped else _UPRIGHT, before, move.player)
        case moves.SetKind():
            return _of_card(_COUNTS_AS, before, move.player, kind=KINDS[move.kind].name)
        case moves.KnockOut():
            return _of_card(_BURIED, before, move.player)
        case moves.Pass():
            return _("The turn passed to {name}.", name=name(before, other(before.turn)))
        case _:
            assert_never(move)


def _outcome(struck: Struck, before: State) -> str:
    parts = [str(HITS[struck.hit].shout)]
    if sum_ := working(struck):
        parts.append(f"{sum_}.")
    if struck.effect != "nothing":
        parts.append(_of_card(_FATES[struck.effect], before, other(struck.player)))
    return " ".join(parts)
