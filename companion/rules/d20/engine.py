"""Playing a move: the new table and what happened, or a refusal."""

from typing import assert_never

from msgspec.structs import replace

from companion.rules.core import IllegalMove, other, with_one
from companion.rules.d20 import moves, piles
from companion.rules.d20.bands import FACES, Hit
from companion.rules.d20.events import Effect, Struck
from companion.rules.d20.settings import Settings
from companion.rules.d20.state import Side, State

Played = tuple[State, tuple[Struck, ...]]


def start(settings: Settings) -> State:
    first, second = map(piles.deal, settings.players)
    return State(settings, (first, second), turn=settings.first)


def play(state: State, move: moves.AnyMove) -> Played:
    if state.over:
        raise IllegalMove("The game is over.")
    match move:
        case moves.Roll():
            return _roll(state, move.value)
        case moves.Answer():
            return _answer(state, move)
        case moves.Retreat():
            return _retreat(state), ()
        case moves.Swap():
            return _swap(state), ()
        case (
            moves.Identify()
            | moves.Pick()
            | moves.SetNumber()
            | moves.SetTapped()
            | moves.SetKind()
        ):
            return _judge(_with_side(state, move.player, _learn(state, move)))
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
        raise IllegalMove("A D20 only has the numbers 1 to 20.")
    if state.question:
        raise IllegalMove("Answer the question about the last roll first.")
    return _judge(replace(state, open_roll=value, swap_earned=False))


def _answer(state: State, answer: moves.Answer) -> Played:
    if state.question == "kind" and answer.kind and answer.enough is None:
        return play(state, moves.SetKind(state.turn, answer.kind))
    if state.question == "enough" and answer.enough is not None and not answer.kind:
        return _judge(state, answer.enough)
    raise IllegalMove("That is not the question." if state.question else "Nothing has been asked.")


def _judge(state: State, enough: bool | None = None) -> Played:
    """Settle the open roll, unless that takes an answer which the players have yet to give."""
    roll, hit = state.open_roll, state.open_hit
    if roll is None or hit is None or (effect := _effect(state, hit, enough)) is None:
        return state, ()
    attacker, defender = state.attacker, state.defender
    struck = Struck(
        player=state.turn,
        roll=roll,
        kind=attacker.active.kind,
        hit=hit,
        effect=effect,
        attack=None if hit in ("miss", "killshot") else state.open_attack,
        target=defender.active.card,
        target_was_tapped=defender.tapped,
        target_hp=defender.active.hit_points,
    )
    if effect == "tapped":
        state = _with_side(state, other(state.turn), replace(defender, tapped=True))
    elif effect == "knocked_out":
        victor = replace(attacker.active, knockouts=attacker.active.knockouts + 1)
        killshots = attacker.killshots + (hit == "killshot")
        state = _with_side(state, state.turn, replace(attacker, active=victor, killshots=killshots))
        state = _knock_out(state, other(state.turn), roll)
    return _end_turn(state), (struck,)


def _effect(state: State, hit: Hit, enough: bool | None) -> Effect | None:
    if hit == "miss":
        return "nothing"
    if hit == "killshot" or state.defender.tapped:
        return "knocked_out"
    attack, hp = state.open_attack, state.defender.active.hit_points
    if attack and hp:
        enough = attack.points >= hp
    elif attack and attack.points == 0 and not state.attacker.active.card:
        enough = False  # for a named card, stored games hold an answer here
    if enough is None:
        return None
    return "knocked_out" if enough else "tapped"


def _knock_out(state: State, player: int, roll: int | None) -> State:
    owner = state.settings.players[player]
    side = piles.bury(state.sides[player], owner, state.turns_played + 1, roll)
    return replace(_with_side(state, player, side), over=side.cards_left == 0)


def _knock_out_by_hand(state: State, player: int) -> State:
    """A roll that was waiting for an answer is spent, since one of its two cards is gone."""
    spent = state.open_roll is not None
    state = _knock_out(state, player, None)
    return _end_turn(state) if spent else state


def _why_no_change(state: State) -> str | None:
    if state.question:
        return "You have rolled already. Answer the question first."
    return None if state.attacker.pile else "Your last card must stay and fight."


def _why_no_retreat(state: State) -> str | None:
    if not state.attacker.tapped:
        return "Only a hurt card, which lies sideways, can retreat."
    if state.retreats_left == 0:
        return "You have no retreats left."
    return _why_no_change(state)


def _why_no_swap(state: State) -> str | None:
    if not state.swap_earned:
        return "You can only swap once, right after the other player retreats."
    return _why_no_change(state)


def _retreat(state: State) -> State:
    if reason := _why_no_retreat(state):
        raise IllegalMove(reason)
    side = piles.put_under(state.attacker, state.settings.players[state.turn])
    state = _with_side(state, state.turn, replace(side, retreats=side.retreats + 1))
    return replace(_end_turn(state), swap_earned=True)


def _swap(state: State) -> State:
    if reason := _why_no_swap(state):
        raise IllegalMove(reason)
    side = piles.put_under(state.attacker, state.settings.players[state.turn])
    return replace(_with_side(state, state.turn, side), swap_earned=False)


def _learn(state: State, move: moves.Fact) -> Side:
    """A player's side, after being told something about its card in play."""
    side, player = state.sides[move.player], state.settings.players[move.player]
    if isinstance(move, moves.SetTapped):
        return replace(side, tapped=move.tapped)
    if isinstance(move, moves.SetKind):
        return replace(side, active=replace(side.active, kind=move.kind))
    if isinstance(move, moves.SetNumber):
        if move.of == "hp" and move.value == 0:
            raise IllegalMove("Every card has more than 0 HP.")
        return replace(side, active=replace(side.active, **{move.of: move.value}))
    if isinstance(move, moves.Identify):
        return piles.name_active(side, move.card, piles.place_in_deck(side, player, move.card))
    if move.index is None:
        return replace(side, active=replace(side.active, pick_skipped=True))
    if move.index not in piles.candidates(side):
        raise IllegalMove("That card is not among the ones still face down.")
    return piles.name_active(side, player.deck[move.index], move.index)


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
