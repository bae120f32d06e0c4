"""Deciding which card lies at an anchor, if any, with no more reading than that takes."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.catalogue.languages import ENGLISH, language_of
from companion.catalogue.printing import Category
from companion.photos.reader import anchors, layout, shapes, vocabulary, wording
from companion.photos.reader.anchors import Anchor, Kind
from companion.photos.reader.layout import BANNER_END, FOOT_START, Clues, gather_clues
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.matching import MOST_CANDIDATES, match
from companion.photos.reader.shapes import Box, Fit, Line, Outline
from companion.photos.reader.transcript import Choice, Transcript

_CLEAR_EDGES, _WHOLE_EDGES, _CLEARER = 0.62, 0.9, 0.05
_SMALLER = 0.85
_ENERGY_NAME = re.compile(r"^energi[ea]|energ(?:y|ie)$")

_CLOSE_LOOK, _FOOT_LOOK = 220_000, 50_000  # pixels shown to the finding model
_NUMBER_SHOWS = 560  # the width in pixels from which a card's printed number can be read
_MOST_CLOSE_LOOKS = 40


class IdentifiedCard(NamedTuple):
    """A card as the search holds it, with the evidence for it."""

    outline: Outline
    name: str
    category: Category = "Pokemon"
    candidates: tuple[str, ...] = ()
    sure: bool = False
    points: float = 0
    is_open_to_number: bool = False
    clues: Clues = Clues()
    reprints: tuple[str, ...] = ()
    is_language_open: bool = False
    is_foreign: bool = False  # in a language that the catalogue lacks
    english_name: str = ""  # of a Trainer or Energy that is printed under another


class CardIdentifier:
    """Identifies the cards of one photo. `fit_edges` finds a card's outline near a guess."""

    def __init__(
        self, lexicon: Lexicon, transcript: Transcript, fit_edges: Callable[[Box], Fit]
    ) -> None:
        self._lexicon, self._transcript, self._fit_edges = lexicon, transcript, fit_edges
        self._looked_at: list[Box] = []
        self.languages = frozenset[str]()  # of the Pokémon that it is sure of so far

    async def identify(self, anchor: Anchor) -> IdentifiedCard | None:
        """Return the card at an anchor, if there is one."""
        card = await self._read(anchor)
        if card and card.sure and card.category == "Pokemon":
            self.languages |= {language_of(card.candidates[0])}
        return card

    async def _read(self, anchor: Anchor) -> IdentifiedCard | None:
        """Each step reads more of the card."""
        fit = self._fit(anchor)
        card = await self._judge(anchor, fit)
        if not _is_settled(card) and await self._look_closely(fit.outline.box):
            # That may show the name of a card that was known only by its HP or an attack.
            lines = await self._transcript.read(fit.outline, layout.headline_print)
            found = anchors.find(self._lexicon, lines, self.languages)
            if found and found[0].kind < anchor.kind:
                anchor, fit = found[0], self._fit(found[0])
            card = await self._judge(anchor, fit) or card
        if not (_is_settled(card) or (card and card.is_foreign)):
            card = await self._judge(anchor, fit, layout.run_on_print) or card
        if _may_be_translated(card) if card else anchor.kind in (Kind.NAME, Kind.ASIAN_NAME):
            card = await self._judge(anchor, fit, layout.weakness_print) or card
        if card and card.is_open_to_number and fit.outline.box.width >= _NUMBER_SHOWS:
            foot = fit.outline.box.part(-0.03, FOOT_START, 1.03, 1.02)
            await self._transcript.look(foot, _FOOT_LOOK)
            numbered = await self._judge(anchor, fit, layout.number_print)
            return numbered if numbered and numbered.sure else card
        return card

    def _fit(self, anchor: Anchor) -> shapes.Fit:
        fits = {guess: self._fit_edges(guess) for guess in anchor.guesses}
        guess, fit = max(fits.items(), key=lambda each: each[1].merit)
        if fit.support > 1 - _CLEARER:
            return fit
        # A guess that is too large finds the neighbours' edges, which leave gaps at the corners.
        pivot = anchor.line.box.centre
        smaller = guess.grown(_SMALLER)._replace(centre=pivot + (guess.centre - pivot) * _SMALLER)
        again = self._fit_edges(smaller)
        return again if again.support >= max(fit.support + _CLEARER, _WHOLE_EDGES) else fit

    async def _judge(
        self, anchor: Anchor, fit: shapes.Fit, choose: Choice = layout.headline_print
    ) -> IdentifiedCard | None:
        lines = await self._transcript.read(fit.outline, choose)
        clues = gather_clues(fit.outline, lines)
        clues = clues._replace(is_from_close_look=self._was_looked_at(fit.outline.box))
        return _judged(self._lexicon, anchor, fit, lines, clues, self.languages)

    async def _look_closely(self, card: Box) -> bool:
        if self._was_looked_at(card) or len(self._looked_at) >= _MOST_CLOSE_LOOKS:
            return False
        self._looked_at.append(card)
        await self._transcript.look(card.grown(1.15), _CLOSE_LOOK)
        return True

    def _was_looked_at(self, card: Box) -> bool:
        return any(seen.grown(0.3).holds(card.centre) for seen in self._looked_at)


