"""The sheets for attacking: the card's own attacks, and the form for all that a text can add."""

from typing import Any, NamedTuple

from flask import Response, request
from wtforms import BooleanField, Form, FormField, SelectChoice, ValidationError

from companion.games.replay import Game
from companion.language import Phrase, _, phrase
from companion.official import attack_text, sheet, suggestions
from companion.official.sheet import ButtonsForm, DiscardField, SeveralField, TypedForm
from companion.official.symbols import CONDITION_NAMES, CONDITION_SYMBOLS, ONCE_NAMES, target_name
from companion.rules.core import MAX_POINTS, SEATS, other
from companion.rules.official import attacks, limits, moves, queries
from companion.rules.official.attacks import Hit
from companion.rules.official.cards import CardAttack
from companion.rules.official.damage import Rule
from companion.rules.official.editions import ActiveSlot
from companion.rules.official.pokemon import POISON_DAMAGE
from companion.rules.official.reactions import Doubt
from companion.rules.official.state import State
from companion.rules.text import as_json
from companion.rules.types import Type
from companion.web.fields import ChoiceField, MenuField, NumberField, choice

blueprint = sheet.make_blueprint("official_attack")
_SWITCHES: dict[Rule, str] = {  # the field of the move, and of the form, that leaves a step out
    "weakness": "ignore_weakness",
    "resistance": "ignore_resistance",
    "darkness": "ignore_darkness",
    "metal": "ignore_metal",
}
_ONCE = [("", phrase("An ordinary attack")), *ONCE_NAMES.items()]


class Aim(NamedTuple):
    """A printed attack at one defender."""

    target: ActiveSlot
    hits: tuple[Hit, ...]
    move: str


class Option(NamedTuple):
    """One of a card's attacks, as the sheet offers it."""

    attack: CardAttack
    shortfall: tuple[Type, ...]
    aims: list[Aim]
    hindrances: tuple[Phrase, ...] = ()

    @property
    def has_set_damage(self) -> bool:
        """Say whether it does its printed number, unlike 20×, 30+ or one that its text decides."""
        is_number = str(self.attack.damage or 0).isdigit()
        is_for_the_bench = not self.attack.points and attack_text.read(self.attack).hurts_bench
        return is_number and not is_for_the_bench and not suggestions.must_be_asked(self.attack)

    @property
    def is_plain(self) -> bool:
        """Say whether one tap can play it: it has a printed number, and no text to follow."""
        return not self.attack.effect and str(self.attack.damage).isdigit()


def _points(label: Phrase) -> NumberField:
    return NumberField(label, low=0, high=MAX_POINTS, optional=True)


class BenchForm(Form):
    """The damage to each place on one player's Bench."""

    bench1 = _points(phrase("Damage"))
    bench2 = _points(phrase("Damage"))
    bench3 = _points(phrase("Damage"))
    bench4 = _points(phrase("Damage"))
    bench5 = _points(phrase("Damage"))


class AttackForm(TypedForm):
    """An attack with everything that a card's text can add to it."""

    damage = NumberField(phrase("Damage on the card"), low=0, high=MAX_POINTS, optional=True)
    targets = SeveralField(phrase("At one defender, or both"))
    inflicts = SeveralField(phrase("The defender is now"))
    poison = ChoiceField(
        phrase("Poison each turn"),
        [(each, str(each)) for each in sheet.POISONS],
        int,
        default=POISON_DAMAGE,
    )
    recoil = _points(phrase("Hurts itself"))
    heal = _points(phrase("Heals itself"))
    self_inflicts = SeveralField(phrase("The attacker is now"))
    discard = DiscardField(phrase("Energy that it discards"))
    ignore_weakness = BooleanField(phrase("Leave out Weakness"))
    ignore_resistance = BooleanField(phrase("Leave out Resistance"))
    ignore_darkness = BooleanField(phrase("Leave out Darkness Energy"))
    ignore_metal = BooleanField(phrase("Leave out Metal Energy"))
    once = MenuField(
        phrase("Once a game"),
        choices=[choice(*each) for each in _ONCE],
        default="",
    )
    active1 = _points(
        phrase("Damage")
    )  # these two, for a defender whose Weakness the app cannot apply
    active2 = _points(phrase("Damage"))
    near = FormField(BenchForm)
    far = FormField(BenchForm)

    def fit(self, state: State, attacker: ActiveSlot) -> None:
        """Offer what is on this table."""
        defender = other(state.turn)
        self.targets.choices = [
            SelectChoice(slot, target_name(state.sides[defender], slot))
            for slot in state.sides[defender].actives
        ]
        self.inflicts.choices = self.self_inflicts.choices = [
            choice(condition, CONDITION_NAMES[condition])
            for condition in CONDITION_SYMBOLS
            if state.edition.has_burn or condition != "burned"
        ]
        self.discard.offer(state.pokemon(state.turn, attacker).energy)

    def validate_damage(self, field: NumberField) -> None:
        """Ask for a number, unless all of the damage goes to the Bench."""
        is_on_the_bench = any(box.data for player in SEATS for box in self.bench(player))
        if field.data is None and not (is_on_the_bench or field.errors):
            raise ValidationError(_("Type a number from {low} to {high}.", low=0, high=MAX_POINTS))

    def validate_targets(self, field: SeveralField) -> None:
        if not field.data:
            field.errors = [*field.errors, _("Pick a Pokémon to attack.")]

    def bench(self, player: int) -> Form:
        """Return the fields for this player's Bench."""
        form: Form = (self.near, self.far)[player].form
        return form

    def attack(self, state: State, attacker: ActiveSlot, name: str) -> moves.Attack:
        """Return the move that the form describes."""
        splash = (
            moves.BenchDamage(player, slot, damage)
            for player in SEATS
            for slot in state.sides[player].benched
            if (damage := self.bench(player)[slot].data)
        )
        worked_out = (
            moves.TargetDamage(slot, self[slot].data)
            for slot in state.sides[other(state.turn)].actives
            if slot in (self.targets.data or ()) and self[slot].data is not None
        )
        return moves.Attack(
            damage=self.damage.data or 0,
            attacker=attacker,
            targets=tuple(self.targets.data or ()),
            name=name,
            inflicts=tuple(self.inflicts.data or ()),
            self_inflicts=tuple(self.self_inflicts.data or ()),
            poison=self.poison.data,
            recoil=self.recoil.data or 0,
            bench=tuple(splash),
            heal=self.heal.data or 0,
            discard=self.discard.cards,
            ignore_weakness=self.ignore_weakness.data,
            ignore_resistance=self.ignore_resistance.data,
            ignore_darkness=self.ignore_darkness.data,
            ignore_metal=self.ignore_metal.data,
            once=self.once.data or None,
            worked_out=tuple(worked_out),
        )


