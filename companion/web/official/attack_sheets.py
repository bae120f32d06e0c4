"""The sheets for attacking: the card's own attacks, and the full form."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from companion.games import Game
from companion.rules.core import other
from companion.rules.official import limits, moves, queries, reactions
from companion.rules.official.attacks import Hit
from companion.rules.official.cards import PrintedAttack
from companion.rules.official.slots import ActiveSlot
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.rules.types import Type
from companion.web.official import sheet, suggestions
from companion.web.official.attack_form import AttackForm, is_summed
from companion.web.official.forms import ButtonsForm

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
        return is_number and not suggestions.must_be_asked(self.attack)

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
    attacks = dict(enumerate(card.attacks))
    attack = attacks.get(request.args.get("attack", -1, type=int), PrintedAttack())
    is_asked = attack in card.attacks and suggestions.must_be_asked(attack)
    damage = suggestions.told_before(game.history, card, attack) if is_asked else attack.points
    form = AttackForm(damage=damage, targets=[sheet.asked_for("target", defenders)], **source)
    form.fit(state, attacker)
    is_posted = form.is_submitted() and not source
    is_sound = form.is_filled_in() if is_posted else damage is not None
    move = form.attack(state, attacker, attack.name) if is_sound else None
    used = moves.Attack(0, attacker, name=attack.name)
    context: dict[str, Any] = {
        "attacker": attacker,
        "attack": attack,
        "amounts": suggestions.amounts(attack),
        "is_asked": is_asked,
        "summed": [slot for slot in defenders if is_summed(state, attacker, slot)],
        "doubt": next(reactions.doubts(state, attacker, defenders), None),
        "shortfall": queries.shortfall(state, attacker, attack),
        "hindrances": [*limits.on_attacking(state, attacker), *limits.on_using_again(state, used)],
        "hits": queries.preview(state, move) if move else None,
    }
    if "preview" in request.form or not is_posted:
        return sheet.draw("attack", game, player, form, **context)
    return sheet.answer("attack", game, player, form, move, **context)


def _choices(state: State) -> dict[str, Any]:
    actives, defenders = state.sides[state.turn].actives, state.sides[other(state.turn)].actives
    doubts = (each for slot in actives for each in reactions.doubts(state, slot, defenders))
    return {
        "options": {slot: _options(state, slot) for slot in actives},
        "stopped": {slot: list(limits.on_attacking(state, slot)) for slot in actives},
        "doubt": next(doubts, None),
    }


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
    move = moves.Attack(attack.points, slot, (target,), attack.name)
    return Aim(target, queries.preview(state, move), as_json(move))
