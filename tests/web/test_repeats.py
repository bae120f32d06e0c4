"""A tap counts once. The walk takes its routes from the app, so a new one cannot be left out."""

import errno
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import httpx
import pytest

from companion.db import taps
from companion.decks import boxes
from tests.backups.deleting import delete
from tests.backups.homes import send_back
from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, fill_box, paste, saved, start_with, value_of
from tests.crawler import crawl
from tests.d20_records import FINISH, UNDO, identify, record
from tests.games.evening import family, win
from tests.official import playing
from tests.people.pages import add, form_on
from tests.visitor import FETCH, Visitor, text_of, version_in

service, catalogue = household.service, household.catalogue

OLD_BACKUP = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
WITH_COLLECTIONS = OLD_BACKUP.parent.with_name("database-10-collections") / "companion.db"
KNOCK_OUT = json.dumps({"do": "knock_out", "player": 1})
# They store nothing: one reads a list, and the others set a cookie to a stated value.
NO_CHANGE = {"official_pages.check", "access.join", "table.choose"}
# They need a photo reader. Their repeats are tested with the photos.
IN_A_DRAFT = {
    *("photos.upload", "photos.change_photo", "photos.keep", "table_photos.upload"),
    *("photos.add_card", "photos.choose_card", "photos.own_card", "photos.seen_twice"),
    "photos.keep_picture",
}


class Scene:
    """A household, whose parts are made as they are asked for."""

    def __init__(self, parent):
        self.parent = parent

    @cached_property
    def game(self):
        return self.parent.load(record())

    @cached_property
    def won(self):
        return self.parent.load(record(identify(0, 50, 10), 20, sizes=(1, 1)))

    @cached_property
    def deck(self):
        return paste(self.parent, SPARKS)

    @cached_property
    def key(self):
        return value_of(self.parent.get(self.deck), "copies").partition(":")[0]

    @cached_property
    def person(self):
        return add(self.parent, "Gran")

    @cached_property
    def waiting_backup(self):
        content = self.parent.get("/household/backup").content
        self.parent.start()
        return self.parent.submit("/household", files={"record": content}).headers["location"]

    @cached_property
    def added(self):
        return send_back(self.parent, OLD_BACKUP.read_bytes(), add="yes")

    @cached_property
    def deleted(self):
        delete(self.parent, self.game)
        return value_of(self.parent.get("/recently-deleted"), "entry")

    @cached_property
    def lost_twice(self):
        return [self.parent.load(record(miss, 20, sizes=(1, 1))) for miss in (1, 2)][-1]

    @cached_property
    def cup(self):
        self.parent.submit("/cup/new", {"person": family(self.parent, *"ABC")})
        return "/cup"

    @cached_property
    def cup_game(self):
        return win(self.parent, self.parent.submit(f"{self.cup}/1/next").headers["location"], 0)

    @cached_property
    def box(self):
        return fill_box(self.parent, "40x Ralts")

    @cached_property
    def unclaimed(self):
        send_back(self.parent, WITH_COLLECTIONS.read_bytes())
        return re.search(r"/boxes/unclaimed/\w+", self.parent.get("/decks").text)[0]

    @cached_property
    def with_another_card(self):
        game = start_with(self.parent, self.deck, self.deck)
        self.parent.play(game, identify(0, 50, 10), FINISH)
        return game

    def official(self, sheet, *moves, **setting):
        return f"{self.parent.load(playing.record(*moves, **setting))}/official/{sheet}"


def move(do, **fields):
    return {"move": json.dumps({"do": do, **fields})}


