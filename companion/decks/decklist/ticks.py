"""Checklists: the ticks and words that say whether the family has a card."""

import re
from collections.abc import Iterable, Iterator, Sequence

from companion.catalogue import spelling
from companion.decks.decklist import MAX_LINE, doubts
from companion.decks.decklist.lines import Line

_TICKS, _BOXES, _CROSSES = "✓✔☑✅☒🗹√👍", "☐□◻⬜🔲▢", "✗✘✖❌❎🚫👎"
# Each may be a bullet. Side by side they may be a checklist, or a list within a list.
_FILLED_AND_HOLLOW = (("●⬤⚫🟢", "○◯⚪⭕🔴"), ("■◼⬛🟩", "□◻⬜🟥"), ("★⭐", "☆"), ("+", "-"))
_SIGN = re.compile(r"^(?:[^\w\s+-]|[+-](?= ))|[^\w\s★☆+-](?=\ufe0f?$)")
_YES = """
    yes y yep yeah true t checked have haveit got gotit owned own collected
    inbinder indeck incollection
    ja j wahr waar oui vrai si sim verdadero verdadeiro vero
"""
_NO = """
    no n nope notyet false f unchecked need needed want wanted missing wishlist notowned donthave
    nein nee falsch onwaar non faux nao falso
"""
_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_WISH = re.compile(
    r"(?:my|i|we|still|cards)*(?:wish(?:es)?|want(?:s|ed)?|need(?:s|ed)?|missing|to(?:buy|get))"
    r"(?:list|cards)?"
    r"|(?:cartes)?(?:manquante?s|recherchees?|aacheter)|(?:listede)?souhaits|ilmemanque"
    r"|wunschliste|suchliste|fehl(?:t|en|ende)(?:noch|karten)?|(?:me)?faltan|(?:listade)?dese[oj]o?s"
    r"|mancanti|mancolista|faltam"
)
_MARK = rf"[\[(] ?[xX{_TICKS}{_CROSSES}]? ?[\])]|[{_TICKS}{_BOXES}{_CROSSES}]\ufe0f?"
_FIRST_MARK = rf"{_MARK}|\[[v*+]\]|x(?= [A-Z])|TRUE\b|FALSE\b|\?(?= )"
_IN_FRONT = re.compile(rf"(?:[-*•+] ?|\d+[.)] )?(?P<mark>{_FIRST_MARK})[ ,;]*(?P<card>.*)")
_BEFORE_A_MARK = re.compile(rf"(?<=[\w)])(?<!Unown)[,;]? (?=(?:{_MARK}) ?\w)")
_AFTER_A_MARK = re.compile(rf"(?<=[\]{_TICKS}{_BOXES}{_CROSSES}\ufe0f])[,;]? (?=\w)")
# [X] is also an Unown.
_BEHIND = re.compile(rf"(?P<card>.*?)(?<![ ,;:–-])(?<!Unown)[ ,;:–-]*(?P<mark>{_MARK})")
_WORD_BEHIND = re.compile(
    r"(?P<card>.*\w\)?)[ ,;:–(-]+(?P<mark>yes|no|true|false|have|got|owned|need|missing|wanted)\)?",
    re.I,
)
# Elsewhere N is a Trainer, and Y a Mega Charizard.
_LETTER_BEHIND = re.compile(r"(?P<card>.*\d/\d+)[ ,;:–-]+(?P<mark>[YNyn])")


def in_a_cell(cell: str) -> bool | None:
    """Return whether a cell says yes or no, or None if it is no tick and no answer."""
    mark = cell.strip("[]() \ufe0f")
    if not mark:
        return False if cell else None
    if mark in (*_TICKS, *"xXv*+"):
        return True
    return False if mark in (*_BOXES, *_CROSSES) else _WORDS.get(spelling.key(mark[:20]))


def unclear_crosses(marks: Iterable[str]) -> set[str]:
    """Return the marks that could mean yes or no. An x is a tick, unless others have a real one."""
    return {"x", "X"} if any(mark.startswith(tuple(_TICKS)) for mark in marks) else set()


def is_a_wish(name: str) -> bool:
    """Say whether a heading, a header or a sheet's name is that of cards which they lack."""
    return bool(_WISH.fullmatch(spelling.key(name[:40])))


def ticked(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines without their marks, leaving out the cards that are not ticked."""
    lines = [part for line in doubting_hollow(lines) for part in _one_for_each_mark(line)]
    marked = [("", line.text) if line.is_row else _marked(line.text) for line in lines]
    answers = {in_a_cell(mark) for mark, _ in marked if mark not in ("", "?")}
    crosses = unclear_crosses(mark for mark, _ in marked)
    for line, (mark, card) in zip(lines, marked, strict=True):
        line = line._replace(text=card)
        if not card:
            continue
        if mark == "?":
            yield line._replace(count_doubt=doubts.QUERIED)
        elif mark in crosses:
            yield line._replace(count_doubt=doubts.CROSSED.about(words=mark))
        elif mark and in_a_cell(mark):
            yield line
        elif not mark:
            # Where only ticks are used, no tick is how a card is left out.
            yield line._replace(count_doubt=doubts.NOT_TICKED) if answers == {True} else line
        elif True not in answers:
            # Boxes that are all empty are bullets, but a cross alone may mean yes or no.
            is_box = not mark.strip(f"[]() \ufe0f{_BOXES}")
            yield line if is_box else line._replace(count_doubt=doubts.CROSSED.about(words=mark))


def doubting_hollow(lines: Sequence[Line]) -> Iterator[Line]:
    """Ask about "○ Eevee" where there is a "● Pikachu"."""
    signs = [[] if line.is_row else _SIGN.findall(line.text[:MAX_LINE]) for line in lines]
    used = {sign for found in signs for sign in found}
    unclear = "".join(hollow for filled, hollow in _FILLED_AND_HOLLOW if used & set(filled))
    for line, found in zip(lines, signs, strict=True):
        mark = next((sign for sign in found if sign in unclear), None)
        yield line._replace(count_doubt=doubts.CROSSED.about(words=mark)) if mark else line


def _one_for_each_mark(line: Line) -> list[Line]:
    """For "[x] Abra, [ ] Onix" and "Abra ✓, Onix ✗"."""
    if line.is_row or "|" in line.text or len(re.findall(_MARK, line.text)) < 2:
        return [line]
    between = _BEFORE_A_MARK if _IN_FRONT.fullmatch(line.text) else _AFTER_A_MARK
    parts = between.split(line.text)
    is_each_marked = all(_marked(part)[0] for part in parts)
    return [line._replace(text=part) for part in parts] if is_each_marked else [line]


def without_mark(text: str) -> str:
    """Return the text without its tick, box or cross."""
    return _marked(text)[1]


def _marked(text: str) -> tuple[str, str]:
    if len(text) > MAX_LINE:
        return "", text
    found = _IN_FRONT.fullmatch(text)
    if "|" not in text:  # an attack's name or text may end in anything
        found = found or _BEHIND.fullmatch(text) or _WORD_BEHIND.fullmatch(text)
        found = found or _LETTER_BEHIND.fullmatch(text)
    return (found["mark"], found["card"]) if found else ("", text)
