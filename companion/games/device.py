"""What one device has chosen. A cookie holds it, so that the first paint is already right."""

from flask import Response, current_app, request

from companion.games.presenter import presenter_of
from companion.games.replay import Game
from companion.rules.core import other

_COOKIE = "companion-device"
_SWITCH = ("on", "off")
CHOICES = {  # the default first
    "sit": ("auto", "flat", "each", "wide"),
    "near": ("0", "1"),
    "ends": ("usual", "switched"),  # usually the parent has the end with the menu
    "questions": ("asked", "parent"),
    "die": ("app", "real"),
    "sound": _SWITCH,
    "voice": _SWITCH,
    "buzz": _SWITCH,
    "awake": _SWITCH,
}


def chosen(game: Game | None = None, change: str = "") -> dict[str, str]:
    """Return this device's choices, after a change such as "sit:each|near:1".

    Nobody sits opposite a child who plays the robot, so then every device is upright.
    """
    choices = _own(game, change)
    if game and game.robot_seat is not None:
        sit = "wide" if choices["sit"] == "wide" else "each"
        choices |= {"sit": sit, "near": str(other(game.robot_seat)), "only": ""}
    return choices


def _own(game: Game | None, change: str) -> dict[str, str]:
    changed = _pairs(change)
    wanted = _pairs(request.cookies.get(_COOKIE, "")) | changed
    choices = {
        name: wanted[name] if wanted.get(name) in values else values[0]
        for name, values in CHOICES.items()
    }
    # A side is taken for one game and its rematches. In any other, the device plays both.
    claims_side = game and changed.get("sit") == "each"
    choices["series"] = game.series if game and claims_side else wanted.get("series", "")[:8]
    has_side = game and choices["sit"] == "each" and choices["series"] == game.series
    choices["only"] = choices["near"] if has_side else ""
    if game and choices["sit"] != "each":
        parent = presenter_of(game).parents_seat(game)
        if "near" in changed:
            choices["ends"] = "usual" if choices["near"] == str(parent) else "switched"
        choices["near"] = str(parent if choices["ends"] == "usual" else other(parent))
    return choices


def remember(response: Response, game: Game, change: str) -> Response:
    """Put a device's choices into its cookie, after a change."""
    choices = _own(game, change)
    pairs = (f"{name}:{choices[name]}" for name in (*CHOICES, "series"))
    set_cookie(response, _COOKIE, "|".join(pairs))
    return response


def set_cookie(response: Response, name: str, value: str) -> None:
    """Have a device keep a value that is no secret."""
    response.set_cookie(
        name,
        value,
        max_age=current_app.permanent_session_lifetime,
        secure=current_app.config["SESSION_COOKIE_SECURE"],
        path=current_app.config["APPLICATION_ROOT"],
        httponly=True,
        samesite="Lax",
    )


def _pairs(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition(":") for pair in text.split("|"))}
