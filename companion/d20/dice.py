"""The dice roller. Its script rolls on the phone; without one, the server does."""

import secrets

from flask import Blueprint, render_template, request

from companion.games import device
from companion.rules.d20.bands import BANDS, FACES, Kind, hit_for

blueprint = Blueprint("dice", __name__)

_ROLLS_SHOWN = 7


@blueprint.get("/dice")
def show() -> str:
    return page("d20/dice.html")


def page(template: str, **context: object) -> str:
    """Draw the roller, or a page that extends it."""
    kind: Kind = next((each for each in BANDS if each == request.args.get("kind")), "two")
    faces = {str(face): face for face in FACES}
    rolls = [faces[text] for text in request.args.getlist("last") if text in faces]
    if "roll" in request.args:
        rolls.insert(0, secrets.choice(FACES))
    return render_template(
        template,
        kind=kind,
        rolls=[(roll, hit_for(kind, roll)) for roll in rolls[:_ROLLS_SHOWN]],
        rolls_shown=_ROLLS_SHOWN,
        coin=secrets.choice(("heads", "tails")) if "flip" in request.args else None,
        device=device.chosen(),
        **context,
    )
