"""Following one lead, with no more reading than it takes to be sure."""

from companion.photos.reader import choosing, edges, leads
from companion.photos.reader.clues import FOOT_START, gather
from companion.photos.reader.leads import Kind, Lead
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.pixels import Pixels
from companion.photos.reader.shapes import Box
from companion.photos.reader.transcript import Choice, Transcript
from companion.photos.reader.verdicts import Verdict, judge

_CLOSE_LOOK, _FOOT_LOOK = 220_000, 50_000  # pixels shown to the finding model
_NUMBER_SHOWS = 560  # the width in pixels from which a card's printed number can be read
_MOST_CLOSE_LOOKS = 40


class Study:
    def __init__(self, lexicon: Lexicon, pixels: Pixels, transcript: Transcript) -> None:
        self._lexicon, self._pixels, self._transcript = lexicon, pixels, transcript
        self._looked_at: list[Box] = []

    def follow(self, lead: Lead) -> Verdict | None:
        fit = self._fit(lead)
        card = self._judge(lead, fit)
        if not _is_settled(card) and self._look_closely(fit.outline.box):
            # That may show the name of a card that was known only by its HP or an attack.
            found = leads.find(
                self._lexicon, self._transcript.read(fit.outline, choosing.headline_print)
            )
            if found and found[0].kind < lead.kind:
                lead, fit = found[0], self._fit(found[0])
            card = self._judge(lead, fit) or card
        if not _is_settled(card):
            card = self._judge(lead, fit, choosing.run_on_print) or card
        if not card and lead.kind == Kind.NAME:
            card = self._judge(lead, fit, choosing.weakness_print)
        if card and card.is_open_to_number and fit.outline.box.width >= _NUMBER_SHOWS:
            foot = fit.outline.box.part(-0.03, FOOT_START, 1.03, 1.02)
            self._transcript.look(foot, _FOOT_LOOK)
            numbered = self._judge(lead, fit, choosing.number_print)
            return numbered if numbered and numbered.sure else card
        return card

    def _fit(self, lead: Lead) -> edges.Fit:
        fits = (edges.fit(self._pixels, guess) for guess in lead.guesses)
        return max(fits, key=lambda fit: fit.merit)

    def _judge(
        self, lead: Lead, fit: edges.Fit, choose: Choice = choosing.headline_print
    ) -> Verdict | None:
        lines = self._transcript.read(fit.outline, choose)
        clues = gather(fit.outline, lines)
        clues = clues._replace(is_from_close_look=self._was_looked_at(fit.outline.box))
        return judge(self._lexicon, lead, fit, lines, clues)

    def _look_closely(self, card: Box) -> bool:
        if self._was_looked_at(card) or len(self._looked_at) >= _MOST_CLOSE_LOOKS:
            return False
        self._looked_at.append(card)
        self._transcript.look(card.grown(1.15), _CLOSE_LOOK)
        return True

    def _was_looked_at(self, card: Box) -> bool:
        return any(seen.grown(0.3).holds(card.centre) for seen in self._looked_at)


def _is_settled(card: Verdict | None) -> bool:
    return bool(card and (card.sure or card.category == "Energy" or card.clues.is_foreign))
