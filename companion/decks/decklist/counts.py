"""Taking the count out of a line, before any card is looked up."""

import re
from typing import Literal, NamedTuple

from companion.rules.text import normalised

USUAL_COPIES = 4
LARGEST_USUAL_COUNT = 9
RUN_THAT_PROVES = 5  # counts seldom pass 4, and hardly ever one by one

_SEPARATORS = str.maketrans(dict.fromkeys(',;"“”()', " "))
_DASHES = str.maketrans(dict.fromkeys("‐‑–—−", "-") | {"´": "'"})
_BULLET = re.compile(r"^(?:[-*•·+>]+ |[*•·]|-(?!\d)|\d{1,2}[.)] |[a-z]\) )")
_NUMBER_SIGN = re.compile(r"(?<![^\s(])(?:#|n[or]\.?|n°|number|num[eé]ro|nummer) ?(?=\d)", re.I)
_PADDED = re.compile(r"^0\d\d(?= )")  # 025 Pikachu
_COPIES_OF = r"(?:copies of|(?:exemplaires?|c[oó]pias?) de|copie di|fois|mal|stück|stk\.?)"
_LEADING = (
    re.compile(r"(?P<count>-?\d+)(?:\.0+)?(?P<times> ?[x×*] |×|x(?!atu|erneas|urkitree))", re.I),
    re.compile(
        rf"(?P<count>-?\d+)(?:\.0+)?(?: ?[-:] | )(?!(?:[hk]p|p[vs])\b)(?P<times>{_COPIES_OF} )?",
        re.I,
    ),
    re.compile(r"(?P<count>\d+)(?!st ed)(?=[a-z]{3})(?P<times>)", re.I),
)
_MARKED = re.compile(
    r"(?<!\S)(?:(?i:[x×*](\d+)|(\d+)(?:[x×]| [x×]$| (?:cop(?:y|ies)|cards?|pcs|times"
    r"|fois|exemplaires?|cartes?|mal|stück|stk\.?|karten?|veces|copias|cartas?|volte|copie|vezes))"
    r"|(?:qty|quantity):? ?(\d+))"
    # With a capital and a space it could be card 13 of Mega Charizard X.
    r"|(?:^X|[x×]) (\d+))(?!\S)"
)
_SET_OFF = (
    re.compile(r"[(\[] ?(\d{1,2}) ?[)\]]"),
    re.compile(r"(?:[,;:=]|\.\.| -|-(?= )) ?(\d{1,2})$"),
    # Beside a card's whole number, a second one can only be its count, or the end of a name.
    re.compile(r"(?:/\w+|\b(?!POP)[A-Z]{3} \d+) (\d{1,2})$"),
    re.compile(r"(?<!set|pop|ase|ies|gon|val) (\d)(?=[ ,;-]+\d+/)", re.I),
)
_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty",
    "un/une deux trois quatre cinq six sept huit neuf dix",
    "ein/eine/einen zwei drei vier fünf sechs sieben acht neun zehn",
    "un/una dos tres cuatro cinco seis siete ocho nueve diez",
    "uno due tre quattro cinque sei sette otto nove dieci",
    "um/uma dois/duas três quatro cinco seis sete oito nove dez",
)
NUMBER_WORDS = {
    word: number
    for language in _COUNTING
    for number, words in enumerate(language.split(), 1)
    for word in words.split("/")
}
_WORD = re.compile(r"^\w+(?= (?!(?:and|und|et|y|e|&) ))")  # "Otto and Mia" counts nothing
_FULL_STOP = re.compile(r"(?<=[\d)])[.!]+$")
_LEAD_IN = re.compile(
    r"^(?:and |also )?(?:(?:i|we|he|she)(?: have got| have| has| got| own|['’]ve got) "
    r"|(?:j['’]ai|ich habe|tengo|tenho) )?(?:an? )?",
    re.I,
)
# After these, even two digits cannot be the card's number.
_NEEDS_NO_NUMBER = re.compile(r"\d/\w*\d|#\w*\d|\b[A-Z]{2,4} \d|(?i:[eé]nerg\D*$)")

# Only a count that is marked, as in 3x, cannot be a card's number.
Position = Literal["marked", "first", "set off"]


class CardLine(NamedTuple):
    """A line, taken apart into its count and its card."""

    copies: int | None
    card: str  # the name, then perhaps a set and a number
    details: str = ""  # what follows the first bar
    position: Position = "marked"
    has_two_counts: bool = False


def card_line(line: str) -> CardLine:
    """Take a line apart. `copies` is None if it gives no count."""
    card, _, details = line.partition("|")
    card = _BULLET.sub("", normalised("NFKC", card.translate(_DASHES))).strip()
    card = card if details else _LEAD_IN.sub("", _FULL_STOP.sub("", card))
    card = _NUMBER_SIGN.sub("#", re.sub(r" ?/ ?", "/", _PADDED.sub(r"#\g<0>", card)))
    plain = _plain(card if details else _WORD.sub(_in_digits, card))
    if leading := next(filter(None, (shape.match(plain) for shape in _LEADING)), None):
        copies, rest = int(leading["count"]), plain[leading.end() :].strip()
        position: Position = "marked" if leading["times"] else "first"
        unmarked = rest if details else _plain(_MARKED.sub("", f" {rest}"))
        return CardLine(copies, unmarked, details, position, has_two_counts=unmarked != rest)
    if marked := list(_MARKED.finditer(plain)):
        rest = _plain(_MARKED.sub("", plain))
        return CardLine(_digits(marked[0]), rest, details, has_two_counts=len(marked) > 1)
    for found in filter(None, (shape.search(card) for shape in _SET_OFF)):
        before, after = card[: found.start(1)], card[found.end(1) :]
        rest = _plain(f"{before.rstrip('[:=-. ')} {after.lstrip('] ')}")
        if _digits(found) < 10 or found.start() == 0 or _NEEDS_NO_NUMBER.search(rest):
            return CardLine(_digits(found), rest, details, "set off")
    return CardLine(None, plain, details)


def with_count(line: str, count: int) -> str:
    """Return a line for the same card, so many times."""
    read = card_line(line)
    return f"{count} {read.card} |{read.details}" if read.details else f"{count}x {read.card}"


def _plain(card: str) -> str:
    return " ".join(card.translate(_SEPARATORS).split())


def _in_digits(word: re.Match[str]) -> str:
    number = NUMBER_WORDS.get(word[0].casefold())
    return f"{number}x" if number else word[0]


def _digits(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))
