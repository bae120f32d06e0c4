"""The three robots, as people whom a game can seat.

A robot is stored when it first plays, as someone who is not here. So nothing that lists, changes,
merges or ranks people finds it, and its name stays free.
"""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.db.things import ROBOTS
from companion.people.default_names import nickname
from companion.people.store import NEW, Pair, Person
from companion.rules.core import ROBOT_FACES
from companion.rules.d20.robot import STRENGTHS, Strength

_PERMANENT_IDS = {each.looks[1]: each.id for each in ROBOTS}


def every(db: Connection) -> list[Person]:
    """List the robots, the weakest first. One that has never played has no id yet."""
    robots = []
    for robot in ROBOTS:
        row = db.execute("SELECT id FROM players WHERE uid = ?", (robot.id,)).fetchone()
        row_id, name = row["id"] if row else NEW, nickname(*robot.looks)
        robots.append(Person(row_id, name, *robot.looks, default_name=robot.default_name))
    return robots


def with_face(db: Connection, face: str) -> Person | None:
    """Return the robot that has this face, or None."""
    if face not in ROBOT_FACES:
        return None
    return next(each for each in every(db) if each.emblem == face)


def stored(db: Connection, robot: Person) -> Person:
    """Return a robot with an id."""
    if robot.id != NEW:
        return robot
    cursor = db.execute(
        "INSERT INTO players (uid, name, default_name, colour, emblem) VALUES (?, ?, ?, ?, ?)",
        (_PERMANENT_IDS[robot.emblem], robot.name, robot.default_name, robot.colour, robot.emblem),
    )
    return replace(robot, id=cursor.lastrowid)


def seat_in(pair: Pair) -> int | None:
    """Return the robot's seat, or None if both are people."""
    return next((seat for seat, each in enumerate(pair) if each.is_robot), None)


def strength_of(robot: Person) -> Strength:
    """Return how hard a robot is to beat."""
    return STRENGTHS[robot.stars - 1]
