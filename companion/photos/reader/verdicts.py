"""Whether a lead turned out to be a card, and which."""

from typing import NamedTuple

from companion.catalogue.database import Category
from companion.photos.reader import leads, wording
from companion.photos.reader.clues import BANNER_END, Clues
from companion.photos.reader.edges import Fit
from companion.photos.reader.leads import Kind, Lead
from companion.photos.reader.lexicon import Lexicon
from companion.photos.reader.matching import MOST_CANDIDATES, match
from companion.photos.reader.shapes import Line, Outline

_CLEAR_EDGES = 0.62
_TRAINER_KINDS = ("item", "supporter", "stadium", "pokemontool")


class Verdict(NamedTuple):
    outline: Outline
    name: str
    category: Category = "Pokemon"
    candidates: tuple[str, ...] = ()
    sure: bool = False
    points: float = 0
    is_open_to_number: bool = False
    clues: Clues = Clues()


def judge(
    lexicon: Lexicon, lead: Lead, fit: Fit, lines: list[Line], clues: Clues
) -> Verdict | None:
    outline, has_edges = fit.outline, fit.support >= _CLEAR_EDGES
    if lead.kind in (Kind.TRAINER_OR_ENERGY, Kind.LABEL):
        return _trainer_or_energy(lexicon, outline, has_edges, lines)
    if lead.kind in (Kind.NAME_AND_HP, Kind.NAME, Kind.WORDS_AND_HP):
        clues = clues._replace(titles=(wording.title(lead.line.text), *clues.titles))
    found = match(lexicon, clues)
    signs = sum((has_edges, bool(clues.hp), bool(clues.damage), clues.has_small_print))
    if found.candidates and (found.sure or signs >= 2):
        ids = tuple(card.id for card in found.candidates)
        name = found.candidates[0].name
        return Verdict(
            outline, name, "Pokemon", ids, found.sure, found.points, found.has_twins, clues
        )
    says_hp = any(wording.says_hp(line.text) for line in lines)
    if lead.kind != Kind.ATTACK and clues.hp and signs + says_hp + clues.is_foreign >= 3:
        return Verdict(outline, next(filter(None, clues.titles), ""), clues=clues)
    return None


def _trainer_or_energy(
    lexicon: Lexicon, outline: Outline, has_edges: bool, lines: list[Line]
) -> Verdict | None:
    top = [line.text for line in lines if outline.place(line.box.centre)[1] <= BANNER_END]
    labels = set(map(leads.label, top))
    is_trainer = "trainer" in labels or any(wording.key(text) in _TRAINER_KINDS for text in top)
    category: Category = "Trainer" if is_trainer else "Energy"
    titles = [text for text in top if not leads.label(text)]
    names = [pair for title in titles for pair in lexicon.names[category].like(title).items()]
    name, likeness = max(names, key=lambda pair: pair[1], default=("", 0))
    if not is_trainer and wording.key(name) not in map(wording.key, titles):
        likeness -= 8  # "Energy" makes up most of each name, so any two are much alike
    if likeness >= leads.CLEAR_NAME and (is_trainer or labels - {None} or has_edges):
        ids = tuple(each.id for each in lexicon.others[name][:MOST_CANDIDATES])
        return Verdict(outline, name, category, ids, sure=True)
    if has_edges and (labels - {None} or any(wording.key(x).endswith("energy") for x in top)):
        return Verdict(outline, category, category)
    return None
