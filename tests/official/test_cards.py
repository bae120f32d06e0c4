"""Fossils, Babies, Rare Candy, Tools and open lines, at the official table."""

import re

import msgspec
import pytest

from companion.catalogue import lineage
from companion.catalogue.conversion import to_official
from companion.catalogue.download import download
from companion.catalogue.printing import Printing
from tests.catalogue import service
from tests.official.playing import PLAIN, SQUIRTLE, START, WARTORTLE, Screen, Table, record
from tests.people.pages import form_on
from tests.visitor import text_of

EVOLVE, PLACE = "official/0/evolve/active1", "official/0/place/bench2"
KNOCK_OUT = {"do": "damage", "player": 0, "slot": "bench2", "amount": 200}
BLASTOISE = {"name": "Blastoise", "hp": 100, "stage": "stage2", "evolves_from": "Wartortle"}
CHARMANDER = {"name": "Charmander", "hp": 50, "stage": "basic"}
MORE_CARDS = [
    service.pokemon("base1-24", "Charmeleon", 80, "Fire", {}, "Stage1", evolveFrom="Charmander"),
    service.card("base1-70", "Clefairy Doll"),
]


@pytest.fixture
def with_more_cards(laptop, monkeypatch):
    monkeypatch.setattr(service, "CARDS", [*service.CARDS, *MORE_CARDS])
    with service.CardService() as running:
        download(laptop.database.folder, running.source)


def printed(card_id, name, stage="Basic", **more):
    """A catalogue's card, as a record holds it."""
    card = Printing(id=card_id, name=name, hp=60, stage=stage, set_name="A set", **more)
    return msgspec.to_builtins(to_official(card))


def evolve(game, card):
    return game.post(
        EVOLVE, move=msgspec.json.encode({"do": "evolve", "slot": "active1", "card": card}).decode()
    )


def knock_out(game):
    return text_of(game.post("", move=msgspec.json.encode(KNOCK_OUT).decode()))


def offered(game, sheet):
    return [each.move["card"]["name"] for each in Screen(game.open(sheet)).buttons]


def start_with(parent, text):
    """A game in its set-up, in which the first player has this list as a saved deck."""
    parent.submit("/decks/import", {"name": "Zap", "text": text})
    started = form_on(parent, "/official").send({"near-deck": "1", "edition": "2003"})
    return Table(parent, started.headers["location"])


class TestFossils:
    @pytest.mark.usefixtures("with_more_cards")
    @pytest.mark.parametrize("typed", ["mysterius fossil", "Misterious Fosil 62/62"])
    def test_a_slip_in_its_name_still_finds_it(self, under_way, typed):
        assert 'value="base3-62"' in under_way().open(f"{PLACE}?q={typed}").json()["sheet"]

    @pytest.mark.usefixtures("with_more_cards")
    def test_a_mysterious_fossil_is_found_and_does_not_end_the_game(self, under_way):
        game = under_way(prizes=1)
        assert 'value="base3-62"' in game.open(f"{PLACE}?q=mysterious fossil").json()["sheet"]
        game.post(PLACE, card_id="base3-62")
        assert "weakness_unknown" not in game.last_move["card"]
        told = knock_out(game)
        assert "is knocked out, for no prize" in told
        assert "wins" not in told

    @pytest.mark.parametrize(
        ("name", "is_won"),
        [
            ("mysterious fossil", False),
            ("Lillie's Poke Doll", False),
            ("Robo Substitute", False),
            ("Unidentified Fossil", True),
            ("Antique Dome Fossil", True),
        ],
    )
    def test_a_typed_one_gives_the_prize_that_it_prints(self, under_way, name, is_won):
        game = under_way(prizes=1)
        game.post(PLACE, name=name, hp=60)
        assert ("Dad wins" in knock_out(game)) == is_won

    def test_a_name_whose_printings_differ_is_asked_about(self, under_way):
        game = under_way()
        assert "some give none" in text_of(game.post(PLACE, name="Claw Fossil", hp=40))
        game.post(PLACE, name="Claw Fossil", hp=40, prizes=0)
        assert game.last_move["card"]["prizes"] == 0

    @pytest.mark.usefixtures("with_more_cards")
    def test_a_saved_decks_doll_is_one_tap(self, parent):
        game = start_with(parent, "4 Ralts\n2 Clefairy Doll\n2 Potion")
        assert offered(game, "official/0/place/active1") == ["Clefairy Doll", "Ralts"]
        assert "10 HP no prize" in text_of(game.open("official/0/place/active1"))

    def test_a_stored_game_keeps_the_prize_that_it_gave(self, under_way):
        fossil = {"name": "Mysterious Fossil", "hp": 10}
        game = under_way(KNOCK_OUT, mia=[PLAIN, PLAIN, fossil], prizes=1)
        assert "Dad wins" in text_of(game.open())


