"""A sample post for each route that changes something, and the household that it needs."""

import json
import re
from functools import cached_property
from pathlib import Path

from companion.decks import boxes
from tests.backups.deleting import delete
from tests.backups.homes import send_back
from tests.catalogue.household import SPARKS, fill_box, paste, start_with, value_of
from tests.d20_records import FINISH, identify, record
from tests.games.evening import family, win
from tests.official import playing
from tests.people.pages import add

OLD_BACKUP = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
WITH_COLLECTIONS = OLD_BACKUP.parent.with_name("database-10-collections") / "companion.db"
KNOCK_OUT = json.dumps({"do": "knock_out", "player": 1})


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
    "household_language.choose": lambda s: ("/grown-ups", {"language": "de"}, "/language"),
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
