"""Sorting a run of accents takes quadratic time, so no long text may get that far."""

import json
import unicodedata

import pytest

from tests.d20_records import record
from tests.visitor import text_of

ACCENTS = "a" + "\u0301" * 30_000 + "\u0316" * 30_000


@pytest.fixture(autouse=True)
def _only_short_text_is_normalised(monkeypatch):
    lengths, real = [0], unicodedata.normalize  # noqa: TID251

    def watched(form, text):
        lengths.append(len(text))
        return real(form, text[:1000])

    monkeypatch.setattr(unicodedata, "normalize", watched)
    yield
    assert max(lengths) <= 500


def test_a_code_from_a_stranger_is_refused(stranger):
    assert "That is too long" in text_of(stranger.submit("/join", {"code": ACCENTS}))


def test_a_name_in_a_record_is_refused(parent):
    written = json.dumps(record(names=(ACCENTS, "Dad"))).encode()
    assert "players[0].name" in text_of(parent.submit("/household", files={"record": written}))


def test_no_field_of_any_form_gets_there(parent, app):
    game = parent.start()
    parent.submit("/decks", {"name": "Sparks"})
    names = "name near-name far-name hp version q text line code title person leaves minutes"
    fields = dict.fromkeys(names.split(), ACCENTS[:1500] + ACCENTS[-1500:])
    for side in ("near", "far"):
        fields |= {f"{side}-shown_shields": "0", f"{side}-shown_left_out": "0"}
    fields["shown"] = json.dumps({"id": 1, "name": ACCENTS, "colour": "red", "emblem": "cat"})
    known = {"game_id": game.removeprefix("/g/"), "deck_id": 1, "person_id": 1, "seat": 0}
    addresses = app.url_map.bind("table.test")
    rules = [rule for rule in app.url_map.iter_rules() if rule.arguments <= known.keys()]
    tried = [r for r in rules if not (r.build_only or r.endpoint.startswith("catalogue."))]
    assert len(tried) > 50
    for rule in sorted(tried, key=lambda rule: rule.rule.endswith(("delete", "remove"))):
        path = addresses.build(rule.endpoint, {name: known[name] for name in rule.arguments})
        query = {name: fields[name] for name in ("q", "far-name")}
        assert parent.get(path, params=query).status_code < 500
        assert parent.submit(path, fields).status_code < 500
