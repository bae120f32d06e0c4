"""Naming or correcting a card keeps all that the table already knows."""

import html
import json
import re
from html.parser import HTMLParser

import pytest

from companion.catalogue.conversion import to_d20
from companion.d20 import sayings
from companion.rules import records
from tests.catalogue import household
from tests.catalogue.household import saved
from tests.d20.boards import asks
from tests.d20_records import (
    FINISH,
    NO,
    NOT_WEAK,
    UNDO,
    WEAK,
    card,
    house,
    identify,
    kind,
    number,
    pick,
    record,
)
from tests.photos import scripted_reader
from tests.photos.scripted_reader import seen
from tests.visitor import FETCH, text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

PIKACHU, CHARIZARD = "base1-58", "base1-4"  # two attacks, and one that is mighty
FRAIL = identify(1, 10, 10)
NAMED = {"name": "Zap", "hp": "60"}
DECK = [card(50, 30, name="One"), card(50, 10, 20, name="Two"), {"name": "Bare", "hp": 50}]


class Fields(HTMLParser):
    """What a browser would post of this part of a page, if nothing were touched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_off = attrs.get("type") in ("checkbox", "radio") and "checked" not in attrs
        if tag == "input" and "name" in attrs and not is_off:
            self.values[attrs["name"]] = attrs.get("value") or ""
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]


def pencil(parent, game, seat=0):
    page = parent.get(f"{game}/card/{seat}").text
    return Fields(re.search(r'<form id="card-form".*?</form>', page, re.S)[0]).values


def send(parent, game, fields, seat=0):
    ticked = {name: value for name, value in fields.items() if value is not None}
    return parent.submit(f"{game}/card/{seat}", ticked, headers=FETCH)


def type_in(parent, game, changes, seat=0):
    response = send(parent, game, pencil(parent, game, seat) | changes, seat)
    assert response.status_code == 200, text_of(response)


def find(parent, game, card_id):
    response = send(parent, game, {"card_id": card_id, "version": parent.version(game)})
    assert response.status_code == 200, text_of(response)
    return text_of(response)


def state(parent, game):
    """By way of the record, so that it must hold everything too."""
    return records.read(parent.get(f"{game}/record.json").content)[1]


def fighter(parent, game, seat=0):
    return state(parent, game).sides[seat].active


@pytest.mark.parametrize("attack", [{}, {"attacks-0-title": "Zap", "attacks-0-damage": "90"}])
def test_a_12_still_misses_once_a_mighty_card_is_typed(parent, attack):
    game = parent.load(record(kind(0, "mighty"), FRAIL))
    type_in(parent, game, NAMED | attack)
    assert "Miss!" in text_of(parent.play(game, 12))
    assert parent.record(game)["format"] == (1 if attack else 2)


@pytest.mark.parametrize("which", ["two", "one", "mighty", "none"])
def test_a_name_and_hp_alone_keep_the_kind_twice_over_and_in_the_saved_deck(parent, laptop, which):
    game = parent.load(record(kind(0, which)))
    type_in(parent, game, NAMED)
    type_in(parent, game, {"name": "Zip", "hp": "70"})
    assert fighter(parent, game).kind == which
    parent.play(game, FINISH)
    parent.submit(f"{game}/deck/0")
    kept = to_d20(saved(laptop)[0].contents.pokemon[0])
    assert (kept.name, kept.kind, kept.damage_unknown) == ("Zip", which, which != "none")


def test_an_attack_that_was_only_counted_is_not_worth_0(parent):
    game = parent.load(record(kind(0), FRAIL))
    type_in(parent, game, NAMED | {"attacks-0-title": "Zap"})
    parent.play(game, 8)
    assert asks(parent, game, sayings.IS_IT_ENOUGH["small"], "Mia")


def test_numbers_that_were_tapped_are_in_the_form_and_stay(parent):
    game = parent.load(house(kind(0), number(0, "hp", 80), number(0, "big", 40), FRAIL))
    form = pencil(parent, game)
    assert [form[name] for name in ("hp", "attacks-0-damage", "attacks-1-damage")] == [
        "80",
        "40",
        "?",
    ]
    type_in(parent, game, {"name": "Zap"})
    assert "40 against 10 HP" in text_of(parent.play(game, 17))


def test_a_number_that_is_changed_in_the_form_is_gone(parent):
    game = parent.load(house(kind(0), number(0, "big", 40), FRAIL))
    type_in(parent, game, NAMED | {"attacks-0-damage": "50"})
    named = fighter(parent, game)
    assert (named.big, [each.damage for each in named.card.attacks]) == (None, ["50", "?"])


@pytest.mark.parametrize(
    ("told", "changes", "after"),
    [
        ("mighty", {"mighty": None}, "one"),
        ("one", {"mighty": "y"}, "mighty"),
        ("two", {"attacks-0-damage": "30", "attacks-1-damage": ""}, "one"),
        ("mighty", {"attacks-0-damage": "30", "attacks-1-damage": "40"}, "two"),
        ("two", {"no_attack": "y"}, "none"),
    ],
)
def test_a_parent_can_still_change_the_kind_in_the_form(parent, told, changes, after):
    game = parent.load(record(kind(0, "none"), kind(0, told)))
    type_in(parent, game, NAMED | changes)
    assert fighter(parent, game).kind == after


def test_a_form_that_was_open_meanwhile_takes_nothing_back(parent):
    game = parent.load(record())
    form = pencil(parent, game) | NAMED | {"attacks-0-damage": "90"}
    parent.play(game, kind(0, "mighty"))
    assert send(parent, game, form).status_code == 409
    send(parent, game, form | {"version": 1, "tap": "again"})
    assert (fighter(parent, game).card.name, fighter(parent, game).kind) == ("Zap", "mighty")


@pytest.mark.parametrize("printed", [(), (30,), (10, 20)])
@pytest.mark.parametrize("overrule", ["two", "one", "mighty", "none"])
def test_correcting_the_hp_keeps_an_overrule(parent, printed, overrule):
    game = parent.load(record(identify(0, 50, *printed), kind(0, overrule)))
    type_in(parent, game, {"hp": "70"})
    corrected = fighter(parent, game)
    assert (corrected.kind, corrected.card.hp) == (overrule, 70)
    assert [each.points for each in corrected.card.attacks] == list(printed)


def test_an_open_roll_is_judged_by_the_overrule(parent):
    game = parent.load(record(identify(0, 50, 30), kind(0, "two"), 8))
    type_in(parent, game, {"hp": "70"})
    assert state(parent, game).question == "enough"


def test_a_search_keeps_a_fix_and_puts_a_wrong_answer_right_aloud(parent):
    fixed = parent.load(record(kind(0, "one"), kind(0, "mighty")))
    find(parent, fixed, PIKACHU)
    assert fighter(parent, fixed).kind == "mighty"
    answered = parent.load(record(kind(0, "two")))
    assert "This card has one attack, and is mighty." in find(parent, answered, CHARIZARD)
    assert fighter(parent, answered).kind == "mighty"


def test_a_search_keeps_mighty_for_a_card_with_one_attack(parent, laptop):
    plain = next(
        each
        for name in ("Ralts", "Lapras", "Squirtle", "Pikachu")
        for each in laptop.catalogue.search(name).cards
        if to_d20(each).kind == "one"
    )
    game = parent.load(record(kind(0, "mighty"), FRAIL))
    find(parent, game, plain.id)
    assert "Miss!" in text_of(parent.play(game, 12))
    assert parent.record(game)["format"] == 1


def test_a_wrong_card_s_might_is_not_handed_on(parent):
    game = parent.load(record())
    find(parent, game, CHARIZARD)
    find(parent, game, PIKACHU)
    assert not fighter(parent, game).card.mighty


@pytest.mark.parametrize(("index", "after"), [(0, "mighty"), (1, "two"), (2, "mighty")])
def test_a_pick_in_the_sheet_keeps_mighty(parent, index, after):
    game = parent.load(record(pick(0), kind(0, "mighty"), decks=(DECK, ())))
    offers = re.findall(r"name=\"move\" value='(.*?)'", parent.get(f"{game}/card/0").text)
    moves = [json.loads(html.unescape(each)) for each in offers]
    parent.play(game, next(move for move in moves if move["index"] == index))
    assert (fighter(parent, game).card.name, fighter(parent, game).kind) == (
        DECK[index]["name"],
        after,
    )


def test_damage_and_knockouts_stay_and_undo_takes_back_only_the_name(parent):
    told = kind(0, "mighty"), 20, kind(1), 8, number(1, "small", 20), number(0, "hp", 60)
    game = parent.load(house(*told, damage_adds_up=True))
    before = state(parent, game)
    type_in(parent, game, {"name": "Zap"})
    side = state(parent, game).sides[0]
    assert (side.tapped, side.hp_left, side.active.knockouts) == (True, 40, 1)
    parent.play(game, UNDO)
    assert state(parent, game) == before


@pytest.mark.parametrize(("answer", "damage"), [(WEAK, 80), (NOT_WEAK, 40)])
@pytest.mark.parametrize("attacker", [{}, {"type": "Fire"}])
def test_an_answer_about_weakness_is_not_asked_again(parent, answer, damage, attacker):
    told = identify(0, 60, 20, **attacker), 12, number(1, "hp", 200), answer | {"by_type": True}
    game = parent.load(house(*told, weakness=True, damage_adds_up=True))
    type_in(parent, game, {"name": "Moss"}, seat=1)
    parent.play(game, 1, 12)
    assert state(parent, game).sides[1].damage == damage


def test_a_second_type_can_be_typed_kept_and_taken_away(parent):
    game = parent.load(house(weakness=True))
    type_in(parent, game, NAMED | {"type": "Fire", "second_type": "Water"})
    type_in(parent, game, {"name": "Steam"})
    assert fighter(parent, game).types == ("Fire", "Water")
    type_in(parent, game, {"second_type": ""})
    assert fighter(parent, game).types == ("Fire",)


def test_an_own_card_s_photo_starts_from_what_was_typed(parent, reader):
    game = parent.load(house(kind(0, "mighty"), number(0, "big", 35), weakness=True))
    type_in(parent, game, NAMED | {"type": "Fire", "weak_to": "Water"})
    photo = {"photo": reader.photo_of(seen(name="Blurred", hp=900))}
    key = parent.submit(f"{game}/photos/upload", files=photo, headers=FETCH).json()["photo"]
    chips = Fields(parent.get(f"{game}/card/0", params={"photo": key}).text).values
    assert send(parent, game, chips | {"card_id": "own"}).status_code == 200
    own = fighter(parent, game).card
    assert own.id.startswith("own-")
    assert (own.name, own.hp, own.kind, own.big.points) == ("Zap", 60, "mighty", 35)
    assert (own.type, own.weakness) == ("Fire", ("Water",))


def test_what_is_told_after_the_name_reaches_the_saved_deck(parent, laptop):
    bare = {"do": "identify", "player": 0, "card": {"name": "Zap", "hp": 60}}
    game = parent.load(house(bare, kind(0, "mighty"), number(0, "big", 40), FINISH))
    parent.submit(f"{game}/deck/0")
    kept = to_d20(saved(laptop)[0].contents.pokemon[0])
    assert (kept.kind, kept.big.points, kept.damage_unknown) == ("mighty", 40, False)


def test_a_stored_game_that_lost_a_kind_replays_as_it_was_played(parent):
    game = parent.load(record(kind(0, "mighty"), identify(0, 60, 10), 12, NO))
    assert state(parent, game).sides[1].tapped
