"""The shape of one line, before any card is looked up."""

import re
import unicodedata
from itertools import islice
from typing import NamedTuple

from companion.cards import spelling
from companion.cards.database import Category
from companion.rules.text import tidy

_HEADINGS: dict[Category, re.Pattern[str]] = {
    "Pokemon": re.compile(r"pok.?mons?(?:cards?)?\d*(?:cards?)?"),
    "Trainer": re.compile(r"(?:trainer|supporter|item|tool|stadium)s?(?:cards?)?\d*(?:cards?)?"),
    "Energy": re.compile(r"energ(?:y|ies)(?:cards?)?\d*(?:cards?)?"),
}
_DECORATION = re.compile(
    r"total(?:cards)?\d*(?:cards)?|pokemontradingcardgamedecklist|decklistgeneratedby\w*"
)
_SEPARATORS = str.maketrans(dict.fromkeys(',;"“”()', " ") | dict.fromkeys("‐‑–—−", "-"))
_BULLET = re.compile(r"^(?:[-*•·+>]+ |[*•·]|-(?!\d)|\d{1,2}[.)] )")
_COUNTS = (
    re.compile(
        r"(?P<count>-?\d+)(?: ?[x×*] | ?[-:] | |×|x(?!atu|erneas|urkitree))(?P<card>.+)", re.I
    ),
    re.compile(r"(?P<count>\d+)(?P<card>[a-z]{3}.*)", re.I),
    re.compile(r"[x×] ?(?P<count>\d+) (?P<card>.+)", re.I),
    re.compile(r"(?P<card>.+) [x×](?P<count>\d+)", re.I),
    re.compile(r"(?P<card>.+) (?P<count>\d+)[x×]", re.I),
    # With a capital and a space it could be card 13 of Mega Charizard X.
    re.compile(r"(?P<card>.+) [x×] (?P<count>\d+)"),
)
# Set off by punctuation, one last digit is a count: "Pikachu (2)", "Pikachu, 2", "Pikachu - 2".
_COUNT_AT_THE_END = re.compile(r"(\D+?) ?(?:[(,;:]|[-–] ) ?(\d)\)?")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FINISH = re.compile(r"(?<=\d)(?: (?:PH|RH|MPH|SH|reverse|holo|foil))+$", re.I)


class CardLine(NamedTuple):
    copies: int | None
    card: str  # the name, then perhaps a set and a number
    details: str  # what follows the first bar


def split(text: str) -> list[str]:
    """Tidy lines, blank ones included."""
    from ftfy import fix_encoding  # not needed until a list is read

    text = fix_encoding(text)  # lists pasted from old web pages say "PokÃ©mon" and "2Ã— Pikachu"
    visible = "".join(c for c in text if c.isascii() or unicodedata.category(c) != "Cf")
    return [tidy(line) for line in _COLOUR_CODE.sub("", visible).splitlines()]


def has_more_cards_than(most: int, text: str) -> bool:
    """It stops reading as soon as it knows."""
    cards = (
        line for line in map(tidy, text.splitlines()) if not (is_decoration(line) or heading(line))
    )
    return any(islice(cards, most, None))


def heading(line: str) -> Category | None:
    key = spelling.key(line)
    return next((name for name, shape in _HEADINGS.items() if shape.fullmatch(key)), None)


def is_total(line: str) -> bool:
    return line.lower().lstrip("#* ").startswith("total") and is_decoration(line)


def is_decoration(line: str) -> bool:
    """A blank line, a rule, a total or a banner."""
    return not line.strip('-=*#_~.,;| "—–') or bool(_DECORATION.fullmatch(spelling.key(line)))


def card_line(line: str) -> CardLine:
    card, _, details = line.partition("|")
    card = unicodedata.normalize("NFKC", card.replace("´", "'"))
    card = _BULLET.sub("", card)
    if found := _COUNT_AT_THE_END.fullmatch(card):
        card = f"{found[2]} {found[1]}"
    card = " ".join(card.translate(_SEPARATORS).split())
    card = re.sub(r" ?/ ?", "/", card)
    for shape in _COUNTS:
        if found := shape.fullmatch(card):
            return CardLine(int(found["count"]), _FINISH.sub("", found["card"]), details)
    return CardLine(None, _FINISH.sub("", card), details)


def title(line: str) -> str:
    return re.sub(r"^(?:deck(?: name)?|name|title) ?: ", "", line.strip("#*=/,; "), flags=re.I)
