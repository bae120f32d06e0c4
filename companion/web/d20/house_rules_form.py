"""The switches of the house rules. Every screen that tells of a switch reads it from here."""

from typing import NamedTuple

from wtforms import BooleanField, Form

from companion.rules.d20.house_rules import MAX_RETREAT_LIMIT, HouseRules
from companion.web.fields import NumberField


class Switch(NamedTuple):
    label: str
    picture: str  # in templates/d20/rule_pictures.html, or the id of a drawing in art.svg
    sentence: str  # for a child


SWITCHES = {  # by their names in HouseRules
    "damage_adds_up": Switch(
        "Damage adds up",
        "hp-bar",
        "Every hit takes HP away. A card with no HP left is knocked out.",
    ),
    "weakness": Switch(
        "Weakness",
        "weakness",
        "An attack counts double on a card that is weak to your card’s sign.",
    ),
}


class HouseRulesForm(Form):
    """A mix-in, with a field for each switch."""

    retreat_limit = NumberField("Retreats each", low=0, high=MAX_RETREAT_LIMIT, optional=True)

    def rules(self) -> HouseRules:
        return HouseRules(**{name: self[name].data for name in HouseRules.__struct_fields__})


for _name, _switch in SWITCHES.items():
    setattr(HouseRulesForm, _name, BooleanField(_switch.label))


def switched_on(rules: HouseRules) -> dict[str, Switch]:
    return {name: switch for name, switch in SWITCHES.items() if getattr(rules, name)}
