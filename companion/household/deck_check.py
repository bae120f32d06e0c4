"""Is this list, or this saved deck, fit for an official game?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.cards import decklist
from companion.household.decks import Deck
from companion.rules.official import deck_check
from companion.rules.official.editions import Edition


class Verdict(NamedTuple):
    title: str | None
    entries: Sequence[deck_check.Entry]
    findings: Sequence[deck_check.Finding]
    unknown: Sequence[decklist.Unknown] = ()
    guessed: Sequence[decklist.Ambiguous] = ()

    @property
    def is_legal(self) -> bool:
        return deck_check.is_legal(self.findings)


def of_deck(deck: Deck, edition: Edition) -> Verdict:
    entries = _entries(deck.contents.cards, deck.contents.set_aside)
    return Verdict(deck.name, entries, deck_check.check(entries, edition))


def of_list(listed: decklist.DeckList, edition: Edition) -> Verdict:
    entries = _entries(listed.best_guess(), listed.set_aside)
    # Which printing is meant makes no difference here, but which name does.
    guessed = [
        each
        for each in listed.ambiguous
        if each.candidates[0].name.casefold() not in each.line.casefold()
    ]
    findings = deck_check.check(entries, edition)
    return Verdict(listed.title, entries, findings, listed.unknown, guessed)


def _entries(
    pokemon: Iterable[decklist.Entry], others: Iterable[decklist.SetAside]
) -> list[deck_check.Entry]:
    entries = [
        deck_check.Entry(
            each.printing.name, each.count, "basic" if each.printing.is_basic else "other"
        )
        for each in pokemon
    ]
    # The bracket of "Boss's Orders (Giovanni)" tells printings apart, and is no part of the name.
    return entries + [
        deck_check.Entry(each.name.partition(" (")[0], each.count, _kind(each)) for each in others
    ]


def _kind(card: decklist.SetAside) -> deck_check.Kind:
    if card.category != "Energy":
        return "other"
    return "basic_energy" if card.basic_energy else "special_energy"
