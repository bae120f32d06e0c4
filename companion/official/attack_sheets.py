"""The sheets for attacking: the card's own attacks, and the full form."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from companion.games.replay import Game
from companion.official import attack_text, sheet, suggestions
from companion.official.attack_form import AttackForm, is_summed, switches
from companion.official.forms import ButtonsForm
from companion.rules.core import other
from companion.rules.official import attacks, limits, moves, queries
from companion.rules.official.attacks import Hit
from companion.rules.official.cards import PrintedAttack
from companion.rules.official.editions import ActiveSlot
from companion.rules.official.reactions import Doubt
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.rules.types import Type

blueprint = Blueprint("attack", __name__, url_prefix=sheet.PREFIX)


class Aim(NamedTuple):
    """A printed attack at one defender."""

    target: ActiveSlot
    hits: tuple[Hit, ...]
    move: str


class Option(NamedTuple):
    attack: PrintedAttack
    shortfall: tuple[Type, ...]
    aims: list[Aim]
    hindrances: tuple[str, ...] = ()

    @property
    def has_set_damage(self) -> bool:
        """Not so for 20× or 30+, or for an attack whose text decides."""
        is_number = str(self.attack.damage or 0).isdigit()
        is_for_the_bench = not self.attack.points and attack_text.read(self.attack).hurts_bench
        return is_number and not is_for_the_bench and not suggestions.must_be_asked(self.attack)

    @property
    def is_plain(self) -> bool:
        """With no text to follow, the printed damage is all that there is to enter."""
        return not self.attack.effect and str(self.attack.damage).isdigit()


@blueprint.route("/attacks", methods=sheet.METHODS)
def printed(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)

    def redraw(told: Game) -> Response:
        form = ButtonsForm(formdata=None)
        return sheet.draw("attacks", told, player, form, **_choices(told.state))

    return sheet.answer_in_place(game, redraw) or sheet.answer(
        "attacks", game, player, **_choices(game.state)
    )


@blueprint.route("/attack", methods=sheet.METHODS)
def full(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)
    return sheet.answer_in_place(game, lambda told: _form(told, formdata=None)) or _form(game)


def _form(game: Game, **source: Any) -> Response:
    state: State = game.state
    player = state.turn
    attacker = sheet.asked_for("attacker", state.sides[player].actives)
    card, defenders = state.pokemon(player, attacker).card, state.sides[other(player)].actives
    attack = dict(enumerate(card.attacks)).get(
        request.args.get("attack", -1, type=int), PrintedAttack()
    )
    is_asked = attack in card.attacks and suggestions.must_be_asked(attack)
    damage = suggestions.told_before(game.history, card, attack) if is_asked else attack.points
    targets, left_out = [sheet.asked_for("target", defenders)], switches(state, attacker, attack)
    form = AttackForm(damage=damage, targets=targets, **left_out, **source)
    form.fit(state, attacker)
    is_posted = form.is_submitted() and not source
    is_sound = form.is_filled_in() if is_posted else damage is not None
    move = form.attack(state, attacker, attack.name) if is_sound else None
    used = moves.Attack(0, attacker, name=attack.name)
    doubt = _doubt(state, attacker, attack)
    if move and is_posted and "preview" not in request.form:  # the form may have been changed
        doubt = next(attacks.doubts(state, move), None)
    context: dict[str, Any] = {
        "attacker": attacker,
        "attack": attack,
        "amounts": suggestions.amounts(attack),
        "is_asked": is_asked,
        "summed": [slot for slot in defenders if is_summed(state, attacker, slot)],
        "reading": attack_text.read(attack),
        "switches": [form[field] for field in left_out],
        "doubt": doubt,
        "shortfall": queries.shortfall(state, attacker, attack),
        "hindrances": [*limits.on_attacking(state, attacker), *limits.on_using_again(state, used)],
        "hits": queries.preview(state, move) if move else None,
    }
    if "preview" in request.form or not is_posted:
        return sheet.draw("attack", game, player, form, **context)
    return sheet.answer("attack", game, player, form, move, **context)


def _choices(state: State) -> dict[str, Any]:
    actives = state.sides[state.turn].actives
    doubts = (
        _doubt(state, slot, attack)
        for slot in actives
        for attack in state.pokemon(state.turn, slot).card.attacks
    )
    return {
        "options": {slot: _options(state, slot) for slot in actives},
        "stopped": {slot: list(limits.on_attacking(state, slot)) for slot in actives},
        "doubt": next(filter(None, doubts), None),
    }


def _doubt(state: State, slot: ActiveSlot, attack: PrintedAttack) -> Doubt | None:
    """The first thing to ask about a Weakness, if that could change what this attack does."""
    may_hurt = attack.points or suggestions.must_be_asked(attack)
    defenders = state.sides[other(state.turn)].actives
    damage = attack_text.COUNTER if may_hurt else 0
    move = moves.Attack(damage, slot, defenders, **switches(state, slot, attack))
    return next(attacks.doubts(state, move), None)


def _options(state: State, slot: ActiveSlot) -> list[Option]:
    defenders = state.sides[other(state.turn)].actives
    return [
        Option(
            attack,
            queries.shortfall(state, slot, attack),
            [_aim(state, slot, attack, target) for target in defenders],
            tuple(limits.on_using_again(state, moves.Attack(0, slot, name=attack.name))),
        )
        for attack in state.pokemon(state.turn, slot).card.attacks
    ]


def _aim(state: State, slot: ActiveSlot, attack: PrintedAttack, target: ActiveSlot) -> Aim:
    move = moves.Attack(
        attack.points, slot, (target,), attack.name, **switches(state, slot, attack)
    )
    return Aim(target, queries.preview(state, move), as_json(move))
