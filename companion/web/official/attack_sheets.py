"""The sheets for attacking: the card's own attacks, and the full form."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from companion.rules.core import other
from companion.rules.official import limits, moves, queries
from companion.rules.official.attacks import Hit
from companion.rules.official.cards import PrintedAttack
from companion.rules.official.slots import ActiveSlot
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.rules.types import Type
from companion.web.official import sheet
from companion.web.official.attack_form import AttackForm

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

    @property
    def has_set_damage(self) -> bool:
        """Not so for 20× or 30+, whose text decides."""
        return str(self.attack.damage or 0).isdigit()

    @property
    def is_plain(self) -> bool:
        """With no text to follow, the printed damage is all that there is to enter."""
        return not self.attack.effect and str(self.attack.damage).isdigit()


@blueprint.route("/attacks", methods=sheet.METHODS)
def printed(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)
    state: State = game.state
    actives = state.sides[player].actives
    options = {slot: _options(state, slot) for slot in actives}
    stopped = {slot: list(limits.on_attacking(state, slot)) for slot in actives}
    return sheet.answer("attacks", game, player, options=options, stopped=stopped)


@blueprint.route("/attack", methods=sheet.METHODS)
def full(game_id: str, player: int) -> Response:
    game = sheet.in_turn(game_id, player)
    state: State = game.state
    attacker = sheet.asked_for("attacker", state.sides[player].actives)
    attacks = dict(enumerate(state.pokemon(player, attacker).card.attacks))
    attack = attacks.get(request.args.get("attack", -1, type=int), PrintedAttack())
    target = sheet.asked_for("target", state.sides[other(player)].actives)
    form = AttackForm(damage=attack.points, targets=[target])
    form.fit(state, attacker)
    is_sound = not form.is_submitted() or form.is_filled_in()
    move = form.attack(state, attacker, attack.name) if is_sound else None
    context: dict[str, Any] = {
        "attacker": attacker,
        "attack": attack,
        "shortfall": queries.shortfall(state, attacker, attack),
        "hindrances": list(limits.on_attacking(state, attacker)),
        "hits": queries.preview(state, move) if move else None,
    }
    if "preview" in request.form or not form.is_submitted():
        return sheet.draw("attack", game, player, form, **context)
    return sheet.answer("attack", game, player, form, move, **context)


def _options(state: State, slot: ActiveSlot) -> list[Option]:
    defenders = state.sides[other(state.turn)].actives
    return [
        Option(
            attack,
            queries.shortfall(state, slot, attack),
            [_aim(state, slot, attack, target) for target in defenders],
        )
        for attack in state.pokemon(state.turn, slot).card.attacks
    ]


def _aim(state: State, slot: ActiveSlot, attack: PrintedAttack, target: ActiveSlot) -> Aim:
    move = moves.Attack(attack.points, slot, (target,), attack.name)
    return Aim(target, queries.preview(state, move), as_json(move))
