"""A card spelled out in a line: `2 Sparky | 60 HP | Fire | Basic | Nip = 10 | Weakness Water`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from companion.catalogue.printing import Modifier, PrintedAttack, Printing
from companion.catalogue.translation import Translation, translated
from companion.decks.decklist import energy
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS
from companion.rules.text import tidy
from companion.rules.types import TYPES

_HP = re.compile(r"(\d{1,4}) ?(?:hp|pv|kp|ps)|(?:hp|pv|kp|ps) ?(\d{1,4})")
_STAGES = {stage.lower(): stage for stage in ("Basic", "Baby", "Stage1", "Stage2")}
_FLAGS = {
    "mighty": "mighty",
    "damage checked": "is_damage_sure",
    "damage unknown": "damage_unknown",
}
_LABELLED = re.compile(
    r"(?P<label>weakness|resistance|retreat|evolves from|stage|costs|text):? (?P<value>.+)", re.I
)
_MODIFIER = re.compile(r"(?P<type>[a-z]+) ?(?P<value>[×x+−-]?\d{1,3})?", re.I)
_NONE = "none"


def without_bars(text: str) -> str:
    """Return the text with no bar, since bars part a card's details."""
    return tidy(text.replace("|", "/"))


def write(card: Printing, original: Printing | None = None) -> str:
    """Spell a card out. What `read` would take from the catalogue's `original` is left out."""
    parts = [f"{card.hp} HP", *(each for each in card.types if each in TYPES)]
    if card.stage in _STAGES.values():
        parts.append(str(card.stage))
    parts += [word for word, field in _FLAGS.items() if getattr(card, field)]
    if card.attacks == ():
        parts.append("no attack")
    for attack in card.attacks or ():
        parts.append(f"{attack.name} = {attack.damage}")
        if attack.cost and not card.id:
            parts.append(f"costs {' '.join(attack.cost)}")
        if attack.effect and not card.id:
            parts.append(f"text: {attack.effect}")
    parts += _differences(card, original or Printing(name=card.name, hp=card.hp))
    return " | ".join(map(without_bars, parts))


def _differences(card: Printing, plain: Printing) -> Iterator[str]:
    if card.weaknesses != plain.weaknesses:
        yield f"Weakness {_written(card.weaknesses)}"
    if card.resistances != plain.resistances:
        yield f"Resistance {_written(card.resistances)}"
    if card.retreat != plain.retreat:
        yield f"Retreat {_NONE if card.retreat is None else card.retreat}"
    if card.stage != plain.stage and card.stage not in _STAGES.values():
        yield f"Stage {card.stage or _NONE}"
    if card.evolves_from != plain.evolves_from:
        yield f"Evolves from {card.evolves_from or _NONE}"


def _written(modifiers: tuple[Modifier, ...]) -> str:
    return ", ".join(f"{each.type} {each.value}".strip() for each in modifiers) or _NONE


def has_attacks(details: str, card: Printing) -> bool:
    """Say whether the details name every attack of this card."""
    return all(f"{without_bars(attack.name)} =" in details for attack in card.attacks or ())


def as_exported(english: Printing, language: str, name: str, details: str) -> Printing:
    """Return a card under the names that its line gives, in a language that the catalogue lacks."""
    parts = (part for part in map(str.strip, details.split("|")) if "=" in part)
    attacks = tuple(part.rpartition("=")[0].strip() for part in parts)
    names = Translation(english.id or "", language, name[:MAX_CARD_NAME], attacks)
    return translated(english, names, None, lambda kin: kin)


def read(details: str, name: str, original: Printing | None) -> Printing | None:
    """Return the card described, as a correction of any `original`. None if a part is unclear."""
    plain = original or Printing(name=name[:MAX_CARD_NAME], hp=0)
    card = replace(plain, hp=0, types=(), mighty=False, attacks=None)
    for part in filter(None, map(str.strip, details.split("|"))):
        if (changed := _with_part(card, part, plain)) is None:
            return None
        card = changed
    usable = card.name and 1 <= card.hp <= MAX_POINTS and len(card.attacks or ()) <= MAX_ATTACKS
    return card if usable else None


def _with_part(card: Printing, part: str, plain: Printing) -> Printing | None:
    word = part.lower()
    if "=" in part and not word.startswith("text: "):
        label, _, damage = (each.strip() for each in part.rpartition("="))
        known = {(attack.name, attack.damage): attack for attack in plain.attacks or ()}
        attack = known.get((label, damage), PrintedAttack(label, damage))
        return replace(card, attacks=(*(card.attacks or ()), attack))
    if hp := _HP.fullmatch(word):
        return replace(card, hp=int(hp[1] or hp[2]))
    if (kind := energy.type_called(part) or part.title()) in TYPES:
        return replace(card, types=(*card.types, kind))
    if stage := _STAGES.get(word.replace(" ", "")):
        return replace(card, stage=stage)
    if word in _FLAGS:
        return replace(card, **{_FLAGS[word]: True})
    if word == "no attack":
        return replace(card, attacks=card.attacks or ())
    found = _LABELLED.fullmatch(part)
    return _with_value(card, found["label"].lower(), found["value"]) if found else None


def _with_value(card: Printing, label: str, value: str) -> Printing | None:
    given = None if value.lower() == _NONE else value
    if label in ("weakness", "resistance"):
        modifiers = _modifiers(given) if given else ()
        field = "weaknesses" if label == "weakness" else "resistances"
        return None if modifiers is None else replace(card, **{field: modifiers})
    if label == "retreat":
        is_clear = given is None or (given.isdecimal() and len(given) == 1)
        return replace(card, retreat=given and int(given)) if is_clear else None
    if label in ("stage", "evolves from"):
        return replace(card, **{label.replace(" ", "_"): given and given[:MAX_CARD_NAME]})
    if not card.attacks:
        return None
    *others, last = card.attacks
    if label == "text":
        return replace(card, attacks=(*others, replace(last, effect=value)))
    cost = tuple(value.title().replace(",", " ").split())
    is_clear = set(cost) <= set(TYPES)
    return replace(card, attacks=(*others, replace(last, cost=cost))) if is_clear else None


def _modifiers(text: str) -> tuple[Modifier, ...] | None:
    modifiers = []
    for each in text.split(","):
        found = _MODIFIER.fullmatch(each.strip())
        if not found or found["type"].title() not in TYPES:
            return None
        value = (found["value"] or "").lower().replace("x", "×").replace("−", "-")
        modifiers.append(Modifier(found["type"].title(), value))
    return tuple(modifiers)
