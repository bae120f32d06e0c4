"""Whatever a family does with its people, the next game is the one that they asked for.

A plain model of the household is kept beside the app, and every game is checked against it.
"""

import random
from itertools import count, permutations

import pytest

from companion.catalogue.printing import Printing
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry
from companion.people import ages
from companion.people import store as people_store
from companion.rules.d20.kind_rematch import without
from tests.calls import change, read
from tests.games.evening import go_on, id_of, win
from tests.people.pages import add, form_on, merge, page_of, say_younger, seat
from tests.sweeps import sampled
from tests.visitor import FETCH, text_of

STEPS = 45


class Family:
    def __init__(self, parent, laptop, seed):
        self.parent, self.laptop, self.chance = parent, laptop, random.Random(seed)
        self.numbers = count()
        self.born = {}  # the truth, of which the app is told a part
        self.said, self.met = set(), set()
        self.here, self.deck_sizes = [], {}
        self.agreed = []  # the latest first: each one's shields, and who leaves cards out
        self.cards = 20
        self.helped = set()
        self.left_open = self.last_game = None
        for _ in range(3):
            self.add_someone()
        self.pair = self.here[:2]

    def add_someone(self):
        add(self.parent, name := f"P{next(self.numbers)}")
        self.born[name] = self.chance.random()
        self.here.append(name)

    def take_seats(self):
        self.pair = self.chance.sample(self.here, 2)
        for place, name in enumerate(self.pair):
            seat(self.parent, place, name)

    def say_an_age(self):
        pair = sorted(self.chance.sample(self.here, 2), key=self.born.get)
        if not self.is_known_younger(*pair):
            self.said.add(tuple(pair))
        assert say_younger(self.parent, *pair).status_code == 303

    def give_a_deck(self):
        name, size = self.chance.choice(self.pair), self.chance.choice([5, 18, 51])
        contents = Contents((DeckEntry(Printing(name="Card", hp=60), size),))
        deck_id = change(self.laptop.database, decks_store.add, f"D{next(self.numbers)}", contents)
        self.parent.submit(f"/decks/{deck_id}/owner", {"person": id_of(self.parent, name)})
        self.deck_sizes[name] = size

    def save_as_shown(self):
        assert form_on(self.parent, "/options").send(save="yes").status_code == 303

    def save_a_handicap(self):
        self.cards = self.chance.choice([6, 20, 30])
        shields = {name: self.chance.choice([0, 0, 1, 3]) for name in self.pair}
        giver = self.chance.choice([None, *self.pair])
        form, fields = form_on(self.parent, "/options"), {}
        for side, name in zip(("near", "far"), self.pair, strict=True):
            fields |= {f"{side}-shields": shields[name], f"{side}-left_out": int(name == giver)}
        if any(form[name] != str(value) for name, value in fields.items()):
            self.agreed.insert(0, (shields, giver))
        assert form.send(fields, cards=self.cards, save="yes").status_code == 303

    def leave_a_page_open(self):
        self.left_open = set(self.pair), form_on(self.parent, "/options")

    def send_the_old_page(self):
        if self.left_open and self.left_open[0] != set(self.pair):
            assert "players have changed" in self.left_open[1].send({"near-shields": 9}).text

    def merge_a_double(self):
        """Only those next to each other in age can be one person."""
        order = sorted(self.born, key=self.born.get)
        place = self.chance.randrange(len(order) - 1)
        double, person = self.chance.sample(order[place : place + 2], 2)
        if not {double, person} <= set(self.here) or frozenset((double, person)) in self.met:
            return
        assert merge(self.parent, double, person).status_code == 303

        def real(name):
            return person if name == double else name

        self.said = {(real(a), real(b)) for a, b in self.said if real(a) != real(b)}
        self.met = {frozenset(map(real, each)) for each in self.met}
        self.helped = {frozenset(map(real, each)) for each in self.helped}
        self.agreed = [({real(n): s[n] for n in s}, real(giver)) for s, giver in self.agreed]
        if double in self.deck_sizes:
            self.deck_sizes.setdefault(person, self.deck_sizes[double])
        del self.born[double]
        self.has_gone(double)

    def remove_someone(self):
        name = self.chance.choice(self.here)
        self.parent.submit(f"{page_of(self.parent, name)}/remove")
        self.has_gone(name)
        if self.last_game and name in [each.name for each in self.game(self.last_game).players]:
            refusal = self.parent.submit(f"{self.last_game}/rematch", headers=FETCH)
            assert refusal.status_code == 409

    def has_gone(self, name):
        self.here.remove(name)
        if name in self.pair:
            self.add_someone()
            self.take_seats()
        elif len(self.here) < 3:
            self.add_someone()

    def lose_twice_and_take_the_help(self):
        self.play(winner=1), self.play(winner=1)
        if "Again, with" in self.parent.get(self.last_game).text:
            self.helped.add(frozenset(self.pair))
            self.last_game = win(self.parent, go_on(self.parent, self.last_game, "kind-rematch"), 1)

    def play(self, winner=None):
        home, path = text_of(self.parent.get("/")), self.parent.start()
        game = self.game(path)
        settings = without(game.history.settings, game.extra_help)
        assert [each.name for each in settings.players] == self.pair
        assert not game.extra_help or frozenset(self.pair) in self.helped

        known = [it for it in (self.pair, self.pair[::-1]) if self.is_known_younger(*it)]
        assert self.pair[settings.first] == (known[0][0] if known else self.pair[0])
        assert ("youngest" in home) == bool(known)

        shields, giver = self.handicap() or ({}, None)
        cards = min(self.cards, *(self.deck_sizes.get(name, 60) for name in self.pair))
        for player in settings.players:
            assert player.shields == shields.get(player.name, 0)
            assert len(player.deck) == self.deck_sizes.get(player.name, 0)
            assert player.deck_size < cards if player.name == giver else player.deck_size == cards
        self.met.add(frozenset(self.pair))
        self.last_game = win(self.parent, path, winner or self.chance.randrange(2))

    def check_people(self):
        people = read(self.laptop.database, people_store.every)
        assert sorted(each.name for each in people) == sorted(self.here)
        for one, another in permutations(people, 2):
            is_younger = read(self.laptop.database, ages.beside_others, one.id).get(
                another.id, False
            )
            assert is_younger == self.is_known_younger(one.name, another.name)

    def game(self, path):
        return self.laptop.games.get(path.removeprefix("/g/"))

    def handicap(self):
        return next((each for each in self.agreed if each[0].keys() == set(self.pair)), None)

    def is_known_younger(self, younger, older):
        elders = (b for a, b in self.said if a == younger)
        return any(each == older or self.is_known_younger(each, older) for each in elders)


DEEDS = {
    Family.take_seats: 5,
    Family.play: 5,
    Family.say_an_age: 4,
    Family.save_a_handicap: 3,
    Family.save_as_shown: 2,
    Family.merge_a_double: 3,
    Family.lose_twice_and_take_the_help: 1,
    Family.give_a_deck: 1,
    Family.add_someone: 3,
    Family.remove_someone: 1,
    Family.leave_a_page_open: 1,
    Family.send_the_old_page: 2,
}


@pytest.mark.parametrize("seed", sampled(range(8), 0, 1, 2))
def test_seating_saving_merging_removing_and_playing(parent, laptop, seed):
    family = Family(parent, laptop, seed)
    for deed in family.chance.choices(list(DEEDS), list(DEEDS.values()), k=STEPS):
        deed(family)
        family.check_people()
    family.play()
