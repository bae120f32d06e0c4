from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.errors import NoCatalogue


def ids(catalogue, text, **paging):
    return [card.id for card in catalogue.search(text, **paging).cards]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("charzard", "Charizard"),
        ("flabebe", "Flabébé"),
        ("mr mime", "Mr. Mime"),
        ("MIME", "Mr. Mime"),
        ("peekachoo", "Pikachu"),
        ("squ", "Squirtle"),
        ("nidoran m", "Nidoran♂"),
        ("golisopod-gx", "Golisopod GX"),
        ("pikachu ex", "Pikachu ex"),
        ("pikachu 999", "Pikachu"),
    ],
)
def test_spelling_is_forgiven(catalogue, text, name):
    assert catalogue.search(text).cards[0].name == name


@pytest.mark.parametrize(
    "text",
    [
        *("pikachu 58/102", "58/102", "pikachu 58", "058 / 102 pikchu", "pika #58"),
        *("pikachu 58/1", "pikachu base set", "pikachu BS 58"),
    ],
)
def test_a_number_or_a_set_finds_the_printing(catalogue, text):
    assert ids(catalogue, text) == ["base1-58"]


@pytest.mark.parametrize(
    "text", ["Salamèche 46/102", "46/102 Glumanda", "Glumanda BS 46", "BS 46", "Mewto base1-46"]
)
def test_a_set_and_a_number_find_a_card_whatever_its_name(catalogue, text):
    assert ids(catalogue, text)[0] == "base1-46"


def test_an_english_name_outweighs_a_number_that_does_not_fit_it(catalogue):
    assert ids(catalogue, "ralts 46/102") == ["sv01-084"]


def test_exact_names_come_first_and_pages_join_up(catalogue):
    pages = [ids(catalogue, "pikachu", offset=offset, limit=1) for offset in range(4)]
    assert pages == [["swshp-SWSH020"], ["base1-58"], ["sv01-063"], []]
    assert catalogue.search("pikachu", limit=1).total == 3


@pytest.mark.parametrize("text", ["", "%", "zzqqzz", "potion", "94/102"])
def test_only_pokemon_are_found(catalogue, text):
    assert ids(catalogue, text) == []


@settings(deadline=None)
@given(st.text(st.characters(), max_size=100) | st.text("pikachu 58/102#(\ud800"))
def test_any_text_can_be_searched(catalogue, text):
    found = catalogue.search(text)
    assert len(found.cards) == found.total
    catalogue.get(text)


@pytest.mark.parametrize("share_left", [None, 0, 0.01, 0.5])
def test_a_missing_or_damaged_file_is_no_catalogue(data_dir, service, share_left):
    catalogue, file = Catalogue(data_dir), data_dir / "catalogue.sqlite3"
    assert catalogue.count()
    content = file.read_bytes()
    file.unlink()
    if share_left is not None:
        file.write_bytes(content[: int(len(content) * share_left)])
    assert (catalogue.count(), catalogue.get("base1-4")) == (0, None)
    with pytest.raises(NoCatalogue):
        catalogue.search("pikachu")
    download(data_dir, service.source)
    assert catalogue.get("base1-4")


def test_searches_go_on_while_the_file_is_replaced(data_dir, service):
    catalogue = Catalogue(data_dir)
    with ThreadPoolExecutor(4) as pool:
        replacing = pool.submit(download, data_dir, service.source)
        totals = set(pool.map(lambda _: catalogue.search("pika").total, range(400)))
        replacing.result()
    assert totals == {3}
