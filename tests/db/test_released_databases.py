"""What each released version wrote must open whole in every later one.

Add a folder of fixtures and a class for a new version. Never edit a fixture.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from companion.catalogue import own
from companion.commands import backups
from companion.cup import cups
from companion.d20 import sayings
from companion.db.files import FILE_NAME
from companion.db.things import Help
from companion.decks import store as decks_store
from companion.people import store as people_store
from companion.rules import records
from companion.trophies import store as trophies_store
from tests.backups.deleting import deleted, put_back
from tests.backups.homes import send_back
from tests.calls import read
from tests.d20.boards import asks, said, says
from tests.d20_records import FINISH, UNDO
from tests.decks.boxing import deal, held, unclaimed
from tests.games.evening import each
from tests.people.pages import add, everyone, form_on, help_of, looks, names, next_game, seat
from tests.photos.scripted_reader import crop_of
from tests.photos.steps import keep, pictures_on
from tests.visitor import text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
GAMES = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


@pytest.fixture(autouse=True, params=["found in place", "restored"])
def _old_database(request, tmp_path):
    """Put the database of the class's FOLDER in the data folder, in each way that it can come."""
    path = FIXTURES / request.cls.FOLDER / FILE_NAME
    (folder := tmp_path / "data").mkdir()
    if request.param == "restored":
        backups.restore_from(folder, path)
    else:
        shutil.copy(path, folder)


def as_far_as(known, value):
    """The value without the fields that later versions have added."""
    if isinstance(known, dict) and isinstance(value, dict):
        return {key: as_far_as(known[key], value[key]) for key in known if key in value}
    if isinstance(known, list) and isinstance(value, list) and len(known) == len(value):
        return [as_far_as(*pair) for pair in zip(known, value, strict=True)]
    return value


def terms(parent):
    game = parent.start()
    return each(parent, game, "deck_size"), each(parent, game, "shields")


class TestVersion1:
    FOLDER = "format-1"

    @pytest.mark.parametrize("name", GAMES)
    def test_each_game_opens_and_its_record_ends_as_it_did(self, parent, name):
        game, written = GAMES[name], (FORMAT_1 / f"{name}.json").read_bytes()
        record, state = records.read(written)
        summary = json.loads(json.dumps(record.ruleset.summary(state)))
        assert as_far_as(game["replay"], summary) == game["replay"]
        assert parent.version(game["path"]) == game["version"]
        assert as_far_as(json.loads(written), parent.record(game["path"])) == json.loads(written)

    def test_an_undone_roll_and_a_rematch_are_still_known(self, parent):
        game = GAMES["saved-decks"]["path"]
        parent.play(game, "throw")
        assert parent.record(game)["moves"][-1] == {"do": "roll", "value": 3}
        assert f'data-rematch="{GAMES["rematch"]["path"]}"' in parent.get(GAMES["won"]["path"]).text

    def test_players_options_and_decks_are_all_there(self, parent):
        assert "2 won of 3 0 won in a row 1 killshot against Dad 2–1" in text_of(
            parent.get("/scoreboard")
        )
        players = parent.record(parent.start())["players"]
        assert [player["name"] for player in players] == ["Zoë 🦊", "Dad"]
        assert [card["name"] for card in players[1]["deck"]] == ["Squirtle", "Squirtle", "Flabébé"]
        exported = parent.get("/decks/1/export").text
        for line in (
            "# Sparks",
            "2 Pikachu BS 58",
            "2 Potion",
            "4 Basic {L} Energy",
            "what is this",
        ):
            assert line in exported

    def test_old_games_earn_their_badges(self, parent):
        page = parent.get("/scoreboard").text
        earned = set(re.findall(r'class="earned" data-say="([^!]*)', page))
        assert earned >= {"First game", "First win", "First knockout", "First killshot"}
        assert "Favourite card" in page

    def test_no_house_rule_is_switched_on(self, parent):
        assert parent.record(parent.start())["format"] == 1