PLAYING = playing.START, playing.PASS, playing.PASS, *playing.charged(0, "Water")
TWO_ON_TWO = {"edition": "2003-2on2", "mia": [playing.SQUIRTLE, None, playing.PLAIN]}
RALTS = boxes.key_of_id("sv01-084")
CARD = {"name": "Sparky", "hp": 60}
# For each route: the page that draws its form, what is typed or tapped, and where that posts to.
TAPS = {
    "d20_setup.start": lambda s: ("/", {"offer": "quick"}, "/start"),
    "d20_setup.options": lambda s: ("/options", {"near-shields": 1}),
    "languages.choose": lambda s: ("/grown-ups", {"language": "de"}, "/language"),
    "official_pages.start": lambda s: ("/official", {}),
    "table.play": lambda s: (f"{s.game}/fix", {"move": KNOCK_OUT}, s.game),
    "table.rematch": lambda s: (s.won, {}, f"{s.won}/rematch"),
    "d20_sheets.identify": lambda s: (f"{s.game}/card/0", CARD),
    "d20_sheets.number": lambda s: (f"{s.game}/number/1/hp", {"value": 250}),
    "d20_guide.choose_help": lambda s: (s.game, {"help": 2}, f"{s.game}/guide/help/0"),
    "d20_guide.end": lambda s: (s.game, {}, f"{s.game}/guide/end"),
    "d20_save_deck.save": lambda s: (s.won, {}, f"{s.won}/deck/0"),
    "d20_sheets.set_timer": lambda s: (f"{s.game}/timer", {"minutes": 10}),
    "d20_sheets.kind_rematch": lambda s: (s.lost_twice, {}, f"{s.lost_twice}/kind-rematch"),
    "table.swap_in": lambda s: (s.won, {"person": s.person[-1]}, f"{s.won}/next"),
    "cup.new": lambda s: ("/cup/new", {"person": family(s.parent, *"ABC")}),
    "cup.newcomer": lambda s: ("/cup/newcomer", {"name": "Bo"}),
    "cup.play": lambda s: (s.cup, {}, "/cup/1/next"),
    "cup.leave": lambda s: (s.cup, {"leaves": 2}, "/cup/1/leaving"),
    "cup.stop": lambda s: (f"{s.cup}/1/stop", {}),
    "cup.play_on": lambda s: (s.cup_game, {}, f"{s.cup_game}/cup"),
    "people.add": lambda s: ("/people/new", {"name": "Bo"}),
    "people.edit": lambda s: (s.person, {"name": "Nan"}),
    "people.seat": lambda s: ("/seats/0", {}),
    "people.give_seat": lambda s: ("/seats/0", {"person": "Blue"}, "/seats/0/person"),
    "people.merge": lambda s: (s.game and f"{s.person}/merge", {"really": 1}),
    "people.remove": lambda s: (f"{s.person}/remove", {}),
    "trophies.delete_game": lambda s: (f"{s.game.replace('/g/', '/games/')}/delete", {}),
    "backups.show": lambda s: ("/household", {"record": json.dumps(record(1)).encode()}),
    "backups.restore": lambda s: (s.waiting_backup, {}),
    "connect.renew": lambda s: (s.game and "/household/renew", {}),
    "backups.undo_adding": lambda s: (s.added and "/household/undo-adding", {}),
    "backups.bring_back": lambda s: ("/recently-deleted", {"entry": s.deleted}),
    "downloads.update": lambda s: ("/cards", {}),
    "decks.new": lambda s: ("/decks", {}),
    "decks.copy": lambda s: (s.deck, {}, f"{s.deck}/copy"),
    "decks.give": lambda s: (f"{s.deck}?new=1", {"person": "Red"}, f"{s.deck}/owner"),
    "decks.rename": lambda s: (f"{s.deck}/name", {"name": "Zaps"}),
    "decks.delete": lambda s: (f"{s.deck}/delete", {}),
    "builder.change": lambda s: (s.deck, {"copies": f"{s.key}:3"}),
    "builder.type_card": lambda s: (f"{s.deck}/cards/new", CARD),
    "builder.correct": lambda s: (f"{s.deck}/cards/{s.key}", {"hp": 90}),
    "lists.import_list": lambda s: ("/decks/import", {"text": SPARKS}),
    "lists.settle": lambda s: (
        paste(s.parent, "1 Pikachu\n1 Charizard") + "/lines",
        {"do": "leave out"},
    ),
    "lists.type_card": lambda s: (paste(s.parent, "1 Pikachu\n2 zzzq") + "/lines/card", CARD),
    "boxes.begin": lambda s: ("/decks", {"person": "Red"}, "/boxes"),
    "boxes.show": lambda s: (s.box, {"copies": f"{RALTS}:41"}),
    "boxes.add": lambda s: (f"{s.box}/add", {"card_id": "base1-4"}),
    "boxes.new_deck": lambda s: (s.box, {}, f"{s.box}/deck"),
    "boxes.choose": lambda s: (s.deck + s.box, {"more": RALTS}),
    "boxes.claim": lambda s: (s.unclaimed, {"person": 1}),
    "fair_decks.deal": lambda s: (s.box and "/decks/fair", {"size": 6}),
    "d20_save_deck.add": lambda s: (s.with_another_card, {}, f"{s.with_another_card}/deck/0/more"),
    "official_attack.printed": lambda s: (
        s.official("0/attacks", *PLAYING),
        move("attack", damage=10),
    ),
    "official_attack.full": lambda s: (s.official("0/attack", *PLAYING), {"damage": 10}),
    "official_card.place": lambda s: (s.official("0/place/bench2"), CARD),
    "official_card.evolve": lambda s: (
        s.official("0/evolve/active1", *PLAYING),
        move("evolve", slot="active1", card=playing.WARTORTLE),
    ),
    "official_card.correct": lambda s: (s.official("0/correct/active1"), CARD),
    "official_turn.pokemon": lambda s: (
        s.official("0/pokemon/bench1", *PLAYING),
        {"amount": 30, "way": "damage"},
    ),
    "official_turn.piles": lambda s: (s.official("0/piles", *PLAYING), {"count": 12}),
    "official_turn.mulligan": lambda s: (
        s.official("0/mulligan", mia=()),
        move("mulligan", player=0),
    ),
    "official_turn.energy": lambda s: (
        s.official("0/energy", *PLAYING),
        move("attach", slot="active1", energy="Water"),
    ),
    "official_turn.trainer": lambda s: (s.official("0/trainer", *PLAYING), {"kind": "item"}),
    "official_turn.tool": lambda s: (
        s.official("0/tool", *PLAYING, edition="2025"),
        move("tool", slot="active1"),
    ),
    "official_turn.retreat": lambda s: (s.official("0/retreat", *PLAYING), {"to": "bench1"}),
    "official_turn.second_active": lambda s: (
        s.official("0/second", playing.START, **TWO_ON_TWO),
        move("promote", player=0, slot="bench1"),
    ),
}


