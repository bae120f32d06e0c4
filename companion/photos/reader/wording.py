"""What one line of print says, allowing for the ways in which it gets misread."""

import re
from functools import lru_cache

from companion.catalogue import spelling

_STAGE = r"(?:basic|stage ?[\dIl\]]?|restored|vmax|vstar)"
_LEVEL = re.compile(r"\b[LI1]?[VYWX][.,] ?\d\d?|L[VY] ?\d\d?", re.IGNORECASE)
_LEADING_STAGE = re.compile(rf"^\W*{_STAGE}(?![a-z])\W*", re.IGNORECASE)
_GARBLED_STAGE = re.compile(r"^[A-Z\d]{2,6}\W{0,2}(?=[A-Z][a-z]{2})")
_TRAILING_HP = re.compile(r"(?:HP|Hp|PV|KP|\bH)?\W*\d{2,}.{0,6}$")
_HP_LABEL = re.compile(r"\d ?(?:HP|PV|KP)|(?:HP|PV|KP)\W{0,2}\d\d", re.IGNORECASE)
_HP_AFTER = re.compile(r"\d ?HP")
_FOREIGN = re.compile(
    r"\d ?(?:PV|KP|PS)\b|\b(?:PV|KP|PS) ?\d\d|[ぁ-ヿ가-힣]{4}"
    r"|(?i:faiblesse|retraite|schw.che|r.ckzug|debolezza|ritirata|debilidad|retirada|fraqueza)"
    r"|Abilit[àa]|Habilidad|F[äa]higkeit|^(?:FASE|NIVEAU|PHASE)"
)
_SMALL_PRINT = re.compile(r"weakness|resistance|retreat|[×x] ?2\b|illus|evolves", re.IGNORECASE)
_DAMAGE = re.compile(r"(?:^|[^\d\-−/.])(\d{1,4}[05]|9{3,5}) ?[-+×xX*＋]?$")
_NUMBER = re.compile(r"([A-Z]{0,2}\d{1,3}) ?/ ?([A-Z]{0,2}\d{2,3})|((?:SWSH|SM|XY|BW|DP) ?\d{2,3})")
_EVOLVES_FROM = re.compile(r"[vu]\w{3,5}\W?[fl]r[oa]m ?(.{3,}?)(?: Put\b.*)?$")
_WORD = re.compile(r"[A-Z]?[a-zé'’]+|[A-Z]+(?![a-z])")
_LOWEST_HP = 30
_LONGEST_ATTACK_NAME = 5  # words
_MOST_SYMBOLS = 2  # words that Energy symbols turn into, before an attack's name


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Return text as it is compared.

    Energy symbols are read as Chinese characters, so those are dropped.
    """
    return spelling.key(text).encode("ascii", "ignore").decode()


def title(text: str) -> str:
    """Return a card's top line without its stage, level and HP."""
    name = _GARBLED_STAGE.sub("", _LEADING_STAGE.sub("", text))
    name = _TRAILING_HP.sub("", _LEVEL.sub(" ", name))
    return name.strip(" .,:*-")


def hit_points(text: str) -> int | None:
    """Return the line's last number, if it could be an HP."""
    numbers = re.findall(r"\d{2,6}", _LEVEL.sub(" ", text))
    if not numbers:
        return None
    number = int(numbers[-1])
    if number > 1000 and number % 50 and number % 10 == 0 and _HP_AFTER.search(text):
        number %= 1000 if number > 10_000 and number % 1000 < 200 else 100  # a level ran into it
    if number % 10 and number // 10 % 10 == 0:
        number //= 10  # the type's symbol follows the HP, and was taken for a digit
    return number if number >= _LOWEST_HP and (number % 10 == 0 or says_hp(text)) else None


def says_hp(text: str) -> bool:
    """Say whether it has a number labelled HP, in any language."""
    return bool(_HP_LABEL.search(text))


def is_foreign(text: str) -> bool:
    """Say whether it has wording that no English card has."""
    return bool(_FOREIGN.search(text))


def is_small_print(text: str) -> bool:
    """Say whether it is wording that nearly every Pokémon card has."""
    return bool(_SMALL_PRINT.search(text) or _LEADING_STAGE.match(text))


def damage(text: str) -> int | None:
    """Return the line's last number, if it could be an attack's damage."""
    found = _DAMAGE.search(text)
    return int(found[1]) or None if found else None


def printed_number(text: str) -> str | None:
    """Return a card's number, such as 58/102 or SWSH20, without padding."""
    found = _NUMBER.search(text)
    return spelling.number_key(found[0].replace(" ", "")) if found else None


def evolves_from(text: str) -> str | None:
    """Return the key of the name after "Evolves from"."""
    found = _EVOLVES_FROM.search(text)
    return key(found[1]) if found else None


def openings(text: str) -> set[str]:
    """Return the ways in which it may begin with an attack's name.

    Old cards run on into the rules.
    """
    words = _WORD.findall(text)
    return {
        key("".join(words[start:end]))
        for start in range(min(_MOST_SYMBOLS + 1, len(words)))
        if words[start][0].isupper() and len("".join(words[:start])) <= 2 * _MOST_SYMBOLS
        for end in range(start + 1, min(start + _LONGEST_ATTACK_NAME, len(words)) + 1)
        # The rules begin with a capital, unless that was misread after a name of two words.
        if end == len(words) or words[end][0].isupper() or _is_two_names(words[start:end])
    }


def _is_two_names(words: list[str]) -> bool:
    return len(words) == 2 and all(word.istitle() for word in words)