class TestVersion2:
    FOLDER = "database-2"

    def test_people_keep_their_ids_and_their_wins(self, parent):
        ids = {name: int(path.rpartition("/")[2]) for name, path in everyone(parent).items()}
        assert ids == {"Zoë 🦊": 1, "Dad": 2, "Mia": 3, "Gran": 6, "Leo": 7}
        assert add(parent, "Bo") == "/people/10"  # 8 was removed, and 9 merged
        board = text_of(parent.get("/scoreboard"))
        assert all(f"against {each}" in board for each in ("Visitor 0–1", "Gran 1–0", "Dad 2–1"))

    def test_the_line_up_and_both_games_options_are_there(self, parent):
        written = next_game(parent)
        assert looks(written) == [("Leo", "green", "dragon"), ("Gran", "orange", "leaf")]
        piles = [(each["deck_size"], len(each["deck"])) for each in written["players"]]
        assert (piles, form_on(parent, "/options")["cards"]) == ([(3, 0), (3, 3)], "8")
        assert "Leo starts" in text_of(parent.get("/"))
        form = form_on(parent, "/official")
        chosen = [form[name] for name in ("edition", "prizes", "near-deck", "far-deck")]
        assert (written["retreat_limit"], chosen) == (1, ["2003", "4", "1", "2"])


class TestVersion3:
    FOLDER = "database-3"
    GAME = "/g/AYFQM2d84wEy6m8c"

    def test_a_game_s_cards_stay_saved(self, parent):
        assert "Mia’s cards are saved as a deck" in text_of(parent.get(self.GAME))

    def test_a_card_that_was_taken_out_can_be_put_back(self, parent):
        assert 'aria-label="Put back Sparky"' in parent.get("/decks/1").text

    def test_a_tap_from_before_is_known(self, parent):
        again = parent.submit("/start", {"offer": "quick", "tap": "kept"})
        assert again.headers["location"] == "/g/H42oltkLdihfKF9_"


class TestVersion4:
    """With a record of format 2."""

    FOLDER = "database-4"
    GAME = "/g/5ljkYncJfMypyA50"
    RECORD = json.loads((FIXTURES / "format-2/numbers.json").read_bytes())

    def test_a_kind_and_its_roll_are_still_one_tap(self, parent):
        assert parent.version(self.GAME) == 4
        assert parent.record(self.GAME)["moves"] == self.RECORD["moves"]
        parent.play(self.GAME, UNDO)
        assert parent.record(self.GAME)["moves"] == self.RECORD["moves"][:-2]

    def test_the_sums_are_still_done(self, parent):
        parent.play(self.GAME, 20, 1, 8)
        assert asks(parent, self.GAME, sayings.TAP_THE_HP, "Mia")

    def test_the_family_s_pace_is_kept(self, parent):
        assert "20 cards each · about 45 min" in text_of(parent.get("/"))

    def test_a_record_of_format_2_imports(self, parent):
        assert "Small hit! 30 against 60 HP." in text_of(
            parent.get(f"{parent.load(self.RECORD)}/log")
        )


class TestVersion5:
    """With the house rules of format 2."""

    FOLDER = "database-5"
    KIND_REMATCH, CUP_GAME = "/g/-ffQgNYUYQeVNQln", "/g/5H45qfRQ35m5wdrs"
    FILE = FIXTURES / "format-2/house-rules.json"

    def test_the_house_rules_are_kept_and_their_record_is_the_same_game(self, parent):
        written = json.loads(self.FILE.read_bytes())
        assert parent.record(self.KIND_REMATCH) == written
        assert parent.load(written) == self.KIND_REMATCH
        assert all(words in text_of(parent.get("/")) for words in ("Damage adds up", "Weakness"))

    def test_the_extra_help_is_still_easing_off(self, parent):
        assert each(parent, self.KIND_REMATCH, "shields") == [2, 1]
        assert each(parent, parent.start("quick"), "shields") == [1, 1]

    def test_the_last_round_ends_and_the_cup_goes_on(self, parent):
        assert says(parent, self.CUP_GAME, sayings.LAST_TURN, who="Dad")
        parent.play(self.CUP_GAME, 20)
        assert said(parent, self.CUP_GAME).endswith(" Gran against Dad.")

    def test_the_shelves_are_kept(self, parent):
        assert "Favourite card: Ember, with 1 knockout." in parent.get("/scoreboard").text


class TestVersion6:
    FOLDER = "database-6"
    GAME, ZAPPY = "/g/PJwX57mzfx8PB0U1", "own-966353545e3d3308d5a2cc0c"

    def test_an_own_card_keeps_its_numbers_and_its_picture(self, parent, stranger):
        deck = parent.get("/decks/1")
        assert all(words in text_of(deck) for words in ("Zappy · 900 HP", "1 Potion"))
        assert f"/pictures/{self.ZAPPY}" in deck.text
        assert (
            own.id_for(
                stranger.join(self.GAME, parent).get(f"{self.GAME}/pictures/{self.ZAPPY}").content
            )
            == self.ZAPPY
        )
        assert parent.record(self.GAME)["players"][0]["deck"][0]["id"] == self.ZAPPY