class TestLineage:
    PIKACHU = printed("base1-58", "Pikachu")

    @pytest.mark.parametrize(
        ("card_id", "stage"), [("neo1-12", "Basic"), ("ecard1-22", "Baby"), ("dp2-93", "Basic")]
    )
    def test_a_baby_becomes_what_it_prints_and_nothing_else(self, under_way, card_id, stage):
        game = under_way(mia=[printed(card_id, "Pichu", stage)], deck=[self.PIKACHU, SQUIRTLE])
        assert offered(game, EVOLVE) == ["Pikachu"]
        assert "Pichu only evolves into Pikachu" in text_of(evolve(game, SQUIRTLE))
        assert "Pichu evolves into Pikachu" in text_of(game.tap(EVOLVE, do="evolve"))

    def test_a_typed_baby_does_too(self, under_way):
        game = under_way(mia=[PLAIN])
        game.post("official/0/correct/active1", name="tyrogue", hp=30)
        assert evolve(game, printed("neo2-3", "Hitmontop")).status_code == 200

    def test_a_later_pichu_is_no_baby(self, under_way):
        game = under_way(mia=[printed("sv10-071", "Pichu")])
        assert "A Basic Pokémon goes on the Bench" in text_of(evolve(game, self.PIKACHU))

    @pytest.mark.parametrize(
        ("card", "refusal"),
        [
            (printed("base3-50", "Kabuto", "Stage1"), "evolves from Mysterious Fossil, not"),
            (printed("ex4-1", "Team Aqua's Cacturne", "Stage1"), "from Team Aqua's Cacnea, not"),
            (printed("cel25cc-CC024", "M Rayquaza EX", "MEGA"), "from Rayquaza EX, not"),
            (printed("smp-SM189", "Blastoise GX", None), "evolves from Wartortle, not"),
            (printed("sm3.5-39", "Mewtwo GX", None), "goes on the Bench"),
            (printed("swshp-SWSH139", "Pikachu V-UNION", "V-UNION"), "goes on the Bench"),
            (printed("new-1", "Newmon", "Stage1"), "does not know what that card evolves from"),
        ],
    )
    def test_a_card_with_no_parent_in_the_data_does_not_go_on_anything(
        self, under_way, card, refusal
    ):
        assert refusal in text_of(evolve(under_way(), card))

    @pytest.mark.parametrize("card_id", ["smp-SM189", "smp-SM236", "smp-SM239"])
    def test_an_older_catalogues_gx_promos_are_no_basics(self, card_id):
        assert not lineage.is_basic(Printing(id=card_id, name="Blastoise GX", hp=240))

    def test_stored_games_keep_the_evolutions_that_they_allowed(self, under_way):
        played = [
            {"do": "evolve", "slot": "active1", "card": SQUIRTLE},
            {
                "do": "evolve",
                "slot": "bench1",
                "card": {"name": "Kabuto", "hp": 30, "stage": "stage1"},
            },
        ]
        game = under_way(*played, mia=[{"name": "Pichu", "hp": 30, "stage": "baby"}, PLAIN])
        assert "Chansey evolves into Kabuto" in text_of(game.open())


