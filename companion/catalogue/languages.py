"""The languages that cards are printed in, and how a card's id tells its language.

An English card has TCGdex's id, such as base1-4. The same card in French is base1-4@fr, so that a
box, a picture or a form keeps the two apart by the id alone.
"""

from companion.catalogue import spelling

ENGLISH = "en"
# Each by its own name, as a list of languages shows it.
OTHERS = {"fr": "Français", "de": "Deutsch", "es": "Español", "it": "Italiano", "pt": "Português"}

_CALLED = {
    ENGLISH: "eng english anglais anglaise englisch ingles inglese",
    "fr": "french francais francaise franzosisch frances francese vf",
    "de": "ger german allemand allemande deutsch aleman tedesco alemao",
    "es": "esp spanish espagnol espagnole spanisch espanol spagnolo espanhol",
    "it": "ita italian italien italienne italienisch italiano",
    "pt": "portuguese portugais portugaise portugiesisch portugues portoghese",
}
_BY_WORD = {word: code for code, words in _CALLED.items() for word in (code, *words.split())}
_SHORT = {"dt": "de", "frz": "fr"}  # those that do not begin a name
_REGIONS = frozenset(
    """
    us usa uk gb american british ca ch at eu european mx la latam latin america 419
    br brazil brazilian brasil brasile bresil brasilien portugal
    """.split()  # noqa: SIM905
)
_IN = frozenset({"in", "en", "em", "auf"})
_PRONOUNS = frozenset({"it", "es"})


def id_in(card_id: str, language: str) -> str:
    """Return the id of the same card in a language."""
    english = english_id(card_id)
    return english if language == ENGLISH else f"{english}@{language}"


def english_id(card_id: str) -> str:
    """Return TCGdex's id of a card in any language."""
    return card_id if language_of(card_id) == ENGLISH else card_id.rpartition("@")[0]


def language_of(card_id: str | None) -> str:
    """Return the language of the card with this id."""
    _, sign, language = (card_id or "").rpartition("@")
    return language if sign and language in OTHERS else ENGLISH


def take_mark(text: str) -> tuple[str, str]:
    """Split a text into the rest and the language that it names, as "Pikachu 58/102 FR" does.

    The language is "" if it names none.
    """
    words = text.split()
    for place in reversed(range(len(words) if len(words) > 1 else 0)):
        language = _called(words[place])
        if language and (len(spelling.key(words[place])) > 2 or _is_a_code(words, place)):
            start = place - (place > 1 and words[place - 1].lower() in _IN)
            return " ".join(words[:start] + words[place + 1 :]), language
    return text, ""


def _called(word: str) -> str:
    """Return the language with this code or name, or "" if there is none."""
    return _BY_WORD.get(spelling.key(word), "")


def labelled(label: str) -> str:
    """Return the language of a label such as "engl." or "pt-BR", or "" unless it is clearly one.

    It is for a text that is known to name a language.
    """
    said = {_shortened(word) for word in spelling.words(label) if word not in _REGIONS}
    return said.pop() if len(said) == 1 else ""


def _shortened(word: str) -> str:
    begun = {code for name, code in _BY_WORD.items() if len(word) > 2 and name.startswith(word)}
    return begun.pop() if len(begun) == 1 else _called(word) or _SHORT.get(word, "")


def _is_a_code(words: list[str], place: int) -> bool:
    """Some are also words within names and sets, which may be typed in capitals."""
    if place == len(words) - 1:
        return not _ends_a_remark(words)
    around = "".join(words[max(place - 1, 0) : place + 2])
    return words[place].isupper() and not (around.isalpha() and around.isupper())


def _ends_a_remark(words: list[str]) -> bool:
    """As the last word of "Pikachu 58/102 got it" does, unless capitals set it off."""
    *card, before, last = words
    is_set_off = last.isupper() and not "".join(words).isupper()
    follows_a_word = before.isalpha() and len(before) > 2 and any(map(str.isdecimal, "".join(card)))
    return spelling.key(last) in _PRONOUNS and follows_a_word and not is_set_off