class TestVersion6WithATie:
    """Version 6 counted a tie beside its Sudden Death, and gave official games few badges."""

    FOLDER = "database-6-tie"
    TIE = "/g/IGLfSBB2qP03XLKr"

    def test_a_decided_tie_is_kept_but_is_no_draw_while_an_early_finish_still_is(self, parent):
        scoreboard = text_of(parent.get("/scoreboard"))
        assert all(each in scoreboard for each in ("1 won of 2", "A tie, decided by", "A draw"))
        assert "It’s a tie!" in text_of(parent.get(self.TIE))

    def test_old_official_games_earn_their_badges(self, parent, laptop):
        parent.get("/scoreboard")
        with laptop.database.reading() as db:
            feats = [feat for (feat,) in db.execute("SELECT feat FROM feats WHERE player = 1")]
        assert (feats.count("knockout"), feats.count("played")) == (2, 2)


class TestVersion7:
    """With an official game's record of format 2."""

    FOLDER = "database-7"
    TIEBREAKER = "/g/TFKLAbixBOA4gruM"
    RECORD = json.loads((FIXTURES / "format-2/official-2025.json").read_bytes())

    def test_a_tiebreaker_keeps_its_moves_and_counts_with_its_tie(self, parent):
        assert parent.record(self.TIEBREAKER) == self.RECORD
        assert "Mia took the lead in prizes" in text_of(parent.get(self.TIEBREAKER))
        assert "1 won of 1" in text_of(parent.get("/scoreboard"))

    def test_its_record_plays_to_the_same_end(self, parent):
        renamed = self.RECORD | {"players": [{"name": "Ada"}, {"name": "Bo"}]}
        assert "Oddish takes 30 ×2 Weakness = 60" in text_of(parent.get(parent.load(renamed)))


class TestVersion8:
    FOLDER = "database-8"
    FILE = FIXTURES / "database-8/companion.db"
    BOTH_WAYS, TIE = ("/g/W69AiRypQJR9DJ4U", "/g/BKveZsgBCgoaMYhB"), "/g/6psb5Jipy5ZuFfd4"

    def test_a_carried_picture_shows_with_no_catalogue(self, parent):
        assert "/pictures/test-1" in parent.get("/decks/1").text
        assert parent.get("/pictures/test-1").content.startswith(b"\x89PNG")

    def test_both_ways_of_a_game_are_still_there(self, parent):
        first, second = (parent.record(game)["moves"] for game in self.BOTH_WAYS)
        assert (len(first), first != second) == (2, True)

    def test_a_tie_is_still_decided_by_the_game_that_was_added(self, parent):
        parent.play(parent.submit(f"{self.TIE}/rematch").headers["location"], FINISH, UNDO)
        assert "A tie, decided by" in text_of(parent.get("/scoreboard"))

    def test_its_deck_and_people_are_still_known_after_changes(self, parent):
        assert form_on(parent, "/people/1").send(name="Amelia").status_code == 303
        parent.submit("/decks/1/cards/new", {"name": "Sparky", "hp": 60})
        assert "Nothing was missing." in text_of(
            send_back(parent, self.FILE.read_bytes(), add="yes")
        )


class TestVersion9:
    FOLDER = "database-9"
    WAITING = (
        "The game Mia 20–19 Papa",  # the other way of one that is here
        "Cy",
        "The cup of Al, Bo, Cy",
        "The deck “Sparks”",
        "The game Mia 20–19 Papa",
    )

    @pytest.fixture(autouse=True)
    def _within_thirty_days(self, monkeypatch):
        monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)

    def test_all_that_was_deleted_can_be_put_back(self, parent, laptop):
        assert tuple(deleted(parent)) == self.WAITING
        for _ in self.WAITING[1:]:
            put_back(parent, -1)
        database = laptop.database
        mia = next(each for each in read(database, people_store.every) if each.name == "Mia")
        assert read(database, decks_store.get, mia.deck_id).name == "Sparks"
        assert read(database, trophies_store.ranking, most=1)[0].wins == 2
        assert (read(database, cups.current).is_under_way, "Cy" in names(parent)) == (True, True)

    def test_its_last_adding_can_be_undone(self, parent):
        form_on(parent, "/household/undo-adding").send()
        assert (sorted(names(parent)), len(deleted(parent))) == (["Al", "Bo", "Dad", "Mia"], 4)


