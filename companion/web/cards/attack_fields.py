"""One attack of a card that is typed in, in either game."""

from wtforms import Form, ValidationError

from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.text import printed_number
from companion.web.fields import TextField, read_number


class AttackForm(Form):
    title = TextField("Attack", longest=MAX_CARD_NAME)
    damage = TextField("Damage", longest=MAX_CARD_NAME, render_kw={"inputmode": "numeric"})

    def validate_damage(self, field: TextField) -> None:
        if field.data and field.data != "?":
            number = read_number(field.data)
            if number is None or number > MAX_POINTS:
                raise ValidationError("Type the number on the card, such as 30 or 30+.")


def as_form_data(name: str, damage: str | int | None) -> dict[str, str]:
    """With the printed damage where the form would accept it, and otherwise what it counts as."""
    printed = str(damage or "")
    points = printed_number(printed)
    is_accepted = printed == "?" or read_number(printed) == points or (name and not printed)
    return {"title": name, "damage": printed if is_accepted else str(points)}
