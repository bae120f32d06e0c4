"""What the catalogue has lost: filled from a twin, or else known to be unknown."""

import pytest
from msgspec.structs import replace

from companion.catalogue import cleaning, gaps, lineage
from companion.catalogue.conversion import corrected, to_d20, to_official
from companion.catalogue.database import CardListing, CardRecord
from companion.catalogue.printing import Modifier, PrintedAttack, Printing

SLUDGE = PrintedAttack("Sludge", "30", ("Grass",), "Flip a coin.")
MUK = Printing(
    id="base3-13",
    name="Muk",
    hp=70,
    types=("Grass",),
    attacks=(SLUDGE,),
    weaknesses=(Modifier("Psychic", "×2"),),
)
REPRINT = replace(MUK, id="lc-16", attacks=(replace(SLUDGE, damage=""),), weaknesses=())


def after(step, *cards):
    records = [CardRecord(CardListing(c.id, c.name, "Pokemon", "", ""), c) for c in cards]
    return [each.printing for each in step(records)]


def test_a_gap_is_filled_from_a_twin():
    filled, _ = after(gaps.with_gaps_filled, REPRINT, MUK)
    assert (filled.attacks, filled.weaknesses) == (MUK.attacks, MUK.weaknesses)
    assert not to_official(filled).weakness_unknown


@pytest.mark.parametrize(
    "others",
    [
        [replace(MUK, hp=80)],
        [replace(MUK, attacks=(replace(SLUDGE, name="Slam"),))],
        [
            MUK,
            replace(
                MUK, id="x", attacks=(replace(SLUDGE, damage="40"),), weaknesses=(Modifier("Fire"),)
            ),
        ],
    ],
    ids=["other HP", "other attack", "twins disagree"],
)
def test_without_a_twin_it_is_unknown_in_both_games(others):
    left, *_ = after(gaps.with_gaps_filled, REPRINT, *others)
    d20, official = to_d20(left, with_weakness=True), to_official(left)
    assert (d20.weakness, d20.damage_unknown) == (None, True)
    assert (official.weakness_unknown, official.attacks[0].damage) == (True, "?")


def test_a_twin_can_vouch_that_an_attack_has_no_damage():
    filled, _ = after(gaps.with_gaps_filled, REPRINT, replace(REPRINT, id="base3-13"))
    assert not to_d20(filled).damage_unknown


def test_a_parents_correction_closes_the_gap():
    typed = replace(to_d20(REPRINT), damage_unknown=False)
    assert not to_d20(corrected(REPRINT, typed)).damage_unknown


@pytest.mark.parametrize("card", [{"types": ("Dragon",)}, {"resistances": (Modifier("Fighting"),)}])
def test_a_card_that_prints_no_weakness_is_not_asked_about(card):
    assert to_d20(replace(REPRINT, **card), with_weakness=True).weakness == ()


@pytest.mark.parametrize(
    ("name", "stage", "given", "parent"),
    [
        ("Brock's Graveler", "Stage1", "Geodude", "Brock's Geodude"),
        ("Lt. Surge's Raichu", "Stage1", "Pikachu", "Lt. Surge's Pikachu"),
        ("Erika's Gloom", "Stage1", "Erika’s Oddish", "Erika’s Oddish"),
        ("Dark Charizard", "Stage2", "Charmeleon", "Dark Charmeleon"),
        ("Dark Charmeleon", "Stage1", "Charmander", "Charmander"),
        ("Light Dragonite", "Stage2", "Dragonair", "Light Dragonair"),
        ("Raichu", "Stage1", "Pikachu ex", "Pikachu"),
        ("Gengar LV.X", "LEVEL-UP", None, "Gengar"),
    ],
)
def test_a_card_evolves_from_the_name_that_it_prints(name, stage, given, parent):
    assert lineage.parent(Printing(name=name, hp=60, stage=stage, evolves_from=given)) == parent


def test_a_gx_without_a_stage_evolves_as_its_species_does():
    species = Printing(id="a", name="Blastoise", hp=100, stage="Stage2", evolves_from="Wartortle")
    gx, ex = (Printing(id=each, name=f"Blastoise {each}", hp=200) for each in ("GX", "EX"))
    _, gx, ex = after(cleaning.with_stages_filled, species, gx, ex)
    assert (lineage.is_basic(gx), gx.evolves_from) == (False, "Wartortle")
    assert lineage.is_basic(ex)
