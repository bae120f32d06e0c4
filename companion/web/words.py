"""Pieces that many sentences need: lists of names, lengths of time, dates and the types."""

import time
from collections.abc import Sequence

from markupsafe import Markup

from companion.language import Words, _, pgettext
from companion.rules.types import TYPE_NAMES


def type_name(pokemon_type: str) -> Words:
    """Name a Pokémon type as the language's cards do."""
    return TYPE_NAMES.get(pokemon_type, pokemon_type)


def named(name: object) -> Markup:
    """Mark a name for a sentence's blank, so that it keeps its own direction of writing."""
    return Markup("<bdi>%s</bdi>") % (name,)


def bold(words: object) -> Markup:
    return Markup("<b>%s</b>") % (words,)


def about(minutes: float) -> str:
    """Word a length of game, no more exactly than it is known."""
    step = 1 if minutes < 15 else 5 if minutes < 60 else 10
    return _("about {minutes} min", minutes=max(1, step * round(minutes / step)))


def listed(names: Sequence[Words]) -> str:
    """Join names as in "Mia, Leo and Dad"."""
    *others, last = map(str, names)
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def day(moment: float, with_time: bool = False) -> str:
    """Word a moment as a date in local time."""
    try:
        when = time.localtime(moment)
    except (OSError, OverflowError, TypeError, ValueError):
        return _("no date")  # one damaged game must not take a list down
    months = pgettext("twelve months", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    month = months[when.tm_mon - 1]
    date = _("{day} {month} {year}", day=when.tm_mday, month=month, year=when.tm_year)
    return f"{date}, {when.tm_hour:02}:{when.tm_min:02}" if with_time else date
