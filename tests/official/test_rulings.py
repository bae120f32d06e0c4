"""Where the app does not know, it asks or says so, and does not rule on nothing."""

import re

import pytest

from tests.official.playing import PLAIN, SQUIRTLE, START, VULPIX, Screen, given
from tests.people.pages import form_on
from tests.visitor import FETCH, text_of

GAP = {"name": "Oddish", "hp": 200, "types": ["Grass"], "weakness_unknown": True}
ARON = {"name": "Aron", "hp": 50, "types": ["Metal"]}


def attacker(**attack):
    return [SQUIRTLE | {"attacks": [{"name": "Push", **attack}]}]


def damage_box(response):
    return re.search(r'id="damage"[^>]* value="([^"]*)"', response.json()["sheet"])[1]


@pytest.mark.parametrize(
    ("attack", "offered"),
    [
        ({"effect": "Does 20 damage to each Defending Pokémon."}, ["0", "20"]),
        ({"effect": "This attack does 30 damage for each heads."}, ["0", "30", "60", "90", "120"]),
        ({"damage": "?", "effect": "Flip a coin."}, [str(n) for n in range(0, 100, 10)]),
    ],
)
def test_damage_that_is_in_the_text_or_missing_is_asked(table, attack, offered):
    game = table(START, mia=attacker(**attack))
    assert "Push Work it out" in text_of(game.open("official/0/attacks"))
    form = game.open("official/0/attack?attack=0")
    assert "How much damage?" in text_of(form)
    assert damage_box(form) == ""
    assert re.findall(r'data-damage="(\d+)"', form.json()["sheet"]) == offered
    assert game.post("official/0/attack?attack=0", damage="", targets="active1").status_code == 422


def test_an_attack_that_does_no_damage_is_not_asked_about(table):
    game = table(START, mia=attacker(effect="Draw a card."))
    assert "Push No damage" in text_of(game.open("official/0/attacks"))
    assert damage_box(game.open("official/0/attack?attack=0")) == "0"


def test_a_missing_number_is_asked_once(table):
    game = table(START, mia=attacker(damage="?"), dad=[PLAIN])
    for damage in (40, 0):  # tails, the second time
        game.post("official/0/attack?attack=0", damage=damage, targets="active1")
        game.tap("", do="end_turn")
    assert damage_box(game.open("official/0/attack?attack=0")) == "40"


@pytest.mark.parametrize("sheet", ["attacks", "attack?attack=0"])
@pytest.mark.parametrize(
    ("reaction", "working"),
    [("weak", "20 ×2 Weakness = 40"), ("resists", "20 − 30 Resistance = 0"), ("neither", "20 dam")],
)
def test_an_unknown_weakness_is_asked_once_for_every_copy(table, sheet, reaction, working):
    game, sheet = table(START, dad=[GAP, GAP], format=2), f"official/0/{sheet}"
    assert "Is Oddish (Active) weak to Water?" in text_of(game.open(sheet))
    assert "Say first whether" in game.post("", move='{"do":"attack","damage":20}').json()["notice"]
    answered = game.tap(sheet, reaction=reaction)
    assert answered.json().keys() >= {"board", "sheet"}
    assert working in text_of(answered)
    game.tap("official/1/pokemon/active1", do="switch")
    assert working in text_of(game.open(sheet))


def test_the_answer_leads_back_to_the_attacks_without_javascript(table, parent):
    game = table(START, dad=[GAP], format=2)
    button = Screen(game.open("official/0/attacks")).button(reaction="weak")
    fields = {"version": game.version, "move": button.value}
    assert "= 40" in text_of(parent.submit(button.action, fields, follow_redirects=True))


def test_a_confused_card_of_1999_is_asked_about_its_own_weakness(table):
    game = table(START, *given(0, "confused"), mia=[GAP], edition="1999", format=2)
    game.tap("official/0/attack", reaction="weak")
    game.post("official/0/attack", damage=10, targets="active1")
    assert "20 ×2 Weakness = 40" in text_of(game.tap("", do="flip", heads=False))


