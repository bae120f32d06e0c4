"""The album's creatures: twelve families of five. templates/album/drawings.html draws them."""

from typing import NamedTuple

from companion.web.art import COLOURS

# A creature's place here decides which game hatches it, so moving one changes every album.
_FAMILIES = {
    "octopus": ("Inky", "Olly", "Wiggle", "Noodle", "Squish"),
    "fish": ("Finn", "Bubbles", "Splash", "Guppy", "Flip"),
    "bat": ("Flap", "Echo", "Midnight", "Swoop", "Velvet"),
    "cactus": ("Prickle", "Spike", "Dusty", "Tickle", "Poncho"),
    "crab": ("Pinch", "Sandy", "Snip", "Clacker", "Pebble"),
    "dinosaur": ("Stomp", "Stretch", "Munch", "Rex", "Boulder"),
    "butterfly": ("Flutter", "Twinkle", "Breezy", "Dotty", "Ribbon"),
    "ice cream": ("Scoop", "Sprinkle", "Waffle", "Fudge", "Chilly"),
    "snail": ("Dawdle", "Swirl", "Zoom", "Curly", "Doodle"),
    "flower": ("Petal", "Daisy", "Sunny", "Poppy", "Clover"),
    "teapot": ("Toot", "Biscuit", "Whistle", "Crumpet", "Cosy"),
    "cloud": ("Drizzle", "Puff", "Rumble", "Fluffy", "Puddle"),
}
_HATS = (4, 7, 2, 5, 0)  # tops in templates/web/art.svg
_EYES = 3


class Creature(NamedTuple):
    """One of the album's creatures. Two of a family share neither colour nor hat."""

    name: str
    family: str
    colour: str
    hat: int
    eyes: int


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
