"""Playing against a robot, with the app's die loaded."""

from companion.games import play
from companion.rules.d20.moves import Roll

UNDO = {"do": "undo"}
TWO = {"do": "set_kind", "player": 0, "kind": "two"}


def seat_robot(parent, strength=2, seat=1):
    response = parent.submit(f"/seats/{seat}/person", {"person": f"robot-{strength}"})
    assert response.headers["location"] == "/"


def robot_game(parent, offer="quick", strength=2, seat=1):
    seat_robot(parent, strength, seat)
    return parent.start(offer)


def load_the_die(monkeypatch, *values):
    """A roll that an Undo has kept comes first, as ever."""
    waiting = iter(values)
    monkeypatch.setattr(play, "throw", lambda can: Roll(next(waiting)) if can[1:] else can[0])