class TestVersion10:
    FOLDER = "database-10"

    def test_the_ages_the_length_and_each_pair_s_handicap_are_there(self, parent):
        assert "Mia is youngest, and starts. ×2 Weakness" in text_of(parent.get("/"))
        assert terms(parent) == ([9, 12], [0, 2])  # agreed for a double of Mia's
        seat(parent, 1, "Leo")
        assert "Leo is youngest" in text_of(parent.get("/"))
        assert terms(parent) == ([12, 12], [0, 1])  # his deck of 3 is filled up


class TestVersion10WithEveryKindOfThing:
    """Recently deleted and the last adding each hold a person, a deck, a cup and a game as JSON."""

    FOLDER = "database-10-things"
    WAITING = ("Cy", "The cup of Al, Bo, Cy", "The deck “Sparks”", "The game Mia 20–19 Dad")

    @pytest.fixture(autouse=True)
    def _within_thirty_days(self, monkeypatch):
        monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)

    def test_all_that_was_deleted_can_be_put_back(self, parent, laptop):
        assert tuple(deleted(parent)) == self.WAITING
        for _ in self.WAITING:
            put_back(parent)
        decks = {deck.name for deck in read(laptop.database, decks_store.every)}
        assert (deleted(parent), "Cy" in names(parent), decks) == ([], True, {"Sparks", "Waves"})
        assert "against Dad 1–0" in text_of(parent.get("/scoreboard"))

    def test_its_last_adding_can_be_undone(self, parent, laptop):
        assert read(laptop.database, cups.current).is_under_way
        form_on(parent, "/household/undo-adding").send()
        assert sorted(names(parent)) == ["Al", "Bo", "Dad", "Mia"]
        assert read(laptop.database, decks_store.every) == []
        assert read(laptop.database, cups.current) is None


class TestVersion10WithCollections:
    """Mia's deck and its copy carry one. Others are nobody's, deleted, and in the last adding."""

    FOLDER = "database-10-collections"
    MIAS = (("Charizard", 2), ("Fido", 2), ("Ralts", 40), ("Squirtle", 30))

    @pytest.fixture(autouse=True)
    def _within_thirty_days(self, monkeypatch):
        monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)

    def test_each_owner_s_box_has_their_collection_and_their_deck_once(self, parent, laptop):
        assert held(laptop, "Mia") == dict(self.MIAS)
        assert held(laptop, "Dad") == {"Pikachu": 2, "Charizard": 1, "Sparky": 1}
        assert held(laptop, "Leo") == {"Ralts": 33, "Charizard": 30}
        assert "Check 3 lines" in text_of(parent.get("/boxes/1"))

    def test_the_others_wait_to_be_claimed(self, parent, laptop):
        assert list(unclaimed(parent)) == ["Attic", "Thrown out"]
        for path in unclaimed(parent).values():
            assert "Lapras" in text_of(parent.get(path))
            parent.submit(path, {"person": 2})
        wanted = {"Ralts": 50, "Squirtle": 50, "Lapras": 12}
        assert (held(laptop, "Dad").items() > wanted.items(), unclaimed(parent)) == (True, {})

    def test_without_a_catalogue_the_cards_lie_face_down_and_are_exported(self, parent):
        assert "Squirtle 30" in text_of(parent.get("/boxes/1"))
        assert "30x Squirtle base1-63" in parent.get("/boxes/1/export").text
        said = deal(parent, 6, source=4)
        assert "box has 0. Its other cards can be dealt once" in said

    def test_with_one_they_are_looked_up_and_an_open_line_has_all_its_printings(
        self, parent, laptop, downloaded
    ):
        shutil.copy(downloaded / "catalogue.sqlite3", laptop.database.folder)
        assert "Squirtle · 40 HP" in " ".join(text_of(parent.get("/boxes/1")).split())
        for _ in range(3):
            page = parent.get("/boxes/1/lines")
            if "3x Pikachu" in form_on(parent, "/boxes/1/lines")["line"]:
                assert page.text.count('name="card_id"') == 2
                form_on(parent, "/boxes/1/lines").send(card_id="base1-58")
            else:
                form_on(parent, "/boxes/1/lines").send(do="leave out")
        assert held(laptop, "Mia") == dict(self.MIAS, Pikachu=3)

    def test_undoing_the_last_adding_and_putting_back_lose_no_card(self, parent, laptop):
        form_on(parent, "/household/undo-adding").send()
        put_back(parent)
        assert held(laptop, "Leo") == {"Ralts": 33, "Charizard": 30}
        assert list(unclaimed(parent)) == ["Attic", "Thrown out"]
        assert "Thrown out" in [deck.name for deck in read(laptop.database, decks_store.every)]


