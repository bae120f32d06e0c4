"""What a card's name says about it."""

import re
import unicodedata

from companion.rules.official.editions import Edition
from companion.rules.text import normalised

EX_PRIZES = 2
MOST_PRIZES = 3

_NO_PART_OF_A_NAME = re.compile(r"\s*(?:δ|\bLV\.? ?X$)", re.IGNORECASE)
_RULE_BOX = re.compile(r"(?<=\S)[ -](?:ex|gx|v|vmax|vstar|v[ -]union)(?: δ)?$", re.IGNORECASE)
MOST_HP_OF_A_LETTER = 100


def name_key(name: str) -> str:
    """A name without the differences that typing brings: case, accents, spacing, apostrophes."""
    letters = normalised("NFKD", name.casefold().replace("-", " "))
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’.")
    return " ".join(plain.replace("♀", " ♀").replace("♂", " ♂").split())


def without_marks(name: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", name.strip())


def identity(name: str, edition: Edition) -> str:
    """The same for all cards that count as one name in a deck."""
    if not edition.has_rule_boxes:
        return name_key(name)
    plain = without_marks(name)
    return name_key(plain) + ("!" if _is_capital_ex(plain) else "")


def is_parent(name: str, evolves_from: str, edition: Edition) -> bool:
    return identity(without_marks(name), edition) == identity(without_marks(evolves_from), edition)


def is_ex(name: str) -> bool:
    return name_key(name).endswith(" ex")


def rule_box(name: str) -> str:
    """The "ex" of "Mewtwo ex" or the "V" of "Zacian V", with what joins it to the rest."""
    found = _RULE_BOX.search(name)
    return found[0] if found else ""


def prizes_for(name: str, hp: int, edition: Edition) -> int:
    if not edition.has_rule_boxes:
        return EX_PRIZES if edition.has_ex and is_ex(name) else 1
    plain = without_marks(name)
    box, key = name_key(rule_box(plain)), name_key(plain)
    is_tag_team = box == "gx" and ("&" in key or " and " in key)
    is_mega = box == "ex" and key.startswith("mega ") and not _is_capital_ex(plain)
    if box in ("vmax", "v union") or is_tag_team or is_mega:
        return MOST_PRIZES
    is_a_letter = key == "unown v" and hp <= MOST_HP_OF_A_LETTER  # of the Unown alphabet
    return EX_PRIZES if box and not is_a_letter else 1


def _is_capital_ex(name: str) -> bool:
    """A name that is typed all in capitals does not tell, unless it has the hyphen."""
    return name.endswith("-EX") or (name.endswith(" EX") and not name.isupper())
