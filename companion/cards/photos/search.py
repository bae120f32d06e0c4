"""The search of one photo: a glance, a finer survey if it needs one, and each lead in turn."""

from collections.abc import Callable

from companion.cards.photos import clues, edges, leads
from companion.cards.photos.leads import Kind, Lead
from companion.cards.photos.lexicon import Lexicon
from companion.cards.photos.pixels import Pixels
from companion.cards.photos.shapes import Box
from companion.cards.photos.transcript import Transcript, large_print
from companion.cards.photos.verdicts import Verdict, judge

# How many pixels the finding model is shown. Its time and its memory rise in step with them.
_GLANCE, _SURVEY, _CLOSE_LOOK, _FOOT_LOOK = 300_000, 1_700_000, 330_000, 50_000
# A card's width in those pixels, at which its name is always found, and its attacks too.
_NAMES_SHOW, _ATTACKS_SHOW = 170, 240
_NUMBER_SHOWS = 450  # the same in the photo's own pixels, for its printed number
_MOST_CLOSE_LOOKS = 30
_GLANCED, _SURVEYED, _SKIMMED = 0.1, 0.3, 0.65


class Search:
    def __init__(self, lexicon: Lexicon, pixels: Pixels, transcript: Transcript) -> None:
        self._lexicon, self._pixels, self._transcript = lexicon, pixels, transcript
        self._cards: list[Verdict] = []
        self._looked_at: list[Box] = []

    def run(self, progress: Callable[[float], None]) -> list[Verdict]:
        self._skim(progress)
        found = leads.find(self._lexicon, self._transcript.lines)
        for done, lead in enumerate(found, 1):
            if not self._is_explained(lead) and (card := self._follow(lead)):
                self._keep(card)
            progress(_SKIMMED + (1 - _SKIMMED) * done / (len(found) + 1))
        return self._cards

    def _skim(self, progress: Callable[[float], None]) -> None:
        whole = self._pixels.whole
        for box in large_print(self._transcript.look(whole, _GLANCE)):
            self._transcript.skim(box)
        progress(_GLANCED)
        found = leads.find(self._lexicon, self._transcript.lines)
        widths = [lead.guesses[0].width for lead in found if lead.kind == found[0].kind]
        shown = min(widths, default=1) * (_GLANCE / whole.width / whole.height) ** 0.5
        if shown >= _NAMES_SHOW:
            return
        self._transcript.forget()
        pixel_count = min(_GLANCE * (_ATTACKS_SHOW / shown) ** 2, _SURVEY)
        boxes = large_print(self._transcript.look(whole, pixel_count))
        for done, box in enumerate(boxes):
            progress(_SURVEYED + (_SKIMMED - _SURVEYED) * done / len(boxes))
            self._transcript.skim(box)

    def _is_explained(self, lead: Lead) -> bool:
        """Whether it is part of a known card. A name with an HP may lie on top of one."""
        point = lead.line.box.centre
        return any(
            lead.kind != Kind.NAME_AND_HP or card.outline.place(point)[1] < clues.HEADING_END
            for card in self._cards
            if card.outline.holds(point)
        )

    def _follow(self, lead: Lead) -> Verdict | None:
        fit = self._fit(lead)
        card = self._judge(lead, fit, thoroughly=False)
        if not (card and card.sure):
            card = self._judge(lead, fit, thoroughly=True)
        if not (card and (card.sure or card.category == "Energy")) and self._look_closely(fit):
            lead = self._better_lead(lead, fit)
            fit = self._fit(lead)
            card = self._judge(lead, fit, thoroughly=True) or card
        if card and card.sure and card.has_reprints and fit.outline.box.width >= _NUMBER_SHOWS:
            foot = fit.outline.box.part(-0.03, clues.FOOT_START, 1.03, 1.02)
            self._transcript.read_foot(fit.outline, self._transcript.look(foot, _FOOT_LOOK))
            numbered = self._judge(lead, fit, thoroughly=False)
            return numbered if numbered and numbered.sure else card
        return card

    def _fit(self, lead: Lead) -> edges.Fit:
        fits = (edges.fit(self._pixels, guess) for guess in lead.guesses)
        return max(fits, key=lambda fit: fit.support)

    def _judge(self, lead: Lead, fit: edges.Fit, *, thoroughly: bool) -> Verdict | None:
        lines = self._transcript.on(fit.outline, thoroughly=thoroughly)
        return judge(self._lexicon, lead, fit.outline, fit.support, lines)

    def _look_closely(self, fit: edges.Fit) -> bool:
        area = fit.outline.box
        is_repeat = any(seen.grown(0.4).holds(area.centre) for seen in self._looked_at)
        if is_repeat or len(self._looked_at) >= _MOST_CLOSE_LOOKS:
            return False
        self._looked_at.append(area)
        self._transcript.look(area.grown(1.15), _CLOSE_LOOK)
        return True

    def _better_lead(self, lead: Lead, fit: edges.Fit) -> Lead:
        """A close look may show the name of a card that was only known by an attack."""
        found = leads.find(self._lexicon, self._transcript.on(fit.outline, thoroughly=True))
        is_better = found and found[0].kind < lead.kind and not self._is_explained(found[0])
        return found[0] if is_better else lead

    def _keep(self, card: Verdict) -> None:
        """Of two verdicts on one place, such as a slab's label and its card, the better stays."""
        centre = card.outline.box.centre
        rivals = [each for each in self._cards if each.outline.box.grown(0.6).holds(centre)]
        rivals = [x for x in rivals if x.name == card.name or not (x.sure and card.sure)]
        if all((card.sure, card.points) > (each.sure, each.points) for each in rivals):
            self._cards = [each for each in self._cards if each not in rivals] + [card]