class TestRareCandy:
    def test_a_saved_decks_stage_2_is_one_tap_and_no_overrule(self, under_way):
        game = under_way(deck=[WARTORTLE, BLASTOISE])
        assert "Blastoise 100 HP with Rare Candy" in text_of(game.open(EVOLVE))
        told = text_of(game.tap(EVOLVE, rare_candy=True))
        assert "plays a Trainer: Rare Candy. Mia’s Squirtle evolves into Blastoise" in told
        assert "overrule" not in game.last_move
        assert game.visitor.record(game.path)["format"] == 3

    def test_it_is_not_offered_for_another_line_or_onto_an_evolution(self, under_way):
        game = under_way(mia=[CHARMANDER], deck=[WARTORTLE, BLASTOISE])
        assert offered(game, EVOLVE) == []
        evolved = {"do": "evolve", "slot": "active1", "card": WARTORTLE}
        assert "Rare Candy" not in text_of(under_way(evolved, deck=[BLASTOISE]).open(EVOLVE))

    @pytest.mark.usefixtures("with_more_cards")
    def test_the_catalogue_knows_the_stage_1_that_the_deck_lacks(self, under_way):
        charizard = printed("base1-4", "Charizard", "Stage2", evolves_from="Charmeleon")
        game = under_way(mia=[SQUIRTLE, CHARMANDER], deck=[charizard])
        assert offered(game, EVOLVE) == []
        assert "Charmander evolves into…" in text_of(game.open("official/0/evolve"))
        assert offered(game, "official/0/evolve") == ["Charizard"]

    @pytest.mark.usefixtures("with_more_cards")
    def test_a_card_that_was_searched_for_can_take_it_too(self, under_way):
        game = under_way(mia=[CHARMANDER])
        game.press(Screen(game.post(EVOLVE, card_id="base1-4")).button(rare_candy=True))
        assert game.last_move["card"]["name"] == "Charizard"
        assert "Rare Candy" not in text_of(under_way().post(EVOLVE, card_id="base1-4"))

    def test_it_is_not_offered_for_a_card_that_grows_from_a_fossil(self, under_way):
        card = printed("sm11-106", "Aerodactyl GX", None, evolves_from="Unidentified Fossil")
        assert offered(under_way(deck=[card]), EVOLVE) == []

    def test_it_does_not_lift_the_first_turns_limit(self, parent):
        game = Table(parent, parent.load(record(START, edition="2025", deck=[BLASTOISE])))
        assert "on their first turn" in text_of(game.tap(EVOLVE, rare_candy=True))


class TestTools:
    def test_its_hp_comes_with_it_stays_through_evolving_and_goes_with_it(self, under_way):
        game = under_way(deck=[WARTORTLE])
        told = text_of(game.post("official/0/tool", slot="active1", extra_hp=50))
        assert "gets a Tool, and 50 more HP" in told
        assert re.search(r"90 ?/90 HP", told)
        assert game.visitor.record(game.path)["format"] == 3
        assert re.search(r"120 ?/120 HP", text_of(game.tap(EVOLVE, do="evolve")))
        game.post("official/0/pokemon/active1", amount=80, way="damage")
        told = text_of(game.tap("official/0/pokemon/active1", do="remove_tool"))
        assert "loses its Tool, and the 50 HP that it gave. It is knocked out" in told

    def test_one_with_no_hp_keeps_the_older_format(self, under_way):
        game = under_way()
        game.post("official/0/tool", slot="active1", extra_hp=0)
        assert game.visitor.record(game.path)["format"] == 2


def test_a_correction_says_what_changed_and_keeps_the_answer_about_weakness(under_way):
    rotom = {"name": "Rotom V", "hp": 190, "types": ["Lightning"], "weakness_unknown": True}
    game = under_way(dad=[rotom])
    game.tap("official/0/attacks", reaction="weak")
    form_on(game.visitor, game.address("official/1/correct/active1")).send({"hp": 240})
    assert "Dad’s Rotom V has 240 HP, not 190." in text_of(game.open())
    assert "20 ×2 Weakness = 40" in text_of(game.open("official/0/attacks"))
    assert game.visitor.record(game.path)["format"] == 3
    form_on(game.visitor, game.address("official/1/correct/active1")).send({"name": "Zapdos"})
    assert "keep_answers" not in game.last_move


@pytest.mark.parametrize(("edition", "most"), [("1999", 120), ("2003", 200), ("2025", 380)])
def test_the_hp_buttons_reach_the_biggest_card_of_the_day(under_way, edition, most):
    sheet = under_way(edition=edition).open(PLACE).json()["sheet"]
    buttons = re.findall(r'name="just_hp" value="(\d+)"', sheet)
    assert list(map(int, buttons)) == list(range(30, most + 1, 10))


@pytest.mark.parametrize(("worth", "more"), [(1, {}), (3, {"prizes": 3}), (0, {"prizes": 0})])
def test_a_card_known_by_its_hp_gives_the_prizes_chosen(under_way, worth, more):
    game = under_way()
    game.post(PLACE, just_hp=330, worth=worth)
    assert game.last_move["card"] == {"hp": 330, **more}


@pytest.mark.usefixtures("with_more_cards")
def test_a_decks_open_lines_are_named_and_each_leads_to_its_printings(parent):
    game = start_with(parent, "4 Pikachu\n56 Fire Energy")
    sheet = game.open("official/0/place/active1")
    assert "does not say which cards these lines mean" in text_of(sheet)
    (link,) = Screen(sheet).links
    assert 'value="base1-58"' in game.open(link).json()["sheet"]
    assert "these lines" not in text_of(game.open("official/1/place/active1"))
