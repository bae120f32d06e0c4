import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import records
from tests.d20_records import TAP, identify, record
from tests.serving import COMMAND, SHARED, run

SAMPLE = record(identify(0, 60, 10, 20, name="Flabébé"), 12, {"do": "answer", "enough": False})
TEXT = json.dumps(SAMPLE, indent=1, ensure_ascii=False)


def complaint(data):
    with pytest.raises(records.BadRecord) as caught:
        records.read(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_is_read_however_it_was_saved(encoding):
    state = records.read(TEXT.replace("\n", "\r\n").encode(encoding))[1]
    assert state.sides[0].active.card.name == "Flabébé"


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (b"", "empty"),
        (b'{"format": 1,\n "game": "d2', "cut short at line 2, column 13"),
        (b'{"format": 1,\n  oops}', "line 2, column 3"),
        (b'{"moves":\n' + b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1' + b"9" * 5000 + b"}", "endless number"),
        (record(names=("\ud83e", "Dad")), "broken character"),
        (b" " * 2_000_001, "at most 2 MB"),
        ([], "In the record: Expected `object`"),
        (SAMPLE | {"format": 4}, "newer companion"),
        (SAMPLE | {"format": 2, "resistance": True}, "uses `resistance`"),
        (SAMPLE | {"game": "chess"}, "`game`"),
        (SAMPLE | {"first": 2}, "`first`"),
        (record(sizes=(20, 61)), "`players[1].deck_size`"),
        (record(1, {"do": "dance"}), "`moves[1].do`"),
        (record(1, {"do": "undo"}), "`moves[1].do`"),
        (record(identify(0, "abc")), "`moves[0].card.hp`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_the_place(data, place):
    assert place in complaint(data)


@pytest.mark.parametrize(("levels", "is_read"), [(16, True), (17, False)])
def test_a_record_may_have_sixteen_levels(levels, is_read):
    written = SAMPLE | {"notes": json.loads("[" * (levels - 1) + "]" * (levels - 1))}
    if is_read:
        assert len(records.read(json.dumps(written).encode())[0].moves) == 3
    else:
        assert "nested too deeply" in complaint(written)


def test_decomposed_accents_do_not_count_twice_against_a_limit():
    written = record(identify(0, 60, name="e\u0301" * 40), names=("e\u0308" * 20, "Dad"))
    read, state = records.read(json.dumps(written).encode())
    assert (read.settings.players[0].name, state.sides[0].active.card.name) == ("ë" * 20, "é" * 40)


def test_brackets_in_a_name_are_not_nesting():
    assert records.read(json.dumps(record(names=("[" * 20, '"{' * 9))).encode())[1].turn == 0


def test_every_truncation_is_refused_with_a_line():
    whole = TEXT.encode()
    assert all("line" in complaint(whole[:length]) for length in range(1, len(whole)))


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=50),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


@st.composite
def altered_records(draw):
    """The sample with one value, at any depth, replaced by anything."""
    document = holder = json.loads(TEXT)
    while True:
        key = draw(st.sampled_from([*holder] if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 4))):
            holder[key] = draw(JSON_VALUES)
            return json.dumps(document).encode()
        holder = holder[key]


@given(altered_records() | st.binary())
def test_any_file_is_played_or_refused_with_a_message(data):
    try:
        read, state = records.read(data)
    except records.BadRecord as error:
        assert str(error).endswith(".")  # noqa: PT017
    else:
        assert records.read(records.write(read))[1] == state


def test_replay_prints_a_line_for_each_file_and_then_fails(tmp_path):
    for name, document in {"good": record(*TAP), "illegal": record(1, 21)}.items():
        (tmp_path / name).write_text(json.dumps(document))
    done = run("replay", "illegal", "missing", "good", cwd=tmp_path)
    illegal, missing, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, illegal["move"]) == (1, 1)
    assert "Cannot read missing" in missing["error"]
    assert (good["turn"], good["players"][1]) == (
        1,
        {"cards_left": 20, "graveyard": 0, "tapped": True},
    )


@pytest.mark.skipif(not (SHARED / "cases").is_dir(), reason="no worked examples beside the project")
@pytest.mark.parametrize(
    "name", ["d20.jsonl", "d20-house-rules.jsonl", "d20-two-types.jsonl", "official.jsonl"]
)
def test_the_worked_examples_pass(name, monkeypatch):
    monkeypatch.setenv("COMPANION", " ".join(f'"{part}"' for part in COMMAND))
    check = [sys.executable, SHARED / "cases/check.py", SHARED / "cases" / name]
    done = subprocess.run(check, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
