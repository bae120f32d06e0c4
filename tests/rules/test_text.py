import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.text import decode, name_key, tidy

WESTERN = ["1 PokéStop PGO 68", "2× Flabébé\r\n", "# Zoë’s\n1 Mew", "1 Jörg Müß", "Mew", ""]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_even_a_short_file_is_read_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["2 Nidoran♀\n1 Mew δ", "# Миша 🦊\n1 Mew", "# coding: cp1252\né"])
def test_signs_beyond_windows_1252_survive(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_bad_byte_spoils_no_other_line():
    assert decode(b"2 Pikachu\n\x81\n1 Mew\n").splitlines()[::2] == ["2 Pikachu", "1 Mew"]


@given(st.binary())
def test_any_bytes_give_text_that_can_be_stored(data):
    text = decode(data)
    assert text.encode().decode() == text


@given(st.text())
def test_a_tidied_name_is_the_same_name(typed):
    assert tidy(tidy(typed)) == tidy(typed)
    assert name_key(tidy(typed)) == name_key(typed)
