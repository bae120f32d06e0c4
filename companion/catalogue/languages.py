"""The languages that cards are printed in, and how a card's id tells its language.

An English card has TCGdex's id, such as base1-4. The same card in French is base1-4@fr, so that a
box, a picture or a form keeps the two apart by the id alone.
"""

ENGLISH = "en"
# Each by its own name, as a list of languages shows it.
OTHERS = {"fr": "Français", "de": "Deutsch", "es": "Español", "it": "Italiano", "pt": "Português"}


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
