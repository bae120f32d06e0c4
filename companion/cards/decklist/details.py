"""A card spelled out in a line: `2 Sparky | 60 HP | Fire | Basic | Nip = 10 | Blaze = 30+`."""

import re

from msgspec.structs import replace

from companion.cards.printing import PrintedAttack, Printing
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS
from companion.rules.d20.cards import MAX_ATTACKS
from companion.rules.text import tidy
from companion.rules.types import TYPES

_HP = re.compile(r"(\d{1,4}) ?hp|hp ?(\d{1,4})")
_STAGES = {stage.lower(): stage for stage in ("Basic", "Baby", "Stage1", "Stage2")}


def without_bars(text: str) -> str:
    return tidy(text.replace("|", "/"))


def write(card: Printing) -> str:
    parts = [f"{card.hp} HP", *(each for each in card.types if each in TYPES)]
    if card.stage in _STAGES.values():
        parts.append(str(card.stage))
    if card.mighty:
        parts.append("mighty")
    if card.attacks == ():
        parts.append("no attack")
    parts += [f"{attack.name} = {attack.damage}" for attack in card.attacks or ()]
    return " | ".join(map(without_bars, parts))


def has_attacks(details: str, card: Printing) -> bool:
    return all(f"{without_bars(attack.name)} =" in details for attack in card.attacks or ())


def read(details: str, name: str, original: Printing | None) -> Printing | None:
    """The card described, as a correction of `original` if given. None if a part is unclear."""
    card = original or Printing(name=name[:MAX_CARD_NAME], hp=0)
    known = {(attack.name, attack.damage): attack for attack in card.attacks or ()}
    card = replace(card, hp=0, types=(), mighty=False, attacks=None)
    for part in filter(None, map(str.strip, details.split("|"))):
        word = part.lower()
        if "=" in part:
            label, _, damage = (each.strip() for each in part.rpartition("="))
            attack = known.get((label, damage), PrintedAttack(label, damage))
            card = replace(card, attacks=(*(card.attacks or ()), attack))
        elif hp := _HP.fullmatch(word):
            card = replace(card, hp=int(hp[1] or hp[2]))
        elif part.title() in TYPES:
            card = replace(card, types=(*card.types, part.title()))
        elif stage := _STAGES.get(word.replace(" ", "")):
            card = replace(card, stage=stage)
        elif word == "mighty":
            card = replace(card, mighty=True)
        elif word == "no attack":
            card = replace(card, attacks=card.attacks or ())
        else:
            return None
    usable = card.name and 1 <= card.hp <= MAX_POINTS and len(card.attacks or ()) <= MAX_ATTACKS
    return card if usable else None
