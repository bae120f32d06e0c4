"""The catalogues are complete, and the files that the app reads were compiled from them."""

import pytest
from babel.messages import Catalog

from companion.web.household_language import FOLDER
from scripts import translations

ADVICE = "run python -m scripts.translations"


@pytest.fixture(scope="module")
def sentences():
    return translations.sentences()


@pytest.mark.parametrize("code", translations.CODES)
def test_a_catalogue_has_every_sentence_with_its_blanks_and_is_compiled(sentences, code):
    catalogue = translations.read(code)
    assert list(translations.faults(catalogue, sentences)) == [], ADVICE
    is_current = (FOLDER / f"{code}.mo").read_bytes() == translations.compiled(catalogue)
    assert is_current, ADVICE


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("{who} wins", None, "missing"),
        ("{who} wins", "", "missing"),
        ("{who} wins", "Gagné", "other blanks"),
        ("{who} wins", "{qui} gagne", "other blanks"),
        ("{who} wins", "{who gagne", "other blanks"),
        (("{count} card", "{count} cards"), ("{count} carte", ""), "missing"),
        (("{count} card", "{count} cards"), ("{count} carte", "des cartes"), "other blanks"),
        ("Your *Bench*", "Ton *Banc", "other blanks"),
        (None, "Vieux", "no longer used"),
    ],
)
def test_each_kind_of_fault_is_found(english, translated, fault):
    wanted, catalogue = Catalog(), Catalog()
    if english:
        wanted.add(english)
    if translated is not None:
        catalogue.add(english or "Old", translated)
    (found,) = translations.faults(catalogue, wanted)
    assert found.startswith(fault)
