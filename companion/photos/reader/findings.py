"""The cards found so far, with one verdict for each."""

from companion.photos.reader.clues import HEADING_END
from companion.photos.reader.leads import Kind, Lead
from companion.photos.reader.verdicts import Verdict

_MIDDLE = 0.6  # of a card: another whose centre lies in this part is the same one


class Findings:
    def __init__(self) -> None:
        self.cards: list[Verdict] = []

    def explain(self, lead: Lead) -> bool:
        """Whether it is part of a known card. A name with an HP may lie on top of one."""
        point = lead.line.box.centre
        return any(
            lead.kind != Kind.NAME_AND_HP or card.outline.place(point)[1] < HEADING_END
            for card in self.cards
            if card.outline.holds(point)
        )

    def add(self, card: Verdict) -> None:
        rivals = [each for each in self.cards if _are_one(card, each) or _are_one(each, card)]
        if all(_merit(card) > _merit(each) for each in rivals):
            self.cards = [each for each in self.cards if each not in rivals] + [card]


def _are_one(card: Verdict, other: Verdict) -> bool:
    box, other_box = card.outline.box, other.outline.box
    if card.name == other.name and not card.clues.hp and box.holds(other_box.at(0.5, 0.1)):
        return True  # a graded card's case repeats its name, just above it
    both_have_headings = all(each.candidates and each.clues.hp for each in (card, other))
    are_fanned = both_have_headings and card.name != other.name
    return box.grown(_MIDDLE).holds(other_box.centre) and not are_fanned


def _merit(card: Verdict) -> tuple[bool, bool, float]:
    return card.sure, bool(card.clues.hp), card.points
