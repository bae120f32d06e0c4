"""Playing a move: the new table and what happened, or a refusal."""

from typing import assert_never

from msgspec.structs import replace

from companion.language import Phrase, phrase
from companion.rules.core import IllegalMove, other, with_one
from companion.rules.d20 import moves, piles
from companion.rules.d20.bands import FACES
from companion.rules.d20.events import Struck
from companion.rules.d20.house_rules import Verdict, judge
from companion.rules.d20.settings import Settings
from companion.rules.d20.state import Side, State

Played = tuple[State, tuple[Struck, ...]]


def start(settings: Settings) -> State:
    first, second = (
        replace(piles.deal(player), most_retreats=settings.retreat_limit)
        for player in settings.players
    )
    return State(settings, (first, second), turn=settings.first)


def play(state: State, move: moves.AnyMove) -> Played:
    if state.over:
        raise IllegalMove(phrase("The game is over."))
    return _play(state, move)


def _play(state: State, move: moves.AnyMove) -> Played:
    match move:
        case moves.Roll():
            return _roll(state, move.value)
        case moves.Answer():
            return _answer(state, move)
        case moves.Retreat():
            return _retreat(state, move), ()
        case moves.Swap():
            return _swap(state, move), ()
        case (
            moves.Identify()
            | moves.Pick()
            | moves.SetNumber()
            | moves.SetTapped()
            | moves.SetKind()
        ):
            return _judge(_with_side(state, move.player, _learn(state, move)))
        case moves.LimitRetreats():
            return _limit_retreats(state, move.each), ()
        case moves.KnockOut():
            return _knock_out_by_hand(state, move.player), ()
        case moves.Pass():
            return _end_turn(state), ()
        case moves.Finish():
            return replace(state, over=True, open_roll=None), ()
        case _:
            assert_never(move)


def can_retreat(state: State) -> bool:
    return not state.over and _why_no_retreat(state) is None


def can_swap(state: State) -> bool:
    return not state.over and _why_no_swap(state) is None


def _roll(state: State, value: int) -> Played:
    if value not in FACES:
        raise IllegalMove(phrase("A D20 only has the numbers 1 to 20."))
    if state.question:
        raise IllegalMove(phrase("Answer the question about the last roll first."))
    return _judge(replace(state, open_roll=value, swap_earned=False))


def _answer(state: State, answer: moves.Answer) -> Played:
    match state.question, answer.kind, answer.enough, answer.weak:
        case "kind", kind, None, None if kind:
            return play(state, moves.SetKind(state.turn, kind))
        case "enough", None, bool(enough), None:
            return _judge(state, enough)
        case "weak", None, None, bool(weak):
            rival = state.attacker.active
            card = state.defender.active.told_weak_to(rival, weak, by_type=answer.by_type)
            return _judge(
                _with_side(state, other(state.turn), replace(state.defender, active=card))
            )
        case "number", *_:
            raise IllegalMove(
                phrase("Damage adds up in this game, so the app needs the printed numbers.")
            )
    raise IllegalMove(
        phrase("That is not the question.") if state.question else phrase("Nothing has been asked.")
    )


def _judge(state: State, enough: bool | None = None) -> Played:
    """Settle the open roll, unless that takes an answer which the players have yet to give."""
    if (roll := state.open_roll) is None or (clash := state.clash) is None:
        return state, ()
    attacker, defender = state.attacker, state.defender
    if clash.points == 0 and not attacker.active.card:
        enough = False  # for a named card, stored games hold an answer here
    if isinstance(verdict := judge(state.settings, clash, enough), str):
        return state, ()
    struck = Struck(
        player=state.turn,
        roll=roll,
        kind=state.rolls_as,
        hit=clash.hit,
        effect=verdict.effect,
        attack=None if clash.hit in ("miss", "killshot") else attacker.active.attack_for(clash.hit),
        target=defender.active.card,
        target_was_tapped=defender.tapped,
        target_hp=defender.hp_left,
        points=verdict.points,
        is_doubled=verdict.is_doubled,
    )
    return _end_turn(_carry_out(state, struck, verdict)), (struck,)