@pytest.mark.parametrize("dad", [({"hp": 100}, VULPIX), (VULPIX, {"hp": 100})])
def test_two_defenders_are_each_doubled_once_at_most(table, dad):
    game = table(START, dad=dad, edition="2003-2on2")
    unknown = "active1" if "name" in dad[1] else "active2"
    form = text_of(game.open("official/0/attack"))
    assert "Damage on the card" in form
    assert "To Pokémon, after any Weakness" in form
    fields = {"damage": "20", "targets": ["active1", "active2"], unknown: "40"}
    board = text_of(game.post("official/0/attack", **fields))
    assert "Pokémon takes 40 damage" in board
    assert "Vulpix takes 20 ×2 Weakness = 40 damage" in board


def test_untracked_darkness_and_metal_are_announced_and_can_be_given(table):
    dark = SQUIRTLE | {"name": "Dark Squirtle"}
    game = table(START, mia=[dark], dad=[ARON], track_energy=False)
    for sheet in ("official/0/attacks", "official/0/attack"):
        said = text_of(game.open(sheet))
        assert "the sum counts 0 Special Darkness Energy on Dark Squirtle" in said
        assert "the sum counts 0 Special Metal Energy on Aron" in said
    game.tap("official/0/pokemon/active1", do="add_energy")
    game.tap("official/1/pokemon/active1", do="add_energy")
    assert "20 + 10 Darkness, − 10 Metal = 20" in text_of(game.open("official/0/attacks"))
    assert "not tracked" not in text_of(table(START, mia=[dark]).open("official/0/attacks"))


@pytest.mark.parametrize("card", [ARON, {"hp": 60}])
def test_namesakes_are_told_apart_as_targets(table, card):
    game, name = (
        table(START, mia=[SQUIRTLE, card, card], dad=[card] * 6),
        card.get("name", "Pokémon"),
    )
    form = text_of(game.open("official/0/attack"))
    assert all(f"{name} (Bench {place})" in form for place in range(1, 6))
    hit = game.post(
        "official/0/attack", damage="0", targets="active1", preview="", **{"far-bench4": 10}
    )
    assert f"{name} (Bench 4) will have" in text_of(hit)
    for sheet in ("", "official/0/energy", "official/0/retreat", "official/0/evolve"):
        assert 'aria-label=\\"(Bench 2)' in game.open(sheet).text


class TestWrongCard:
    ATTACKS = (
        *SQUIRTLE["attacks"],
        {"name": "Rest", "effect": "Heal."},
        {"name": "Ram", "damage": 90},
    )

    def correct(self, table, card, changes=(), **options):
        game = table(START, mia=[card], **options)
        form = form_on(game.visitor, f"{game.path}/official/0/correct/active1")
        form.send(dict(changes))
        return game.last_move["card"]

    def test_saving_it_as_shown_changes_nothing(self, table):
        card = SQUIRTLE | {"name": "Squirtle ex", "attacks": list(self.ATTACKS)}
        assert self.correct(table, card) == card

    def test_changing_one_attack_keeps_the_others_and_its_own_cost(self, table):
        card = SQUIRTLE | {"attacks": list(self.ATTACKS)}
        first, *others = self.correct(table, card, {"attacks-0-damage": "30+"})["attacks"]
        assert first == {"name": "Splash", "damage": "30+", "cost": ["Water"]}
        assert others == list(self.ATTACKS[1:])

    def test_an_attack_can_be_cleared(self, table):
        cleared = self.correct(table, SQUIRTLE, {"attacks-0-title": "", "attacks-0-damage": ""})
        assert cleared["attacks"] == SQUIRTLE["attacks"][1:]

    @pytest.mark.parametrize("prizes", [0, 1, 2, 3])
    def test_any_card_can_be_set_to_give_any_prizes_and_keeps_them(self, table, prizes):
        card = self.correct(table, {"name": "Mew ex", "hp": 90}, {"prizes": prizes})
        assert card["prizes"] == prizes
        assert self.correct(table, card, {"hp": 100})["prizes"] == prizes

    def test_under_another_name_the_new_name_decides_the_prizes(self, table):
        assert "prizes" not in self.correct(table, {"name": "Mew ex", "hp": 90}, {"name": "Mew"})
        doll = {"name": "Clefairy Doll", "hp": 10, "prizes": 0}
        assert "prizes" not in self.correct(table, doll, {"name": "Clefairy"})


