"""Turning what TCGdex sends into records. Any field may be missing or of the wrong type."""

import re
from collections import Counter, defaultdict
from itertools import zip_longest
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace

from companion.catalogue import spelling
from companion.catalogue.database import CardListing, CardRecord, CardSet
from companion.catalogue.printing import Category, Modifier, PrintedAttack, Printing
from companion.catalogue.special_cards import is_mighty
from companion.catalogue.translation import Translation
from companion.rules.core import MAX_POINTS
from companion.rules.text import tidy

_DIGITAL_SERIES = "tcgp"
_EVOLVED = ("Stage1", "Stage2")
_EVOLVES_AS_ITS_SPECIES = re.compile(r"[ -](?:GX|ex)$")
_SIGNS = str.maketrans({"＋": "+", "−": "-", "–": "-", "x": "×", "X": "×", " ": None})
_AMOUNT = re.compile(r"[-+×]?\d{1,4}[-+×]?|\?")
_PICTURE = re.compile(r"https?://[^/?#]+((?:/[\w!%.~+-]+)+)", re.ASCII)


def is_digital(raw_set: Any) -> bool:
    """Say whether a set exists only in the phone game."""
    return _text(raw_set, "serie", "id") == _DIGITAL_SERIES


def set_id(raw_set: Any) -> str:
    """Return a set's id, or "" if it has none."""
    return _text(raw_set, "id")


def card_set(raw: Any, details: Any) -> CardSet:
    """Make a set from its entry in the list of sets, and its own record."""
    codes = _text(raw, "tcgOnline"), _text(details, "abbreviation", "official")
    return CardSet(
        id=set_id(raw),
        name=_text(raw, "name") or set_id(raw),
        released=_text(raw, "releaseDate"),
        size=_whole_number(raw, "cardCount", "official") or 0,
        codes=tuple(dict.fromkeys(code for code in codes if code)),
    )


def listing(raw: Any, category: Category) -> CardListing | None:
    """Return where a card stands in its set, or None if it has no id or no name."""
    card_id, name = _text(raw, "id"), _text(raw, "name")
    if not (card_id and name):
        return None
    set_of_id, _, number_of_id = card_id.rpartition("-")
    number = unquote(_text(raw, "localId") or number_of_id)
    return CardListing(card_id, name, category, _text(raw, "set", "id") or set_of_id, number)


def pokemon(raw: Any, card: CardListing, its_set: CardSet) -> CardRecord | None:
    """Make a Pokémon's record. A card without HP gets None, since no game can use it."""
    hp = _whole_number(raw, "hp")
    if not hp:
        return None
    stage, picture = _text(raw, "stage") or None, _picture_path(_text(raw, "image"))
    printing = Printing(
        id=card.id,
        name=card.name,
        hp=hp,
        types=_texts(raw, "types"),
        stage=stage,
        evolves_from=_text(raw, "evolveFrom") or None,
        attacks=_attacks(raw) or None,
        weaknesses=_modifiers(raw, "weaknesses"),
        resistances=_modifiers(raw, "resistances"),
        retreat=_whole_number(raw, "retreat"),
        mighty=is_mighty(card.name, stage, hp),
        set_name=its_set.name,
        set_code=its_set.codes[0] if its_set.codes else its_set.id,
        number=_printed_number(card.number, its_set),
        has_picture=picture is not None,
    )
    return CardRecord(card, printing, picture)


def translation(raw: Any, language: str) -> Translation | None:
    """Return a card's names in a language, or None if it has no id or no name."""
    card_id, name = _text(raw, "id"), _text(raw, "name")
    if not (card_id and name):
        return None
    attacks = tuple(_text(each, "name") for each in _items(raw, "attackNames"))
    return Translation(card_id, language, name, attacks, _picture_path(_text(raw, "image")))


def with_set_name(its_set: CardSet, raw: Any, language: str) -> CardSet:
    """Add a set's name in a language, where that differs."""
    if (name := _text(raw, "name")) in ("", its_set.name):
        return its_set
    return replace(its_set, other_names=(*its_set.other_names, (language, name)))


def with_stages_filled(records: list[CardRecord]) -> list[CardRecord]:
    """Give a card without a stage, or without what it evolves from, those of its namesakes."""
    stages: dict[str, Counter[str]] = defaultdict(Counter)
    parents: dict[str, set[str]] = defaultdict(set)
    for card, printing, _ in records:
        if printing and printing.stage:
            key = spelling.namesake_key(card.name)
            stages[key][printing.stage] += 1
            if printing.evolves_from and printing.stage in _EVOLVED:
                parents[key].add(printing.evolves_from)

    def filled(card: Printing) -> Printing:
        if card.stage and (card.evolves_from or card.stage not in _EVOLVED):
            return card
        key = spelling.namesake_key(card.name)
        species = spelling.namesake_key(_EVOLVES_AS_ITS_SPECIES.sub("", card.name))
        if parents[species] and not (stages[key] or card.evolves_from):
            key = species
        stage = card.stage or next((each for each, _ in stages[key].most_common(1)), None)
        is_plain = stage in _EVOLVED and len(parents[key]) == 1  # fossils have several
        parent = card.evolves_from or (min(parents[key]) if is_plain else None)
        mighty = is_mighty(card.name, stage, card.hp)
        return replace(card, stage=stage, evolves_from=parent, mighty=mighty)

    return [each._replace(printing=each.printing and filled(each.printing)) for each in records]


def _printed_number(number: str, its_set: CardSet) -> str:
    if not (number[:1].isdigit() and its_set.size) or "promo" in its_set.name.lower():
        return number
    return f"{number}/{its_set.size:0{len(number) if number[0] == '0' else 1}}"


def _picture_path(address: str) -> str | None:
    found = _PICTURE.fullmatch(address)
    return found[1] if found and ".." not in unquote(found[1]) else None


def _attacks(raw: Any) -> tuple[PrintedAttack, ...]:
    return tuple(
        PrintedAttack(
            name=_text(named, "name"),
            damage=_amount(attack, "damage"),
            cost=_texts(attack, "cost"),
            effect=_text(attack, "effect"),
        )
        for attack, named in zip_longest(_items(raw, "attacks"), _items(raw, "attackNames"))
        if isinstance(attack, dict) or isinstance(named, dict)
    )


def _modifiers(raw: Any, field: str) -> tuple[Modifier, ...]:
    found = (Modifier(_text(each, "type"), _amount(each, "value")) for each in _items(raw, field))
    return tuple(modifier for modifier in found if modifier.type)


def _amount(raw: Any, field: str) -> str:
    found = _AMOUNT.search(_text(raw, field).translate(_SIGNS))
    return found[0] if found else ""


def _whole_number(raw: Any, *path: str) -> int | None:
    text = _text(raw, *path)
    return min(int(text), MAX_POINTS) if text.isdecimal() and len(text) < 10 else None


def _text(raw: Any, *path: str) -> str:
    for field in path:
        raw = raw.get(field) if isinstance(raw, dict) else None
    if type(raw) not in (str, int):
        return ""
    text = str(raw)
    return " ".join(text.split()) if text.isascii() and text.isprintable() else tidy(text)


def _texts(raw: Any, field: str) -> tuple[str, ...]:
    return tuple(text for each in _items(raw, field) if (text := _text(each)))


def _items(raw: Any, field: str) -> list[Any]:
    items = raw.get(field) if isinstance(raw, dict) else None
    return items if isinstance(items, list) else []
