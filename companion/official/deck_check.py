"""Is this list, or this saved deck, fit for an official game?"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.catalogue import lineage, special_cards
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.languages import english_id
from companion.catalogue.typed import with_english_names
from companion.decks import decklist
from companion.decks.contents import OpenLine
from companion.decks.decklist.counts import card_line, with_count
from companion.decks.decklist.results import Ambiguous, DeckEntry, DeckList, SetAside, Unknown
from companion.decks.store import Deck
from companion.language import _, phrase
from companion.rules.official import deck_check
from companion.rules.official.editions import DECK_SIZE, Edition

ROTATION = phrase("This does not judge tournament rotation or bans: a card of any age counts.")

# The bracket of "Boss's Orders (Giovanni)" tells printings apart, and is no part of the name.
_WHO_IS_PICTURED = re.compile(r" \((?!HANDY).*")


class Verdict(NamedTuple):
    """What a check found, and the lines that it could not read or had to guess."""

    title: str | None
    entries: Sequence[deck_check.ListedCard]
    findings: Sequence[deck_check.Finding]
    unknown: Sequence[Unknown] = ()
    guessed: Sequence[Ambiguous] = ()

    @property
    def breaks_a_rule(self) -> bool:
        return not deck_check.is_legal(self.findings)

    @property
    def is_legal(self) -> bool:
        """Say whether it breaks no rule and has no unknown cards. A stray line of text is none."""
        return not (self.breaks_a_rule or any(map(_may_be_cards, self.unknown)))


def of_deck(deck: Deck, edition: Edition, catalogue: Catalogue) -> Verdict:
    """Check a saved deck. Its open lines count as they did in the list."""
    ambiguous, unknown = [], []
    for line in deck.contents.open_lines:
        likeliest = next(filter(None, map(catalogue.get, line.candidates[:1])), None)
        if likeliest and not line.asks_count:
            ambiguous.append(Ambiguous(line.line, line.count, (likeliest,), line.reason))
        else:
            unknown.append(_not_understood(line))
    held = deck.contents
    listed = DeckList(deck.name, held.cards, tuple(ambiguous), held.set_aside, tuple(unknown))
    return of_list(listed, edition, catalogue)


def of_list(listed: DeckList, edition: Edition, catalogue: Catalogue) -> Verdict:
    """Check a list, taking the best guess for each line that could mean several cards."""
    listed = listed.without_guessed_counts()
    unnamed = [entry for each in listed.unknown if (entry := _as_written(each))]
    entries = [*_entries(listed.best_guess(), listed.set_aside, catalogue), *unnamed]
    # Which printing is meant makes no difference here, but which name does.
    guessed = [
        each
        for each in listed.ambiguous
        if each.candidates[0].name.casefold() not in each.line.casefold()
    ]
    findings = deck_check.check(entries, edition)
    if unnamed:  # any of them could be a Basic, or basic Energy
        names = {each.name for each in unnamed}
        findings = tuple(
            each
            for each in findings
            if each.rule not in ("basic", "energy") and each.name not in names
        )
    return Verdict(listed.title, entries, findings, listed.unknown, guessed)


def _not_understood(line: OpenLine) -> Unknown:
    reason = line.reason or _("Settle this line on the deck’s page.")
    written = with_count(line.line, line.count) if line.count else line.line
    return Unknown(written, reason, line.asks_count)


def _as_written(line: Unknown) -> deck_check.ListedCard | None:
    """A line that was not understood still takes up room in the deck, if its count is clear."""
    read = card_line(line.line[: decklist.MAX_LINE])
    if line.asks_count or not read.copies or read.copies > DECK_SIZE:
        return None
    return deck_check.ListedCard(read.card, read.copies)


def _may_be_cards(line: Unknown) -> bool:
    return line.asks_count or _as_written(line) is not None


def _entries(
    pokemon: Sequence[DeckEntry], others: Iterable[SetAside], catalogue: Catalogue
) -> list[deck_check.ListedCard]:
    printings = with_english_names([each.printing for each in pokemon], catalogue)
    entries = [
        deck_check.ListedCard(
            card.rules_name,
            each.count,
            "basic" if lineage.is_basic(card) else "other",
            id=card.id and english_id(card.id),
            printed=card.english_name and card.name,
        )
        for each, card in zip(pokemon, printings, strict=True)
    ]
    return entries + [
        deck_check.ListedCard(
            _WHO_IS_PICTURED.sub("", each.rules_name),
            each.count,
            _kind(each),
            special_cards.is_ace_spec_name(each.rules_name) and not each.is_old_printing,
            printed=each.name if each.english_name else "",
        )
        for each in others
    ]


def _kind(card: SetAside) -> deck_check.Kind:
    if card.category != "Energy":
        return "other"
    return "basic_energy" if card.basic_energy else "special_energy"