@pytest.mark.usefixtures("with_cards")
class TestDeckCheck:
    def saved(self, parent, text):
        parent.submit("/decks/import", {"name": "Zap", "text": text})
        return text_of(parent.get("/official/check?deck=1"))

    def test_a_saved_decks_open_lines_count_and_keep_it_from_being_ready(self, parent):
        page = self.saved(parent, "4 Pikachu\n56 Fire Energy")
        assert "Zap has lines to look at 60 cards" in page
        assert "a game cannot offer those cards in one tap. Settle its lines" in page
        assert 'href="/decks/1/lines"' in parent.get("/official/check?deck=1").text

    def test_a_settled_deck_is_ready(self, parent):
        assert "Zap is ready to play 60 cards" in self.saved(parent, "4 Ralts\n56 Fire Energy")

    def test_too_many_copies_in_open_lines_fail(self, parent):
        page = self.saved(parent, "4 Ralts\n56 Fire Energy\n6 Pikachu")
        assert "this one has 66" in page
        assert "4 cards named Pikachu, and this one has 6" in page

    def test_lines_that_were_not_understood_take_up_room_and_hold_it_back(self, parent):
        assert "has lines to look at 60 cards" in self.saved(
            parent, "4 Ralts\n4 Zzqx\n52 Fire Energy"
        )

    def test_a_saved_decks_verdict_can_be_had_by_other_rules(self, parent):
        assert "By today’s rules" in self.saved(parent, "4 Pikachu ex\n56 Fire Energy")
        again = text_of(form_on(parent, "/official/check?deck=1").send({"edition": "1999"}))
        assert "Pikachu ex is newer than these rules" in again
        assert "By the 1999 rules. This does not judge tournament rotation" in again

    def test_an_uploaded_list_stays_for_other_rules(self, parent):
        page = parent.submit("/official/check", {"edition": "2025"}, files={"file": b"4 Ralts"})
        assert re.search(r"<textarea[^>]*>\s*4 Ralts</textarea>", page.text)

    @pytest.mark.parametrize(
        ("lines", "limited"),
        [
            ("9 Fire Energy Base Set", None),
            ("9 Fire Energy (Base Set 98)", None),
            ("5 Special Darkness Energy", "Darkness Energy"),
            ("5 Special Metal Energy", "Metal Energy"),
            ("4 Professor's Research\n4 Professor's Research (Professor Sada)", "Professor's"),
            ("4 Professor’s Research [Turo]\n4 Professor's Research SVI 189", "Professor's"),
        ],
    )
    def test_which_cards_have_the_four_copy_limit(self, parent, lines, limited):
        page = text_of(parent.submit("/official/check", {"edition": "2003", "text": lines}))
        assert "Not understood" not in page
        assert re.findall(r"4 cards named (\w+ Energy|\S+)", page) == ([limited] if limited else [])


class TestD20:
    def game(self, parent, mia, dad, **rules):
        named = [{"do": "identify", "player": n, "card": card} for n, card in enumerate((mia, dad))]
        head = {"format": 2, "game": "d20", "players": [{"name": "Mia"}, {"name": "Dad"}]}
        return parent.load(head | rules | {"moves": named})

    def test_a_missing_damage_is_asked_once(self, parent):
        card = {"name": "Muk", "hp": 70, "attacks": [{"name": "Sludge"}], "damage_unknown": True}
        game = self.game(parent, card, {"name": "Onix", "hp": 30, "attacks": []})
        assert "Tap this number." in text_of(parent.play(game, 15))
        told = {"do": "set_number", "player": 0, "of": "big", "value": 30}
        assert "Knocked out" in text_of(parent.play(game, told))
        parent.play(game, {"do": "identify", "player": 1, "card": {"name": "Abra", "hp": 30}})
        assert "30 against 30 HP" in text_of(parent.play(game, {"do": "pass"}, 15))

    def test_a_missing_weakness_is_asked_once_for_a_type(self, parent):
        fire = {"name": "Vulpix", "hp": 50, "type": "Fire", "attacks": [{"damage": "10"}]}
        gap = {"name": "Oddish", "hp": 200, "weakness": None}
        game = self.game(parent, fire, gap, weakness=True, damage_adds_up=True)
        parent.play(game, 15)
        parent.play(game, Screen(parent.get(game, headers=FETCH)).button(weak=True).move)
        next_card = {"do": "identify", "player": 0, "card": fire | {"name": "Ponyta"}}
        parent.play(game, {"do": "knock_out", "player": 0}, next_card, {"do": "pass"})
        assert "10 × 2" in text_of(parent.play(game, 15))
