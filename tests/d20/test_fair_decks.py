import random
from collections import Counter

import pytest

from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import PrintedAttack, Printing
from companion.d20 import dealing, fairness
from companion.rules.d20.house_rules import HouseRules
from tests.catalogue import household
from tests.catalogue.household import counts, fill_box, saved
from tests.decks.boxing import count, deal, held
from tests.people.pages import form_on, seat
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue

MIXED = "12x Ralts\n9x Charizard BS 4\n9x Squirtle\n6x Lapras\n3x Pikachu ex\n1 Mewtwo"


def any_cards(generator, how_many):
    return [
        Printing(
            name=f"Card {number}",
            hp=generator.randrange(30, 250, 10),
            attacks=tuple(
                PrintedAttack("", str(generator.randrange(0, 150, 10)))
                for _ in range(generator.randrange(3))
            ),
        )
        for number in range(how_many)
    ]


@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(damage_adds_up=True)])
def test_a_deal_is_even_when_it_is_played_out(rules, monkeypatch):
    monkeypatch.setattr(fairness, "_TURNS", 20_000)
    generator = random.Random(1)
    decks = dealing.deal([any_cards(generator, 30)], 6, rules, 1, generator)
    matchup = fairness.Matchup(tuple(tuple(map(to_d20, it)) for it in decks), (6, 6), 1, rules)
    assert fairness.estimate(matchup).asked.chances[0] == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("sizes", [(12,), (13,), (6, 6), (6, 40)])
def test_a_deal_takes_no_more_copies_than_a_box_has(sizes):
    generator = random.Random(2)
    boxes = [any_cards(generator, size) for size in sizes]
    near, far = dealing.deal(boxes, 6, HouseRules(), 0, generator)
    taken = [near + far] if len(boxes) == 1 else [near, far]
    assert (len(near), len(far)) == (6, 6)
    assert all(Counter(cards) <= Counter(box) for cards, box in zip(taken, boxes, strict=True))


def test_a_home_made_giant_can_be_weighed():
    giant, small = Printing(name="Giant", hp=9999), Printing(name="Small", hp=10)
    assert dealing.chance([[giant] * 6, [small] * 6], HouseRules(damage_adds_up=True), 0) > 0.9


@pytest.mark.parametrize("size", [6, 20])
def test_start_game_plays_the_decks_that_are_shown(parent, laptop, size):
    fill_box(parent, MIXED)
    said = deal(parent, size)
    players = parent.record(parent.start())["players"]
    assert [(each["deck_size"], len(each["deck"])) for each in players] == [(size, size)] * 2
    assert all(card["name"] in said for each in players for card in each["deck"])
    assert (sum(held(laptop, "Red").values()), held(laptop, "Blue")) == (40, {})


def test_dealing_again_replaces_only_a_deal_that_nobody_has_changed(parent, laptop):
    fill_box(parent, "40x Ralts")
    own = household.paste(parent, "1 Ralts", name="Own")
    parent.submit(f"{own}/owner", {"person": 1})
    for size in (6, 20, 6):
        assert "evenly matched" in deal(parent, size)
    assert [each.name for each in saved(laptop)] == ["Blue’s fair deck", "Own", "Red’s fair deck"]
    count(parent, f"/decks/{saved(laptop)[0].id}", "Ralts", 1)
    deal(parent, 20)
    assert [counts(each)["sv01-084"] for each in saved(laptop)] == [7, 20, 1, 20]


def test_too_few_cards_are_counted_and_nothing_changes(parent, laptop):
    fill_box(parent, "11x Ralts")
    fill_box(parent, "30x Ralts", "Blue")
    assert "Two decks of 6 need 12 cards, and Red’s box has 11." in deal(parent, 6, source=1)
    assert "A deck of 20 needs 20 cards, and Red’s box has 11." in deal(parent, 20)
    assert saved(laptop) == []


def test_the_page_says_when_there_is_no_fair_deal(parent):
    fill_box(parent, "20x Dud | 10 HP | no attack")
    fill_box(parent, "20x Pikachu ex", "Blue")
    assert "no fair deal. At best, Blue wins about 99 games in 100" in deal(parent, 20)


def test_a_page_that_showed_other_players_deals_nothing(parent, laptop):
    fill_box(parent, "40x Ralts")
    form = form_on(parent, "/decks/fair")
    seat(parent, 1, "Leo")
    assert "players have changed" in text_of(parent.get(form.send(size=6).headers["location"]))
    assert saved(laptop) == []