@blueprint.route("/attacks", methods=sheet.METHODS)
def printed(game_id: str, player: int) -> Response:
    """Offer the attacks that the Active cards print."""
    game = sheet.in_turn(game_id, player)

    def redraw(told: Game) -> Response:
        form = ButtonsForm(formdata=None)
        return sheet.draw("attacks", told, player, form, **_choices(told.state))

    if answered := sheet.answer_in_place(game, redraw):
        return answered
    return sheet.answer("attacks", game, player, **_choices(game.state))


@blueprint.route("/attack", methods=sheet.METHODS)
def full(game_id: str, player: int) -> Response:
    """Ask for an attack's damage and effects."""
    game = sheet.in_turn(game_id, player)
    return sheet.answer_in_place(game, lambda told: _form(told, formdata=None)) or _form(game)


def _form(game: Game, **source: Any) -> Response:
    """Show the form, or play it. With `formdata=None` it is drawn afresh, whatever was posted."""
    state: State = game.state
    player = state.turn
    attacker = sheet.asked_for("attacker", state.sides[player].actives)
    card, defenders = state.pokemon(player, attacker).card, state.sides[other(player)].actives
    number = request.args.get("attack", -1, type=int)
    attack = card.attacks[number] if 0 <= number < len(card.attacks) else CardAttack()
    is_asked = attack in card.attacks and suggestions.must_be_asked(attack)
    damage = suggestions.told_before(game.history, card, attack) if is_asked else attack.points
    targets, left_out = [sheet.asked_for("target", defenders)], _switches(state, attacker, attack)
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
        "summed": [slot for slot in defenders if _is_summed(state, attacker, slot)],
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


def _doubt(state: State, slot: ActiveSlot, attack: CardAttack) -> Doubt | None:
    """The first thing to ask about a Weakness, if that could change what this attack does."""
    may_hurt = attack.points or suggestions.must_be_asked(attack)
    defenders = state.sides[other(state.turn)].actives
    damage = attack_text.COUNTER if may_hurt else 0
    move = moves.Attack(damage, slot, defenders, **_switches(state, slot, attack))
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


def _aim(state: State, slot: ActiveSlot, attack: CardAttack, target: ActiveSlot) -> Aim:
    move = moves.Attack(
        attack.points, slot, (target,), attack.name, **_switches(state, slot, attack)
    )
    return Aim(target, queries.preview(state, move), as_json(move))


def _is_summed(state: State, attacker: ActiveSlot, defender: ActiveSlot) -> bool:
    """Whether the app knows enough of the two cards to apply Weakness itself."""
    card = state.pokemon(other(state.turn), defender).card
    is_known = card.types or card.weakness or card.resistance or card.weakness_unknown
    return bool(state.pokemon(state.turn, attacker).card.types and is_known)


def _switches(state: State, attacker: ActiveSlot, attack: CardAttack) -> dict[str, Any]:
    """The switches that this attack's form shows, each on where its text leaves that step out.

    There is one for each step that could be in the sum. One that leaves out Weakness or
    Resistance shows against any defender, since the players look for what the card prints.
    """
    everyone = tuple(state.sides[other(state.turn)].in_play)
    hits = queries.preview(state, moves.Attack(attack_text.COUNTER, attacker, everyone))
    left_out = attack_text.read(attack).left_out
    shown = {step.rule for hit in hits for step in hit.working.steps}
    shown |= left_out & {"weakness", "resistance"}
    return {field: rule in left_out for rule, field in _SWITCHES.items() if rule in shown}
