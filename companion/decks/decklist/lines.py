"""Cutting a list into lines, and telling those that cannot be cards."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from companion.catalogue import spelling
from companion.catalogue.printing import Category
from companion.decks.decklist.doubts import Reason
from companion.rules.text import tidy

BOX_HEADING = "=== Box ==="
# In the languages of TCG Live, and in Dutch. They are matched against a line's `spelling.key`.
_CARDS = "(?:cards?|cartes?|karten?|cartas?|kaarten)"
_SECTIONS: dict[Category, str] = {
    "Pokemon": "pok.?mons?",
    "Trainer": "(?:trainer|supporter|item|(?:pokemon)?tool|stadium|dresseur|objet|stade)s?"
    "|(?:entrenador|treinador)(?:es)?|allenator[ei]|unterstutzer|stadion|stadien"
    "|outils?(?:pokemon)?|(?:pokemon)?ausrustung(?:en)?|(?:partidario|objeto|estadio)s?"
    "|(?:herramienta|ferramenta)s?(?:pokemon)?|aiut[oi]|strument[oi]|apoiador(?:es)?|itens",
    "Energy": "(?:basic|special|basis|spezial)?energ(?:y|ies?|ien|ias?)"
    "(?:debase|base|basicas?|speciales?|speciali|especial(?:es)?|especiais)?",
}
_HEADINGS = {
    section: re.compile(rf"(?:{_CARDS}(?:de|d)?)?(?:{words}){_CARDS}?\d*{_CARDS}?")
    for section, words in _SECTIONS.items()
}
_SUM = "(?:(?:grand|sub)?total(?:es|e|i|s)?|totaal|(?:ins)?gesamt(?:zahl|anzahl)?|summe|sum|anzahl)"
_TOTAL = re.compile(
    rf"(?:nombre|numero)?(?:{_CARDS}(?:en|in|au|no)?)?{_SUM}(?:de[sr]?|di|delle|of|an)?"
    rf"{_CARDS}?\d*{_CARDS}?"
)
_BANNER = re.compile(r"pokemontradingcardgamedecklist|decklistgeneratedby\w*|(?:card)?names?")
_LONGEST_HEADING = 80
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Line(NamedTuple):
    """A line of a list, with what the rest of the list says about it."""

    text: str
    section: Category | None = None  # the heading that it stands under
    lacks_count: bool = False  # a row whose count is blank or no number
    count_doubt: Reason = ""  # why the rest of the list puts its count in doubt
    set_name: str = ""  # of the set whose heading it stands under
    is_row: bool = False
    shop_words: str = ""  # a row's set, and what a shop adds to a name. They need fit no card


def repaired(text: str) -> str:
    """Mend a wrong encoding. Lists pasted from old web pages say "PokÃ©mon" and "2Ã— Pikachu"."""
    from ftfy import fix_encoding  # not needed until a list is read

    return _COLOUR_CODE.sub("", fix_encoding(text)).removeprefix("\ufeff")


def visible(text: str) -> str:
    """Return the text with single spaces, and without invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return tidy("".join(c for c in text if c.isascii() or unicodedata.category(c) != "Cf"))


def has_more_cards_than(most: int, text: str) -> bool:
    """Say whether over `most` lines could be cards. It stops reading as soon as it knows."""
    filled = [line for line in text.splitlines() if not _is_rule(line)]
    if not most < len(filled) <= 2 * most + 10:  # no list has a heading for every card
        return len(filled) > most
    # Only a short line can be a heading, and looking costs time.
    cards = (x for x in filled if len(x) > _LONGEST_HEADING or not (is_decoration(x) or heading(x)))
    return any(islice(cards, most, None))


def stated_totals(lines: Iterable[Line]) -> set[int]:
    """Return the numbers in a list's headings and totals."""
    texts = (line.text for line in lines if len(line.text) <= _LONGEST_HEADING and not line.is_row)
    stated = (text for text in texts if is_total(text) or heading(text))
    return {int(number) for text in stated for number in re.findall(r"\d+", text)}


def is_total(line: str) -> bool:
    """Say whether a line is a sum, such as "Total Cards: 60"."""
    return bool(_TOTAL.fullmatch(spelling.key(line)))


def heading(line: str) -> Category | None:
    """Return the category that a line such as "Trainer: 12" heads."""
    key = spelling.key(line)
    return next((name for name, shape in _HEADINGS.items() if shape.fullmatch(key)), None)


def is_decoration(line: str) -> bool:
    """Say whether a line is blank, a rule, a total or a banner."""
    key = spelling.key(line)
    return _is_rule(line) or bool(_TOTAL.fullmatch(key) or _BANNER.fullmatch(key))


def _is_rule(line: str) -> bool:
    return line.startswith("```") or not line.strip('-=*#_~.,;:| \t"—–')
