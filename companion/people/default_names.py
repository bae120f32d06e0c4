"""The names that the app gives: Red and Blue, nicknames such as "Red Fox", and the robots'.

Each is stored as a name like any other, beside a note of which it is. They are worded afresh when
the household changes its language. A name that somebody typed has no such note, and never changes.
"""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.db.things import DefaultName, PortablePerson
from companion.language import ENGLISH, Phrase, phrase, pphrase, speaking, spoken
from companion.people import store
from companion.rules.core import MAX_PLAYER_NAME, ROBOT_FACES, Colour, Face
from companion.rules.text import numbered, numbered_like

STAND_INS = {DefaultName.RED: pphrase("a name", "Red"), DefaultName.BLUE: pphrase("a name", "Blue")}
_ROBOTS: dict[Face, Phrase] = dict(
    zip(
        ROBOT_FACES,
        (phrase("Little Robot"), phrase("Big Robot"), phrase("Giant Robot")),
        strict=True,
    )
)
# Each is whole, since a colour must agree with its animal.
_NICKNAMES: dict[Face, dict[Colour, Phrase]] = {
    "fire": {
        "red": phrase("Red Fox"),
        "blue": phrase("Blue Fox"),
        "green": phrase("Green Fox"),
        "purple": phrase("Purple Fox"),
        "orange": phrase("Orange Fox"),
        "pink": phrase("Pink Fox"),
    },
    "water": {
        "red": phrase("Red Bear"),
        "blue": phrase("Blue Bear"),
        "green": phrase("Green Bear"),
        "purple": phrase("Purple Bear"),
        "orange": phrase("Orange Bear"),
        "pink": phrase("Pink Bear"),
    },
    "bolt": {
        "red": phrase("Red Rabbit"),
        "blue": phrase("Blue Rabbit"),
        "green": phrase("Green Rabbit"),
        "purple": phrase("Purple Rabbit"),
        "orange": phrase("Orange Rabbit"),
        "pink": phrase("Pink Rabbit"),
    },
    "leaf": {
        "red": phrase("Red Frog"),
        "blue": phrase("Blue Frog"),
        "green": phrase("Green Frog"),
        "purple": phrase("Purple Frog"),
        "orange": phrase("Orange Frog"),
        "pink": phrase("Pink Frog"),
    },
    "star": {
        "red": phrase("Red Lion"),
        "blue": phrase("Blue Lion"),
        "green": phrase("Green Lion"),
        "purple": phrase("Purple Lion"),
        "orange": phrase("Orange Lion"),
        "pink": phrase("Pink Lion"),
    },
    "moon": {
        "red": phrase("Red Owl"),
        "blue": phrase("Blue Owl"),
        "green": phrase("Green Owl"),
        "purple": phrase("Purple Owl"),
        "orange": phrase("Orange Owl"),
        "pink": phrase("Pink Owl"),
    },
    "dragon": {
        "red": phrase("Red Dragon"),
        "blue": phrase("Blue Dragon"),
        "green": phrase("Green Dragon"),
        "purple": phrase("Purple Dragon"),
        "orange": phrase("Orange Dragon"),
        "pink": phrase("Pink Dragon"),
    },
    "cat": {
        "red": phrase("Red Cat"),
        "blue": phrase("Blue Cat"),
        "green": phrase("Green Cat"),
        "purple": phrase("Purple Cat"),
        "orange": phrase("Orange Cat"),
        "pink": phrase("Pink Cat"),
    },
}


def nickname(colour: Colour, face: Face) -> str:
    """Return a colour and a face as a name, such as "Red Fox"."""
    return str(_ROBOTS.get(face) or _NICKNAMES[face][colour])


def first_free(db: Connection, name: str) -> str:
    """Return a name, with a number if somebody has it already."""
    return next(each for each in numbered(name, MAX_PLAYER_NAME) if not store.named(db, each))


def follow_language(db: Connection) -> None:
    """Put every name that the app gave into the language that is being spoken."""
    for person, is_here in store.release_default_names(db):
        name = _worded(person.default_name, person.colour, person.emblem)
        store.rename(db, person.id, first_free(db, name) if is_here else name, is_here=is_here)


def translated(person: PortablePerson) -> PortablePerson:
    """Return someone from a backup as the spoken language calls them. A number stays."""
    if not person.default_name:
        return person
    name = _worded(person.default_name, *person.looks)
    return replace(person, name=numbered_like(person.name, name, MAX_PLAYER_NAME))


def recognised(person: PortablePerson) -> PortablePerson:
    """Return someone from a record, which has no notes, as `translated` would.

    Their name counts as the app's if it is that in the spoken language or in English.
    """
    for language in (spoken.get(), ENGLISH):
        with speaking(language):
            given = {str(name): default for default, name in STAND_INS.items()}
            own = numbered_like(person.name, nickname(*person.looks), MAX_PLAYER_NAME)
        if default := (given | {own: DefaultName.NICKNAME}).get(person.name):
            return translated(replace(person, default_name=default))
    return person


def _worded(default: DefaultName, colour: Colour, face: Face) -> str:
    return str(STAND_INS.get(default) or nickname(colour, face))
