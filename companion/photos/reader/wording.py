"""What one line of print says, allowing for the ways in which it gets misread."""

import re
from functools import lru_cache

from companion.catalogue import spelling
from companion.catalogue.languages import ENGLISH
from companion.photos.reader import vocabulary

_LEVEL = re.compile(
    r"\b[LI1]?[VYWX][.,] ?\d\d?|L[VY] ?\d\d?|\b(?:[NL]IV|NV)\.? ?\d\d?", re.IGNORECASE
)
_LEADING_STAGE = re.compile(rf"^\W*(?:{vocabulary.STAGE})(?![a-z])\W*", re.IGNORECASE)
_GARBLED_STAGE = re.compile(r"^[A-Z\d]{2,6}\W{0,2}(?=[A-ZÉ][a-zäèéöü]{2})")
_TRAILING_HP = re.compile(r"(?:HP|Hp|PV|KP|PS|\b(?i:pv|kp|ps)|\bH)?\W*\d{2,}.{0,6}$")
_HP_LABEL = re.compile(r"\d ?(?:(?i:HP|PV|KP)|PS\b)|(?:(?i:HP|PV|KP|\bPS)|PS)\W{0,2}\d\d")
_MISREAD_PS = re.compile(r"(?<![A-Za-z])[Pp][5s](?= ?[1-9]\d?0)")
_HP_AFTER = re.compile(r"\d ?(?:HP|PV|KP|PS)")
_SMALL_PRINT = re.compile(r"[×x] ?2\b|il+us|evolves|弱[点點]|抵抗力", re.IGNORECASE)
_DAMAGE = re.compile(r"(?:^|[^\d\-−/.])(\d{1,4}[05]|9{3,5}) ?[-+×xX*＋]?$")
_NUMBER = re.compile(r"([A-Z]{0,2}\d{1,3}) ?/ ?([A-Z]{0,2}\d{2,3})|((?:SWSH|SM|XY|BW|DP) ?\d{2,3})")
_EVOLVES_FROM = re.compile(
    rf"(?i:{vocabulary.EVOLVES_FROM}) ?(.{{3,}}?)(?: (?:Put|Placez|Lege|Pon|Metti|Coloque)\b.*)?$"
)
_WORD = re.compile(r"[A-ZÀ-Ü]?[a-zß-üœ'’]+|[A-ZÀ-Ü]+(?![a-zß-üœ])")
_NAME = re.compile(r"(?:[A-ZÀ-Ü][\w'’ -]*[ -])?[A-ZÀ-Ü][a-zß-üœ]{2,}")
_ASIAN_LETTER = re.compile("[ぁ-ヿ一-鿿]")
_ASIAN_NAME = re.compile(r"(?:[ァ-ヿ]{3,}|([一-鿿]{2,6}))[A-Za-z ]{0,6}")  # with a logo, such as ex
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
    name = _GARBLED_STAGE.sub("", _LEADING_STAGE.sub("", _MISREAD_PS.sub("PS", text)))
    name = _TRAILING_HP.sub("", _LEVEL.sub(" ", name))
    return name.strip(" .,:*-")


def hit_points(text: str) -> int | None:
    """Return the line's last number, if it could be an HP."""
    numbers = re.findall(r"\d{2,6}", _LEVEL.sub(" ", _MISREAD_PS.sub("PS", text)))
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
    return bool(_HP_LABEL.search(_MISREAD_PS.sub("PS", text)))


def languages(texts: list[str]) -> frozenset[str]:
    """Return the languages that a card with these lines may be in, or none if they do not tell."""
    if told := [each for text in texts for each in _telltales(text)]:
        return frozenset.intersection(*told) or frozenset.union(*told)
    return frozenset({ENGLISH} if any(map(vocabulary.ENGLISH_TELLTALE.search, texts)) else ())


def is_asian_name(text: str) -> bool:
    """Say whether it is written as a Japanese or a Chinese name is.

    A row of Energy symbols is read as Chinese too, but with a character repeated.
    """
    found = _ASIAN_NAME.fullmatch(text)
    chinese = (found and found[1]) or ""
    return found is not None and len(set(chinese)) >= min(len(chinese), 3)


def is_asian(text: str) -> bool:
    """Say whether it has two Japanese or Chinese letters, which Korean ones are misread as."""
    return len(_ASIAN_LETTER.findall(text)) >= 2


def is_small_print(text: str) -> bool:
    """Say whether it is wording that nearly every Pokémon card has."""
    is_bottom_row = any(word in key(text) for word in vocabulary.BOTTOM_ROW)
    return is_bottom_row or bool(_SMALL_PRINT.search(text) or _LEADING_STAGE.match(text))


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


def is_like_a_name(text: str) -> bool:
    """Say whether its first and last words have capitals, unlike the start of an attack's rules."""
    return bool(_NAME.fullmatch(text))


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


@lru_cache(maxsize=1024)
def _telltales(text: str) -> list[frozenset[str]]:
    return [each for pattern, each in vocabulary.TELLTALES.items() if pattern.search(text)]
