"""Photos of cards that the tests draw themselves: a card's layout and words, with no artwork.

photo([PIKACHU, PIKACHU._replace(turned=180), POTION], turned=90, format="PNG")
"""

import math
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 630, 880
_GAP = 70
_TABLE, _BORDER, _INK = "#6b5744", "#f2d24b", "#151515"
_FACES = {"Pokemon": "#f3e3c0", "Trainer": "#dcdfe3", "Energy": "#cfe0d0"}
# The font has no accents, which is how the models often read them anyway.
WORDING = {
    "en": ("HP", "Evolves from", "weakness", "resistance", "retreat"),
    "fr": ("PV", "Evolution de", "Faiblesse", "Resistance", "Retraite"),
    "de": ("KP", "Entwickelt sich aus", "Schwache", "Resistenz", "Ruckzug"),
    "es": ("PS", "Evoluciona de", "Debilidad", "Resistencia", "Retirada"),
    "it": ("PS", "Si evolve da", "debolezza", "resistenza", "ritirata"),
    "pt": ("PS", "Evolui de", "Fraqueza", "Resistencia", "Recuo"),
}


class Card(NamedTuple):
    name: str
    hp: int | None = None
    attacks: tuple[tuple[str, str], ...] = ()  # each one's name and damage
    number: str = ""
    evolves_from: str = ""
    category: str = "Pokemon"
    language: str = "en"
    turned: float = 0  # degrees anticlockwise


CHARIZARD = Card("Charizard", 120, (("Fire Spin", "100"),), "4/102", "Charmeleon")
CHARMANDER = Card("Charmander", 50, (("Scratch", "10"), ("Ember", "30")), "46/102")
LAPRAS = Card("Lapras", 110, (("Surf", "50"),), "GG05/GG70")
MEWTWO = Card("Mewtwo", 60, (("Psychic", "10+"), ("Barrier", "")), "10/102")
PIKACHU = Card("Pikachu", 40, (("Gnaw", "10"), ("Thunder Jolt", "30")), "58/102")
PIKACHU_EX = Card("Pikachu ex", 190, (("Bolt", "220"), ("Punch", "30")), "063/198")
RALTS = Card("Ralts", 70, (("Psyshot", "30"),), "084/198")
SQUIRTLE = Card("Squirtle", 40, (("Bubble", "10"), ("Withdraw", "")), "63/102")
POTION = Card("Potion", category="Trainer")
DARKNESS_ENERGY = Card("Darkness Energy", category="Energy")
# None of these three is read as sure.
DOUBTFUL_PIKACHU = Card("Pikachu")
FAKE_CHARIZARD = Card("Charizard", 9000, (("Mega Blast", "5000"),))
HOME_MADE = Card("Sockmonster", 150, (("Tickle Toes", "20"), ("Big Stink", "90")))


def photo(cards, turned=0, format="JPEG", columns=None, orientation=None):  # noqa: A002
    """The bytes of a photo of these cards on a table, turned anticlockwise by some degrees.

    An EXIF `orientation` is only written down: the pixels stay as they are.
    """
    picture = table(cards, columns).rotate(turned, Image.BICUBIC, expand=True, fillcolor=_TABLE)
    exif, file = Image.Exif(), BytesIO()
    if orientation:
        exif[ExifTags.Base.Orientation] = orientation
    picture.save(file, format, exif=exif.tobytes())
    return file.getvalue()


def table(cards, columns=None):
    """The cards in rows, each in the middle of an equal share of the picture."""
    drawn = [draw(card).rotate(card.turned, Image.BICUBIC, expand=True) for card in cards]
    columns = columns or math.ceil(math.sqrt(len(cards))) or 1
    rows = math.ceil(len(cards) / columns) or 1
    width = max((each.width for each in drawn), default=WIDTH) + 2 * _GAP
    height = max((each.height for each in drawn), default=HEIGHT) + 2 * _GAP
    picture = Image.new("RGB", (columns * width, rows * height), _TABLE)
    for place, each in enumerate(drawn):
        row, column = divmod(place, columns)
        left = column * width + (width - each.width) // 2
        picture.paste(each, (left, row * height + (height - each.height) // 2), each)
    return picture


def draw(card):
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 28, _BORDER)
    pen.rectangle((24, 24, WIDTH - 25, HEIGHT - 25), _FACES[card.category])
    pen.rectangle((54, 135, WIDTH - 55, 420), "#8fb8d8")

    def write(x, y, text, size, anchor="lm"):
        pen.text((x, y), text, _INK, ImageFont.load_default(size), anchor, stroke_width=size / 60)

    if card.category == "Pokemon":
        _write_pokemon(card, write)
    else:
        write(WIDTH - 36, 44, card.category.upper(), 36, "rm")
        write(46, 96, card.name, 42)
    write(50, 836, card.number, 18)
    return picture


def _write_pokemon(card, write):
    hp, evolves_from, *bottom_row = WORDING[card.language]
    write(110, 64, card.name, 42)
    if card.hp:
        write(WIDTH - 56, 64, f"{hp} {card.hp}", 38, "rm")
    if card.evolves_from:
        write(110, 114, f"{evolves_from} {card.evolves_from}", 17)
    for place, (name, damage) in enumerate(card.attacks):
        write(190, 520 + 125 * place, name, 34)
        write(WIDTH - 46, 520 + 125 * place, damage, 36, "rm")
        write(
            50, 562 + 125 * place, "Flip a coin. If heads, your opponent shuffles their deck.", 20
        )
    for place, word in enumerate(bottom_row):
        write(50 + 190 * place, 770, word, 18)
