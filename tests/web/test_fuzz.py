"""Every form that any page offers, filled in as drawn and then spoilt: never a 500."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests import d20_records
from tests.catalogue.household import (
    catalogue,  # noqa: F401
    paste,
    service,  # noqa: F401
)
from tests.official import playing
from tests.routes import every_request
from tests.visitor import FETCH

AWKWARD = [
    *(
        "",
        " ",
        "0",
        "1",
        "-1",
        "21",
        "60 HP",
        "30+",
        "9" * 30,
        "9" * 5000,
        "1e9",
        "²",
        "٣",
        "1:2:3",
    ),
    *("\x00", "a\r\nb", "<b>", "🦊" * 50, "%s{}", "../..", "null", "[]", "base1-58", "bench9"),
    *('{"do":"undo"}', '{"do":"roll","value":1e999}', '{"do":"pick","player":0,"index":-1}'),
]
JUNK = st.sampled_from(AWKWARD) | st.text(max_size=30) | st.integers(-5, 200).map(str) | st.none()
PLACES = st.integers(0, 500)
QUERY_KEYS = (
    "q",
    "shown",
    "page",
    "deck",
    "kind",
    "last",
    "address",
    "key",
    "edition",
    "far-name",
    "near-deck",
    "first",
    "far-shown",
)
BLANKS = {"name": "Ann", "hp": "50", "text": "2 Pikachu"}


class Forms(HTMLParser):
    """Each way to send something from a page: a method, an address and fields."""

    def __init__(self, page, path):
        super().__init__()
        self._path, self._forms, self._buttons = path, {}, []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._open = attrs.get("id") or len(self._forms)
            self._forms[self._open] = attrs | {"fields": {}}
        elif tag == "button" and self._forms:
            self._buttons.append((attrs.get("form", self._open), attrs))
        elif tag in ("input", "select", "textarea") and "name" in attrs:
            fields, name = self._forms[self._open]["fields"], attrs["name"]
            value = attrs.get("value") or BLANKS.get(name, "")
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                fields[name] = value
            fields.setdefault(name, None)

    def submissions(self):
        for form_id, button in self._buttons:
            form = self._forms[form_id]
            pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
            action = button.get("formaction") or form.get("action") or self._path
            yield form.get("method", "get").upper(), action, form["fields"] | pressed


def d20_game():
    deck = [d20_records.card(50, 10, name=name) for name in "ABC"]
    return d20_records.record(d20_records.identify(1, 60, 10), 12, decks=(deck, deck))


def official_game():
    energy = playing.charged(1, "Water", "Fire")
    return playing.record(playing.START, playing.PASS, *energy, dad=(playing.SQUIRTLE,) * 3)


@pytest.mark.slow
@pytest.mark.parametrize("tries", [3, pytest.param(30, marks=pytest.mark.release)])
@pytest.mark.parametrize("game", [d20_game(), official_game()], ids=["d20", "official"])
def test_no_form_or_query_can_cause_a_server_error(app, parent, game, caplog, tries):
    def fresh_values():
        game_id = parent.load(game).removeprefix("/g/")
        deck = paste(parent, "2 Pikachu\n1 Charizard 4/102\nwhat is this")
        return {"game_id": game_id, "listed_id": game_id, "deck_id": int(deck.split("/")[2])}

    def fuzz(rule):
        @settings(max_examples=tries, suppress_health_check=list(HealthCheck))
        @example(0, [], {}, False)
        @given(
            PLACES,
            st.lists(st.tuples(PLACES, JUNK), max_size=3),
            st.dictionaries(st.sampled_from(QUERY_KEYS), JUNK, max_size=2),
            st.booleans(),
        )
        def spoil(which, changes, query, by_script):
            path = next(p for r, _, p in every_request(app, **fresh_values()) if r is rule)
            page = parent.get(path, params={"q": "pika"} | query)
            assert page.status_code < 500, caplog.text
            if ways := list(Forms(page.text, path).submissions()):
                method, action, fields = ways[which % len(ways)]
                names = sorted(fields.keys() - {"csrf_token"}) or ["unasked"]
                fields |= {names[place % len(names)]: junk for place, junk in changes}
                sent = {name: value for name, value in fields.items() if value is not None}
                how = {"data" if method == "POST" else "params": sent}
                reply = parent.request(method, action, headers=FETCH if by_script else {}, **how)
                assert reply.status_code < 500, caplog.text
                if reply.is_redirect:
                    assert parent.get(reply.headers["location"]).status_code < 500, caplog.text

        spoil()

    pages = [
        rule
        for rule, method, path in every_request(app, **fresh_values())
        if method == "GET"
        and ("game_id" in rule.arguments or game["game"] == "d20")
        and "<form" in parent.get(path).text
    ]
    assert len(pages) >= 10
    for rule in pages:
        fuzz(rule)


@pytest.mark.parametrize("number", [0, 1, 2**63, 10**40])
def test_no_number_in_an_address_can_cause_a_server_error(app, parent, number, caplog):
    for game in (d20_game(), official_game()):
        game_id = parent.load(game).removeprefix("/g/")
        for rule, method, path in every_request(app, game_id=game_id):
            form = {"csrf_token": parent.token(), "tap": game_id} if method == "POST" else None
            reply = parent.request(method, re.sub(r"/1(?=/|$)", f"/{number}", path), data=form)
            assert reply.status_code < 500, (rule, caplog.text)
