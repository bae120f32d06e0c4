"""An attack with everything that a card's text can add to it."""

from typing import Any

from wtforms import BooleanField, Form, FormField, SelectChoice, SelectField, ValidationError

from companion.official import attack_text
from companion.official.forms import DiscardField, SeveralField, TypedForm
from companion.official.symbols import CONDITION_SYMBOLS, target_name
from companion.rules.core import MAX_POINTS, SEATS, other
from companion.rules.official import attacks, moves, queries
from companion.rules.official.cards import PrintedAttack
from companion.rules.official.damage import Rule
from companion.rules.official.editions import ActiveSlot
from companion.rules.official.pokemon import POISON_DAMAGE
from companion.rules.official.state import State
from companion.web.fields import ChoiceField, NumberField

POISONS = (POISON_DAMAGE, 2 * POISON_DAMAGE, 3 * POISON_DAMAGE)
SWITCHES: dict[Rule, str] = {  # the field of the move, and of the form, that leaves a step out
    "Weakness": "ignore_weakness",
    "Resistance": "ignore_resistance",
    "Darkness": "ignore_darkness",
    "Metal": "ignore_metal",
}
_ONCE = [SelectChoice(*each) for each in attacks.ONCE_NAMES.items()]


def _points(label: str) -> NumberField:
    return NumberField(label, low=0, high=MAX_POINTS, optional=True)


def is_summed(state: State, attacker: ActiveSlot, defender: ActiveSlot) -> bool:
    """Whether the app knows enough of the two cards to apply Weakness itself."""
    card = state.pokemon(other(state.turn), defender).card
    is_known = card.types or card.weakness or card.resistance or card.weakness_unknown
    return bool(state.pokemon(state.turn, attacker).card.types and is_known)


def switches(state: State, attacker: ActiveSlot, attack: PrintedAttack) -> dict[str, Any]:
    """The switches that this attack's form shows, each on where its text leaves that step out.

    There is one for each step that could be in the sum. One that leaves out Weakness or
    Resistance shows against any defender, since the players look for what the card prints.
    """
    everyone = tuple(state.sides[other(state.turn)].in_play)
    hits = queries.preview(state, moves.Attack(attack_text.COUNTER, attacker, everyone))
    left_out = attack_text.read(attack).left_out
    shown = {step.rule for hit in hits for step in hit.working.steps}
    shown |= left_out & {"Weakness", "Resistance"}
    return {field: rule in left_out for rule, field in SWITCHES.items() if rule in shown}


class BenchForm(Form):
    bench1 = _points("Damage")
    bench2 = _points("Damage")
    bench3 = _points("Damage")
    bench4 = _points("Damage")
    bench5 = _points("Damage")


class AttackForm(TypedForm):
    damage = NumberField("Damage on the card", low=0, high=MAX_POINTS, optional=True)
    targets = SeveralField("At one defender, or both")
    inflicts = SeveralField("The defender is now")
    poison = ChoiceField(
        "Poison each turn", [(each, str(each)) for each in POISONS], int, default=POISON_DAMAGE
    )
    recoil = _points("Hurts itself")
    heal = _points("Heals itself")
    self_inflicts = SeveralField("The attacker is now")
    discard = DiscardField("Energy that it discards")
    ignore_weakness = BooleanField("Leave out Weakness")
    ignore_resistance = BooleanField("Leave out Resistance")
    ignore_darkness = BooleanField("Leave out Darkness Energy")
    ignore_metal = BooleanField("Leave out Metal Energy")
    once = SelectField(
        "Once a game",
        choices=[SelectChoice("", "An ordinary attack"), *_ONCE],
        default="",
    )
    active1 = _points("Damage")  # these two, for a defender whose Weakness the app cannot apply
    active2 = _points("Damage")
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
            SelectChoice(condition, condition.capitalize())
            for condition in CONDITION_SYMBOLS
            if state.edition.has_burn or condition != "burned"
        ]
        self.discard.offer(state.pokemon(state.turn, attacker).energy)

    def validate_damage(self, field: NumberField) -> None:
        """It may stay empty where all of the damage goes to the Bench."""
        is_on_the_bench = any(box.data for player in SEATS for box in self.bench(player))
        if field.data is None and not (is_on_the_bench or field.errors):
            raise ValidationError(f"Type a number from 0 to {MAX_POINTS}.")

    def validate_targets(self, field: SeveralField) -> None:
        if not field.data:
            field.errors = [*field.errors, "Pick a Pokémon to attack."]

    def bench(self, player: int) -> Form:
        form: Form = (self.near, self.far)[player].form
        return form

    def attack(self, state: State, attacker: ActiveSlot, name: str) -> moves.Attack:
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