def _judged(
    lexicon: Lexicon,
    anchor: Anchor,
    fit: Fit,
    lines: list[Line],
    clues: Clues,
    nearby: frozenset[str],
) -> IdentifiedCard | None:
    outline, has_edges = fit.outline, fit.support >= _CLEAR_EDGES
    if anchor.kind in (Kind.TRAINER_OR_ENERGY, Kind.LABEL):
        return _trainer_or_energy(lexicon, outline, has_edges, lines)
    if anchor.kind in (Kind.NAME_AND_HP, Kind.NAME, Kind.WORDS_AND_HP, Kind.ASIAN_NAME):
        clues = clues._replace(titles=(wording.title(anchor.line.text), *clues.titles))
    found = match(lexicon, clues, nearby)
    is_foreign = bool(clues.languages) and not clues.languages & lexicon.languages
    signs = sum((has_edges, bool(clues.hp), bool(clues.damage), clues.has_small_print))
    if found.candidates and (found.sure or signs >= 2):
        return IdentifiedCard(
            outline,
            found.candidates[0].name,
            candidates=tuple(card.id for card in found.candidates),
            sure=found.sure,
            points=found.points,
            is_open_to_number=found.has_twins,
            clues=clues,
            reprints=found.reprints,
            is_language_open=found.is_language_open,
            is_foreign=is_foreign,
        )
    is_translated = bool(clues.languages - {ENGLISH})
    says_hp = any(wording.says_hp(line.text) for line in lines)
    if anchor.kind != Kind.ATTACK and clues.hp and signs + says_hp + is_translated >= 3:
        clear = {
            wording.title(x.text) for x in (anchor.line, *lines) if layout.is_readable_title(x)
        }
        name = next((title for title in clues.titles if title and title in clear), "")
        return IdentifiedCard(outline, name, clues=clues, is_foreign=is_foreign)
    return None


def _trainer_or_energy(
    lexicon: Lexicon, outline: Outline, has_edges: bool, lines: list[Line]
) -> IdentifiedCard | None:
    top = [line.text for line in lines if outline.place(line.box.centre)[1] <= BANNER_END]
    labels = set(map(anchors.label, top))
    is_trainer = "trainer" in labels or any(
        wording.key(text) in vocabulary.TRAINER_KINDS for text in top
    )
    category: Category = "Trainer" if is_trainer else "Energy"
    titles = [text for text in top if not anchors.label(text)]
    names = [pair for title in titles for pair in lexicon.names[category].like(title).items()]
    name, likeness = max(names, key=lambda pair: pair[1], default=("", 0))
    if not is_trainer and wording.key(name) not in map(wording.key, titles):
        likeness -= 8  # "Energy" makes up most of each name, so any two are much alike
    if likeness >= anchors.CLEAR_NAME and (is_trainer or labels - {None} or has_edges):
        cards = lexicon.listings(name, category)[:MOST_CANDIDATES]
        ids, english = tuple(each.id for each in cards), cards[0].english_name if cards else ""
        return IdentifiedCard(outline, name, category, ids, sure=True, english_name=english)
    if has_edges and (labels - {None} or any(_ENERGY_NAME.search(wording.key(x)) for x in top)):
        return IdentifiedCard(outline, category, category)
    return None


def _is_settled(card: IdentifiedCard | None) -> bool:
    return bool(card and (card.sure or card.category == "Energy"))


def _may_be_translated(card: IdentifiedCard) -> bool:
    is_open = card.is_language_open or not (card.sure or card.clues.languages)
    return card.category == "Pokemon" and is_open
