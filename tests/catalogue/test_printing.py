import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.catalogue import lineage
from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import Modifier, PrintedAttack, Printing
from companion.catalogue.special_cards import is_mighty
from companion.rules.d20.cards import Card


@pytest.mark.parametrize(
    "name",
    [
        *("Pikachu-EX", "Pikachu ex", "Eevee & Snorlax GX", "Eevee V", "Radiant Eevee", "Mew δ"),
        *("Flygon ex δ", "Gengar LV.X", "Ho-Oh", "Type: Null", "Team Rocket's Mewtwo"),
    ],
)
def test_a_title_or_a_legendary_species_is_mighty(name):
    assert is_mighty(name)


@pytest.mark.parametrize("name", ["Meganium", "Calyrexy", "Toxapex", "Unown M", "Mr. Mime"])
def test_only_whole_words_count(name):
    assert not is_mighty(name, "Basic")


def test_unown_v_is_mighty_only_as_a_pokemon_v():
    assert is_mighty("Unown V", "Basic", 180)
    assert not is_mighty("Unown V", "Basic", 50)


def test_a_card_keeps_what_is_printed_on_it(catalogue):
    card = catalogue.get("base1-4")
    assert (card.set_name, card.number, card.evolves_from) == ("Base Set", "4/102", "Charmeleon")
    assert card.attacks == (PrintedAttack("Fire Spin", "100", ("Fire",)),)
    assert card.weaknesses + card.resistances == (
        Modifier("Water", "×2"),
        Modifier("Fighting", "-30"),
    )
    assert to_d20(card).kind == "mighty"
    assert not lineage.is_basic(card)
    assert msgspec.json.decode(msgspec.json.encode(card), type=Printing) == card


def test_a_nameless_attack_keeps_its_damage(catalogue):
    assert to_d20(catalogue.get("exu-!")).big.points == 20


def test_play_still_asks_about_a_card_without_listed_attacks(catalogue):
    assert to_d20(catalogue.get("smp-SM226")).kind is None


def test_a_missing_stage_comes_from_namesakes(catalogue):
    assert catalogue.get("smp-SM226").stage == "Stage2"


def test_too_many_attacks_keep_the_smallest_and_the_biggest():
    attacks = tuple(PrintedAttack("Hit", str(damage)) for damage in (30, 40, 50, 20, 90, 10))
    card = to_d20(Printing(name="Octopus", hp=80, attacks=attacks))
    assert (card.small.points, card.big.points) == (10, 90)


def test_a_d20_card_survives_becoming_a_printing(catalogue):
    card = to_d20(catalogue.get("base1-10"))
    assert to_d20(Printing.from_card(card)) == card


texts = st.text(max_size=60)


@settings(deadline=None)
@given(texts, st.integers(), st.lists(st.builds(PrintedAttack, texts, texts), max_size=7))
def test_any_printing_makes_a_card_that_a_record_accepts(text, hp, attacks):
    card = to_d20(Printing(id=text, name=text, hp=hp, types=(text,), attacks=tuple(attacks)))
    assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card
