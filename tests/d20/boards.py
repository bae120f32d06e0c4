"""Reading a D20 board, and tapping its buttons as they were drawn."""

import html
import re

from tests.visitor import FETCH

_BUTTON = re.compile(r"""<button[^>]*?name="(\w+)"\s+value=(["'])(.*?)\2(.*?)</button>""", re.S)


def board(visitor, game):
    return visitor.get(game, headers=FETCH).json()["board"]


def at_rest(visitor, game):
    """The board without the scene that the script acts out."""
    return re.sub(r"<template.*</template>", "", board(visitor, game), flags=re.S)


def said(visitor, game):
    return html.unescape(re.search(r'data-say="([^"]*)', board(visitor, game))[1])


def press(visitor, game, words):
    """Tap the first button that holds these words. With the app's die, that one comes first."""
    buttons = _BUTTON.findall(board(visitor, game))
    name, value = next((name, value) for name, _, value, rest in buttons if words in rest)
    return visitor.submit(game, {name: value, "version": visitor.version(game)}, headers=FETCH)