def _carry_out(state: State, struck: Struck, verdict: Verdict) -> State:
    attacker, defender, target = state.attacker, state.defender, other(state.turn)
    match verdict.effect:
        case "nothing":
            return state
        case "tapped":
            return _with_side(state, target, replace(defender, tapped=True, damage=verdict.damage))
        case "shielded":
            saved = replace(piles.heal(defender), shields=defender.shields - 1)
            return _with_side(state, target, saved)
        case "knocked_out":
            victor = replace(attacker.active, knockouts=attacker.active.knockouts + 1)
            killshots = attacker.killshots + (struck.hit == "killshot")
            attacker = replace(attacker, active=victor, killshots=killshots)
            return _knock_out(_with_side(state, state.turn, attacker), target, struck.roll)


def _knock_out(state: State, player: int, roll: int | None) -> State:
    owner = state.settings.players[player]
    side = piles.bury(state.sides[player], owner, state.turns_played + 1, roll)
    return replace(_with_side(state, player, side), over=side.cards_left == 0)


def _knock_out_by_hand(state: State, player: int) -> State:
    """A roll that was waiting for an answer is spent, since one of its two cards is gone."""
    spent = state.open_roll is not None
    state = _knock_out(state, player, None)
    return _end_turn(state) if spent else state


def _why_no_change(state: State) -> Phrase | None:
    if state.question:
        return phrase("You have rolled already. Answer the question first.")
    return None if state.attacker.pile else phrase("Your last card must stay and fight.")


def _why_no_retreat(state: State) -> Phrase | None:
    if not state.attacker.tapped:
        return phrase("Only a hurt card, which lies sideways, can retreat.")
    if state.retreats_left == 0:
        return phrase("You have no retreats left.")
    return _why_no_change(state)


def _why_no_swap(state: State) -> Phrase | None:
    if not state.swap_earned:
        return phrase("You can only swap once, right after the other player retreats.")
    return _why_no_change(state)


def _retreat(state: State, move: moves.Retreat) -> State:
    if reason := _why_no_retreat(state):
        raise IllegalMove(reason)
    side = _put_under(state, move)
    state = _with_side(state, state.turn, replace(side, retreats=side.retreats + 1))
    return replace(_end_turn(state), swap_earned=True)


def _limit_retreats(state: State, each: int) -> State:
    first, second = (
        side
        if side.retreats_left is not None and side.retreats_left < each
        else replace(side, most_retreats=side.retreats + each)
        for side in state.sides
    )
    return replace(state, sides=(first, second))


def _swap(state: State, move: moves.Swap) -> State:
    if reason := _why_no_swap(state):
        raise IllegalMove(reason)
    return replace(_with_side(state, state.turn, _put_under(state, move)), swap_earned=False)


def _put_under(state: State, move: moves.Retreat | moves.Swap) -> Side:
    player = state.settings.players[state.turn]
    return piles.put_under(state.attacker, player, stays_unnamed=move.stays_unnamed)


def _learn(state: State, move: moves.Fact) -> Side:
    """A player's side, after being told something about its card in play."""
    side, player = state.sides[move.player], state.settings.players[move.player]
    if isinstance(move, moves.SetTapped):
        return replace(side, tapped=True) if move.tapped else piles.heal(side)
    if isinstance(move, moves.SetKind):
        was_asked = side.active.kind is None and not side.may_pick
        told = replace(side.active, kind=move.kind, told_kind=move.kind, is_overruled=not was_asked)
        return replace(side, active=told)
    if isinstance(move, moves.SetNumber):
        if move.of == "hp" and move.value == 0:
            raise IllegalMove(phrase("Every card has more than 0 HP."))
        return replace(side, active=replace(side.active, **{move.of: move.value}))
    if isinstance(move, moves.Identify):
        place = piles.place_in_deck(side, player, move.card)
        return piles.name_active(side, move.card, place, move.keep)
    if move.index is None:
        return replace(side, active=replace(side.active, pick_skipped=True))
    if move.index not in piles.candidates(side):
        raise IllegalMove(phrase("That card is not among the ones still face down."))
    return piles.name_active(side, player.deck[move.index], move.index, move.keep)


def _end_turn(state: State) -> State:
    return replace(
        state,
        turn=other(state.turn),
        turns_played=state.turns_played + 1,
        open_roll=None,
        swap_earned=False,
    )


def _with_side(state: State, player: int, side: Side) -> State:
    return replace(state, sides=with_one(state.sides, player, side))