class TestVersion11:
    FOLDER = "database-11"

    @pytest.fixture(autouse=True)
    def _within_thirty_days(self, monkeypatch):
        monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)

    def test_a_box_keeps_its_cards_its_lines_and_what_was_taken_out(self, parent, laptop):
        assert held(laptop, "Mia") == {"Ralts": 9, "Lapras": 8, "Fido": 1, "Mewtwo": 1}
        page = parent.get("/boxes/1")
        assert all(each in page.text for each in ("Check 2 lines", "Put back Squirtle"))

    def test_a_typed_card_is_still_the_same_card(self, parent, laptop):
        parent.submit("/boxes/1/cards/new", {"name": "Fido", "hp": 60})
        assert parent.get("/boxes/1").text.count("One Fido more") == 1
        assert held(laptop, "Mia")["Fido"] == 2

    def test_the_dealt_decks_are_dealt_again_in_place(self, parent, laptop):
        deal(parent, 6, source=1)
        assert len(read(laptop.database, decks_store.every)) == 2

    def test_its_last_adding_can_be_undone(self, parent, laptop):
        form_on(parent, "/household/undo-adding").send()
        assert held(laptop, "Mia") == {"Ralts": 9, "Lapras": 8, "Fido": 1}


class TestVersion12:
    FOLDER = "database-12"

    def test_photographed_cards_keep_their_crops(self, parent):
        crops = [crop_of(b"photo 0;", number) for number in (0, 1)]
        assert pictures_on(parent, "/decks/1") == pictures_on(parent, "/boxes/1")[:2] == crops

    def test_its_drafts_can_still_be_finished(self, parent, laptop):
        unread, found = re.findall(r'waiting" href="([^"]+)', parent.get("/decks").text)
        assert "Tap its three numbers" in text_of(parent.get(unread))
        assert "best guess for 2 cards" in text_of(parent.get(found))
        assert keep(parent, found) == "/boxes/1"
        assert held(laptop, "Mia") == {"Pikachu": 2, "Squirtle": 1, "Charizard": 1, "Socky": 1}


class TestVersion12WithSums:
    FOLDER = "database-12-sums"
    MIAS_HELP = Help.FIND_NUMBERS

    @pytest.fixture(autouse=True)
    def _within_thirty_days(self, monkeypatch):
        monkeypatch.setattr("companion.db.deleted.oldest_kept", lambda: 0)

    def test_everyone_keeps_their_help_also_in_recently_deleted(self, parent):
        put_back(parent)
        assert {name: help_of(parent, name) for name in names(parent)} == {
            "Mia": self.MIAS_HELP,
            "Dad": Help.FIND_NUMBERS,
            "Leo": Help.FIND_NUMBERS,
            "Gran": Help.COMPARE,
        }

    def test_its_last_adding_of_help_and_cards_can_be_undone(self, parent, laptop):
        assert held(laptop, "Mia") == {"A": 3, "B": 1, "C": 1}
        form_on(parent, "/household/undo-adding").send()
        assert (held(laptop, "Mia"), help_of(parent, "Dad")) == ({"A": 2, "B": 1}, Help.NOT_ASKED)


class TestVersion13(TestVersion12WithSums):
    FOLDER = "database-13"
    MIAS_HELP = Help.JUST_ROLL

    def test_its_game_is_still_just_roll(self, parent):
        (game,) = set(re.findall(r'href="(/g/[\w-]+)"', parent.get("/games?unfinished").text))
        assert (parent.record(game)["just_roll"], parent.version(game)) == (True, 1)


class TestVersion14:
    FOLDER = "database-14"

    def test_it_is_still_french_and_the_names_that_the_app_gave_follow_a_change(self, parent):
        assert "Score rapide" in text_of(parent.get("/games"))
        assert set(names(parent)) == {"Rouge", "Bleu", "Mia", "Chat rose"}
        parent.submit("/language", {"language": "en"})
        assert set(names(parent)) == {"Red", "Blue", "Mia", "Pink Cat"}

    def test_each_copy_keeps_the_name_that_is_printed_on_it(self, parent, laptop):
        assert held(laptop, "Mia") == {"Dracaufeu": 2, "Charizard": 1}
        assert "Glurak" in text_of(parent.get("/decks/1"))


class TestVersion15:
    FOLDER = "database-15"

    def test_the_decks_that_the_app_named_follow_a_change_of_language(self, parent, laptop):
        parent.submit("/language", {"language": "en"})
        decks = read(laptop.database, decks_store.every)
        assert [each.name for each in decks] == ["Mia’s deck", "My deck", "Zaps"]
