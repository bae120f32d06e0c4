import pytest

from companion.rules.official.deck_check import ListedCard, check, is_legal
from companion.rules.official.editions import EDITIONS, RULES_1999, RULES_2003

MEWTWO = ListedCard("Mewtwo", 4, "basic")


def deck(*entries, size=60, energy=24):
    """The entries, made up to size with basic Energy and single Trainers."""
    trainers = size - energy - sum(entry.count for entry in entries)
    singles = [ListedCard(f"Trainer {number}", 1) for number in range(trainers)]
    return [*entries, ListedCard("Psychic Energy", energy, "basic_energy"), *singles]


def found(entries, edition=RULES_2003):
    return [(finding.rule, finding.count) for finding in check(entries, edition)]


@pytest.mark.parametrize(("size", "fix"), [(58, "Add 2."), (61, "Take out 1.")])
def test_a_deck_has_exactly_60_cards(size, fix):
    findings = check(deck(MEWTWO, size=size), RULES_2003)
    assert not is_legal(findings)
    assert str(findings[0].text).endswith(fix)


def test_a_deck_needs_a_basic():
    assert found(deck(ListedCard("Mewtwo", 0, "basic"))) == [("basic", 0)]


def test_at_most_four_of_a_name_across_printings():
    assert found(deck(MEWTWO, ListedCard("MEWTWO ", 1, "basic"))) == [("copies", 5)]


def test_ex_and_owners_names_count_apart():
    assert (
        found(deck(MEWTWO, ListedCard("Mewtwo ex", 4), ListedCard("Team Rocket's Mewtwo", 4))) == []
    )


def test_the_two_nidoran_count_apart():
    assert (
        found(deck(ListedCard("Nidoran♀", 4, "basic"), ListedCard("Nidoran ♂", 4, "basic"))) == []
    )


def test_basic_energy_is_exempt():
    basic, special = (
        ListedCard("Metal Energy", 4, kind) for kind in ("basic_energy", "special_energy")
    )
    assert found(deck(MEWTWO, basic, special, energy=20)) == []


@pytest.mark.parametrize("name", ["Darkness Energy", "Metal Energy"])
def test_special_darkness_and_metal_are_limited_to_four(name):
    assert found(deck(MEWTWO, ListedCard(name, 5, "special_energy"))) == [("copies", 5)]


@pytest.mark.parametrize(("energy", "advised"), [(19, True), (20, False), (30, False), (31, True)])
def test_20_to_30_energy_is_advice(energy, advised):
    findings = check(deck(MEWTWO, energy=energy), RULES_2003)
    assert (bool(findings), is_legal(findings)) == (advised, True)


def test_cards_newer_than_the_edition_are_pointed_out():
    entries = deck(
        ListedCard("Mewtwo ex", 2, "basic"), ListedCard("Metal Energy", 1, "special_energy")
    )
    assert found(entries, RULES_1999) == [("edition", 2), ("edition", 1)]


def test_more_than_four_darkness_energy_that_may_be_special_is_pointed_out():
    entries = deck(MEWTWO, ListedCard("Darkness Energy", 5, "basic_energy"))
    assert [each.rule for each in check(entries, RULES_2003)] == ["special"]
    assert is_legal(check(entries, RULES_2003))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
@pytest.mark.parametrize(
    ("entries", "is_refused"),
    [
        ([ListedCard("Mewtwo Star", 2)], True),
        ([ListedCard("Mewtwo ☆", 1), ListedCard("Espeon ★", 1)], True),
        ([ListedCard("Gyarados ☆ δ", 1), ListedCard("Pikachu Star", 1)], True),
        (
            [
                ListedCard("Mewtwo ☆", 1),
                ListedCard("Darkrai Prism Star", 1),
                ListedCard("Star Piece", 4),
            ],
            False,
        ),
        (
            [ListedCard("Shining Magikarp", 1, id="neo3-66"), ListedCard("shining magikarp", 1)],
            True,
        ),
        ([ListedCard("Shining Magikarp", 1), ListedCard("Shining Gyarados", 1)], False),
        ([ListedCard("Shining Celebi", 2, id="neo4-106")], True),
        ([ListedCard("Shining Celebi", 4, id="smp-SM79"), ListedCard("Shining Mew", 4)], False),
        ([ListedCard("Miracle Energy", 2, "special_energy")], True),
    ],
)
def test_a_card_that_prints_a_limit_of_one_has_it_in_every_edition(edition, entries, is_refused):
    assert ("only_one" in [each.rule for each in check(entries, edition)]) == is_refused
