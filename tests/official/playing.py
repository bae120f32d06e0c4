"""Official games as records, and their screens as a reader without JavaScript finds them."""

import json
from html.parser import HTMLParser
from typing import NamedTuple

from companion.rules.official.editions import EDITIONS
from tests.visitor import FETCH

PLAIN = {"name": "Chansey", "hp": 120}
SQUIRTLE = {
    "name": "Squirtle",
    "hp": 40,
    "types": ["Water"],
    "retreat": 1,
    "stage": "basic",
    "attacks": [
        {"name": "Splash", "damage": "20", "cost": ["Water"]},
        {"name": "Fizz", "damage": "10×", "effect": "Flip 2 coins, and count the heads."},
    ],
}
WARTORTLE = {"name": "Wartortle", "hp": 70, "stage": "stage1", "evolves_from": "Squirtle"}
VULPIX = {"name": "Vulpix", "hp": 50, "types": ["Fire"], "weakness": ["Water"]}

START, PASS = {"do": "start"}, {"do": "end_turn"}


def record(*moves, mia=(SQUIRTLE, PLAIN), dad=(VULPIX, PLAIN), edition="2003", deck=(), **more):
    """Each player's cards fill the Active places and then the Bench. None leaves a gap."""
    placed = [
        {"do": "place", "player": player, "slot": slot, "card": card}
        for player, cards in enumerate((mia, dad))
        for slot, card in zip(EDITIONS[edition].slots, cards, strict=False)
        if card
    ]
    players = [{"name": "Mia", "deck": deck}, {"name": "Dad"}]
    head = {"game": "official", "edition": edition, "players": players}
    head["format"] = EDITIONS[edition].since_format
    return head | {"moves": [*placed, *moves]} | more


def given(player, *conditions, slot="active1"):
    return [
        {"do": "set_condition", "player": player, "slot": slot, "condition": condition}
        for condition in conditions
    ]


def charged(player, *energies, slot="active1"):
    return [
        {"do": "add_energy", "player": player, "slot": slot, "energy": energy}
        for energy in energies
    ]


class Button(NamedTuple):
    action: str | None  # None for the table's own form
    value: str

    @property
    def move(self):
        return {"do": "throw"} if self.value == "throw" else json.loads(self.value)


class Screen(HTMLParser):
    """The sheets that a board or a sheet links to, and the moves that its buttons make."""

    def __init__(self, response):
        super().__init__()
        self.links, self.buttons, self._action = [], [], None
        self.feed(response.json().get("sheet") or response.json()["board"])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._action = attrs["action"]
        elif tag == "a" and "data-sheet" in attrs:
            self.links.append(attrs["href"])
        elif tag == "button" and attrs.get("name") == "move":
            self.buttons.append(Button(self._action, attrs["value"]))

    def button(self, **fields):
        return next(each for each in self.buttons if fields.items() <= each.move.items())


class Table:
    """One game, and a visitor who plays it."""

    def __init__(self, visitor, path):
        self.visitor, self.path = visitor, path

    def address(self, sheet):
        return sheet if sheet.startswith("/") else f"{self.path}/{sheet}".rstrip("/")

    def open(self, sheet=""):
        return self.visitor.get(self.address(sheet), headers=FETCH)

    def post(self, sheet, **fields):
        fields = {"version": self.version} | fields
        return self.visitor.submit(self.address(sheet), fields, headers=FETCH)

    def press(self, button):
        return self.post(button.action or "", move=button.value)

    def tap(self, sheet, **fields):
        """Open a sheet, and press the button whose move has these fields."""
        return self.press(Screen(self.open(sheet)).button(**fields))

    @property
    def version(self):
        return self.visitor.version(self.path)

    @property
    def last_move(self):
        return self.visitor.record(self.path)["moves"][-1]


def lost_by_mia(parent, rounds):
    """She has no card to draw. Each number of rounds makes a different game."""
    no_cards = {"do": "set_deck", "player": 0, "count": 0}
    return parent.load(record(START, *[PASS, PASS] * rounds, no_cards, PASS, PASS))