@pytest.fixture
def everything(laptop, monkeypatch):
    """Gives all that a tap could have changed."""
    downloads = []
    monkeypatch.setattr(laptop.downloader, "start", lambda _asked: downloads.append("begun"))

    def look():
        with laptop.database.reading() as db:
            rows = [line for line in db.iterdump() if not line.startswith('INSERT INTO "taps"')]
        kept = sorted(laptop.database.folder.glob("backups/before-*"))
        return rows, kept, laptop.keys.household, len(downloads)

    return look


def sender(parent, page, typed, action=None, headers=None):
    """Sends the same post each time, with the cookies that the device had before the first."""
    files = {name: value for name, value in typed.items() if isinstance(value, bytes)}
    fields = form_on(parent, page).fields | typed
    fields = {name: value for name, value in fields.items() if name not in files}
    cookies = httpx.Cookies(parent.cookies)

    def send():
        parent.cookies = cookies
        return parent.post(action or page, data=fields, files=files or None, headers=headers)

    return send


def test_the_walk_covers_every_route_that_takes_a_post(app):
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert posting == TAPS.keys() | NO_CHANGE | IN_A_DRAFT


@pytest.mark.parametrize("is_scripted", [False, True])
@pytest.mark.parametrize("endpoint", TAPS)
def test_a_post_sent_twice_counts_once_and_is_answered_alike(
    app, parent, everything, endpoint, is_scripted
):
    def told(response):
        if response.has_redirect_location:
            address = response.headers["location"]
            return response.status_code, address, notice_on(parent.get(address))
        return response.status_code, response.json()["board"], response.json()["notice"]

    page, typed, action = (*TAPS[endpoint](Scene(parent)), None)[:3]
    assert app.url_map.bind("").match(action or page, "POST")[0] == endpoint
    send = sender(parent, page, typed, action, FETCH if is_scripted else None)
    before, first = everything(), send()
    assert first.status_code < 400, text_of(first)
    answer, after = told(first), everything()  # a box's page looks up its cards
    assert after != before
    assert told(send()) == answer
    assert everything() == after


def test_adding_from_a_backup_twice_is_answered_alike(parent, everything):
    content = OLD_BACKUP.read_bytes()
    question = parent.submit("/household", files={"record": content}).headers["location"]
    send = sender(parent, question, {"add": "yes"})
    assert notice_on(parent.get(send().headers["location"])).startswith("The backup is added.")
    after = everything()
    assert notice_on(parent.get(send().headers["location"])).startswith("The backup is added.")
    assert everything() == after


def notice_on(page):
    assert page.status_code == 200
    return re.search(r'id="notice"[^>]*>([^<]*)', page.text)[1]


def test_every_form_that_posts_carries_an_id_of_its_own(app, parent):
    scene = Scene(parent)
    assert all((scene.game, scene.won, scene.deck, scene.person, scene.official("", *PLAYING)))
    ids = []
    for path, page in crawl(parent).items():
        for form in re.findall(r'<form[^>]* method="post".*?</form>', page.text, re.S):
            found = re.findall(r'name="tap" value="(\w+)"', form)
            assert len(found) == 1, path
            ids += found
    assert len(set(ids)) == len(ids) > 30


def test_a_repeat_is_known_after_other_moves_and_after_a_restart(parent, laptop):
    game = parent.load(record())
    fields = form_on(parent, f"{game}/fix").fields | {"move": KNOCK_OUT}
    parent.post(game, data=fields)
    parent.play(game, 1, UNDO)
    with Visitor.of_app(laptop.create_app()) as restarted:
        restarted.cookies = parent.cookies
        again = restarted.post(game, data=fields, headers=FETCH)
    assert (again.status_code, again.json()["notice"], version_in(again.text)) == (200, None, 3)


