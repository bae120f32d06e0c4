"""The album's creatures: twelve families of five. templates/album/drawings.html draws them."""

from typing import NamedTuple

from companion.language import Phrase, phrase, pphrase
from companion.web.art import COLOURS

# A creature's place here decides which game hatches it, so moving one changes every album.
_FAMILIES = {
    "octopus": (
        pphrase("creature", "Inky"),
        pphrase("creature", "Olly"),
        pphrase("creature", "Wiggle"),
        pphrase("creature", "Noodle"),
        pphrase("creature", "Squish"),
    ),
    "fish": (
        pphrase("creature", "Finn"),
        pphrase("creature", "Bubbles"),
        pphrase("creature", "Splash"),
        pphrase("creature", "Guppy"),
        pphrase("creature", "Flip"),
    ),
    "bat": (
        pphrase("creature", "Flap"),
        pphrase("creature", "Echo"),
        pphrase("creature", "Midnight"),
        pphrase("creature", "Swoop"),
        pphrase("creature", "Velvet"),
    ),
    "cactus": (
        pphrase("creature", "Prickle"),
        pphrase("creature", "Spike"),
        pphrase("creature", "Dusty"),
        pphrase("creature", "Tickle"),
        pphrase("creature", "Poncho"),
    ),
    "crab": (
        pphrase("creature", "Pinch"),
        pphrase("creature", "Sandy"),
        pphrase("creature", "Snip"),
        pphrase("creature", "Clacker"),
        pphrase("creature", "Pebble"),
    ),
    "dinosaur": (
        pphrase("creature", "Stomp"),
        pphrase("creature", "Stretch"),
        pphrase("creature", "Munch"),
        pphrase("creature", "Rex"),
        pphrase("creature", "Boulder"),
    ),
    "butterfly": (
        pphrase("creature", "Flutter"),
        pphrase("creature", "Twinkle"),
        pphrase("creature", "Breezy"),
        pphrase("creature", "Dotty"),
        pphrase("creature", "Ribbon"),
    ),
    "ice cream": (
        pphrase("creature", "Scoop"),
        pphrase("creature", "Sprinkle"),
        pphrase("creature", "Waffle"),
        pphrase("creature", "Fudge"),
        pphrase("creature", "Chilly"),
    ),
    "snail": (
        pphrase("creature", "Dawdle"),
        pphrase("creature", "Swirl"),
        pphrase("creature", "Zoom"),
        pphrase("creature", "Curly"),
        pphrase("creature", "Doodle"),
    ),
    "flower": (
        pphrase("creature", "Petal"),
        pphrase("creature", "Daisy"),
        pphrase("creature", "Sunny"),
        pphrase("creature", "Poppy"),
        pphrase("creature", "Clover"),
    ),
    "teapot": (
        pphrase("creature", "Toot"),
        pphrase("creature", "Biscuit"),
        pphrase("creature", "Whistle"),
        pphrase("creature", "Crumpet"),
        pphrase("creature", "Cosy"),
    ),
    "cloud": (
        pphrase("creature", "Drizzle"),
        pphrase("creature", "Puff"),
        pphrase("creature", "Rumble"),
        pphrase("creature", "Fluffy"),
        pphrase("creature", "Puddle"),
    ),
}
_INTRODUCTIONS = {
    "octopus": phrase("{name} the octopus!"),
    "fish": phrase("{name} the fish!"),
    "bat": phrase("{name} the bat!"),
    "cactus": phrase("{name} the cactus!"),
    "crab": phrase("{name} the crab!"),
    "dinosaur": phrase("{name} the dinosaur!"),
    "butterfly": phrase("{name} the butterfly!"),
    "ice cream": phrase("{name} the ice cream!"),
    "snail": phrase("{name} the snail!"),
    "flower": phrase("{name} the flower!"),
    "teapot": phrase("{name} the teapot!"),
    "cloud": phrase("{name} the cloud!"),
}
_HATS = (4, 7, 2, 5, 0)  # tops in templates/web/art.svg
_EYES = 3


class Creature(NamedTuple):
    """One of the album's creatures. Two of a family share neither colour nor hat."""

    name: Phrase
    family: str
    colour: str
    hat: int
    eyes: int

    @property
    def introduction(self) -> str:
        """Its name and what it is, as in "Inky the octopus!"."""
        return _INTRODUCTIONS[self.family].format(name=self.name)


CREATURES = tuple(
    Creature(
        name,
        family,
        COLOURS[(3 * row + column) % len(COLOURS)],
        _HATS[(2 * row + column) % len(_HATS)],
        (row + column) % _EYES,
    )
    for row, (family, names) in enumerate(_FAMILIES.items())
    for column, name in enumerate(names)
)
