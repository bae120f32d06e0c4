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


def is_said(wordings, words, **blanks):
    """Gives the one of a thing's wordings that is among these words, if any."""
    return next((it for each in wordings if (it := each.format(**blanks)) in words), None)


def line(visitor, game):
    """The line between the cards, for whoever is asked."""
    return html.unescape(re.search(r"<span data-for[^>]*>([^<]*)", board(visitor, game))[1])


def says(visitor, game, wordings, **blanks):
    return bool(is_said(wordings, said(visitor, game), **blanks))


def asks(visitor, game, wordings, who):
    """Whether the voice ends on this question."""
    return said(visitor, game).endswith(tuple(each.format(who=who) for each in wordings))