def test_repeats_that_race_each_other_start_one_game(parent):
    fields = form_on(parent, "/").fields | {"offer": "usual"}
    with ThreadPoolExecutor(8) as phones:
        replies = list(phones.map(lambda _: parent.post("/start", data=fields), range(8)))
    assert len({reply.headers["location"] for reply in replies}) == 1
    assert parent.get("/games?unfinished").text.count("Resume") == 1


def test_another_button_of_the_same_form_is_another_tap(parent):
    fields = form_on(parent, "/").fields
    usual, quick = (parent.post("/start", data=fields | {"offer": o}) for o in ("usual", "quick"))
    assert usual.headers["location"] != quick.headers["location"]


@pytest.mark.parametrize("endpoint", TAPS)
def test_a_post_without_an_id_is_refused_and_changes_nothing(parent, everything, endpoint):
    page, typed, action = (*TAPS[endpoint](Scene(parent)), None)[:3]
    send = sender(parent, page, typed | {"tap": ""}, action)
    before, refusal = everything(), send()
    assert (refusal.status_code, everything()) == (400, before)
    assert "Nothing was changed" in text_of(refusal)


@pytest.mark.parametrize(
    ("endpoint", "field"),
    [
        ("people.edit", "shown"),
        ("d20_sheets.identify", "shown"),
        ("d20_setup.options", "near-shown_shields"),
        ("d20_setup.options", "far-shown_left_out"),
    ],
)
def test_a_post_that_does_not_say_what_was_shown_is_refused_and_changes_nothing(
    parent, everything, endpoint, field
):
    page, typed = TAPS[endpoint](Scene(parent))
    form = form_on(parent, page)
    del form.fields[field]
    before, refusal = everything(), form.send(typed)
    assert (refusal.status_code, everything()) == (400, before)
    assert "Nothing was changed" in text_of(refusal)


def test_a_tap_that_really_is_stale_is_refused_each_time(parent):
    game = parent.load(record())
    send = sender(parent, f"{game}/fix", {"move": KNOCK_OUT}, game, FETCH)
    parent.play(game, 1)
    assert [send().status_code, send().status_code, parent.version(game)] == [409, 409, 1]


def test_a_double_tap_is_told_its_news_once(parent):
    form = form_on(parent, "/people/new")
    form.send(name="Bo")
    assert notice_on(parent.get(form.send(name="Bo").headers["location"])) == "Welcome, Bo!"


@pytest.mark.parametrize("endpoint", ["table.play", "d20_setup.options", "people.add"])
def test_a_tap_whose_id_cannot_be_stored_changes_nothing_and_says_nothing_else(
    parent, laptop, everything, endpoint
):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    scene, shown = Scene(parent), []
    assert scene.game
    send = sender(parent, *TAPS[endpoint](scene))
    laptop.games.watchers.append(shown.append)
    before = everything()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(taps, "add", fill_the_disk)
        assert "nothing was saved" in text_of(send())
    assert (everything(), shown, parent.version(scene.game)) == (before, [], 0)
    assert notice_on(parent.get("/")) == ""
    assert send().status_code == 303
    assert everything() != before


def test_old_taps_are_forgotten(laptop, monkeypatch):
    answer = taps.Answer(address="/")
    with laptop.database.writing() as db, monkeypatch.context() as patch:
        for tap_id, now in (("ab1", 0), ("ab2", 2), ("ab3", taps.KEPT_SECONDS + 1)):
            patch.setattr(taps.time, "time", lambda now=now: now)
            taps.add(db, tap_id, answer)
        assert [taps.answer_to(db, each) for each in ("ab1", "ab2")] == [None, answer]


def test_repeating_an_old_renewal_lets_nobody_back_in(parent, laptop):
    send = sender(parent, "/household/renew", {})
    send()
    laptop.keys.renew()
    assert send().status_code == 403


def test_saved_cards_are_offered_again_only_when_their_deck_or_the_game_changes(parent, laptop):
    def is_offered():
        return "Save Mia’s 1 card as a deck" in text_of(parent.get(game))

    game = Scene(parent).won
    assert is_offered()
    assert "cards are saved as a deck" in text_of(parent.submit(f"{game}/deck/0", headers=FETCH))
    assert not is_offered()
    parent.submit(f"/decks/{saved(laptop)[0].id}/delete")
    assert is_offered()
    parent.submit(f"{game}/deck/0")
    parent.play(game, UNDO, identify(0, 70, 10), FINISH)
    assert is_offered()


def test_a_further_copy_of_a_saved_card_is_worth_saving(parent, laptop):
    named, knock_out = identify(0, 50, 10), {"do": "knock_out", "player": 0}
    game = parent.load(record(named, knock_out, named, FINISH, decks=([named["card"]], ())))
    assert "Save Mia’s 2 cards as a deck" in text_of(parent.get(game))
    parent.submit(f"{game}/deck/0")
    assert counts(saved(laptop)[0]) == {"Card": 2}
