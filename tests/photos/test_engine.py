"""The real models, on photos that the tests draw."""

import asyncio
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.languages import id_in
from tests.catalogue.service import pokemon
from tests.photos import drawn_photos, translated
from tests.photos.drawn_photos import CHARIZARD, CHARMANDER, PIKACHU, SQUIRTLE, Card, photo
from tests.programs import require_photos
from tests.sweeps import sampled

pytestmark = pytest.mark.slow

SHAPES = [(1, 1), (48, 48), (8000, 50), (50, 8000), (1600, 1200)]
IDS = {
    CHARIZARD: "base1-4",
    CHARMANDER: "base1-46",
    drawn_photos.LAPRAS: "swsh12.5gg-GG05",
    drawn_photos.MEWTWO: "base1-10",
    PIKACHU: "base1-58",
    drawn_photos.PIKACHU_EX: "sv01-063",
    drawn_photos.RALTS: "sv01-084",
    SQUIRTLE: "base1-63",
}


def reader_of(catalogue):
    require_photos()
    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels
    from companion.server.photo_pixels import LaptopPicture

    engine = Engine(catalogue, LaptopModels())
    return lambda content: asyncio.run(engine.cards_in(LaptopPicture.open(content)))


@pytest.fixture(scope="module")
def read(catalogue):
    return reader_of(catalogue)


def sure_ids(detected_cards):
    return [each.candidates[0] if each.sure else None for each in detected_cards]


def as_jpeg(picture):
    file = BytesIO()
    picture.save(file, "JPEG")
    return file.getvalue()


@pytest.mark.parametrize("turned", [0, 90, 180, 270, 35])
def test_one_card_is_read_and_outlined_whichever_way_up(read, turned):
    (found,) = read(photo([CHARIZARD], turned))
    assert (found.candidates[0], found.sure, found.hp) == ("base1-4", True, 120)
    assert found.centre == pytest.approx((0.5, 0.5), abs=0.02)
    x, y = found.corners[0]
    top_left = {0: (0, 0), 90: (0, 1), 180: (1, 1), 270: (1, 0), 35: (0, 0)}[turned]
    assert (round(x), round(y)) == top_left


def test_twenty_cards_with_copies_lie_any_way_up_and_come_in_rows(read):
    cards = [*IDS, *IDS, *IDS][:20]
    turns = [0, 4, 180, -6, 90, 0, 270] * 3
    lying = [card._replace(turned=turn) for card, turn in zip(cards, turns, strict=False)]
    table = drawn_photos.table(lying, columns=5).resize((3800, 3000), Image.LANCZOS)
    assert sure_ids(read(as_jpeg(table))) == [IDS[card] for card in cards]


def test_a_dim_and_soft_photo_at_a_slant_is_read(read):
    table = drawn_photos.table([PIKACHU, SQUIRTLE, CHARMANDER], columns=3)
    width, height = table.size
    seen_from_a_chair = (-150, 0, 0, height, width, height, width + 150, 0)
    table = table.transform(table.size, Image.QUAD, seen_from_a_chair, Image.BICUBIC)
    table = table.point(lambda level: level * 0.5).filter(ImageFilter.GaussianBlur(1.5))
    assert sure_ids(read(as_jpeg(table))) == ["base1-58", "base1-63", "base1-46"]


def test_trainers_and_energy_are_told_from_pokemon(read):
    found = read(photo([drawn_photos.POTION, PIKACHU, drawn_photos.DARKNESS_ENERGY], columns=3))
    assert [(each.category, each.name) for each in found] == [
        ("Trainer", "Potion"),
        ("Pokemon", "Pikachu"),
        ("Energy", "Darkness Energy"),
    ]


@pytest.mark.parametrize(
    ("card", "numbers"),
    [(drawn_photos.FAKE_CHARIZARD, (9000, (5000,))), (drawn_photos.HOME_MADE, (150, (20, 90)))],
    ids=["fake", "home-made"],
)
def test_a_card_that_was_never_printed_keeps_its_own_name_and_numbers(read, card, numbers):
    (found,) = read(photo([card]))
    assert (found.candidates, found.name, (found.hp, found.damage)) == ((), card.name, numbers)


def test_a_foreign_card_is_never_sure_even_under_its_english_name(read):
    french = PIKACHU._replace(language="fr", attacks=(("Rogne", "10"), ("Secousse", "30")))
    (found,) = read(photo([french]))
    assert (found.sure, found.is_foreign, found.hp, found.damage) == (False, True, 40, (10, 30))


def test_cards_are_read_in_each_language_that_was_fetched(tmp_path):
    cards = [
        Card(name, 40, tuple(zip(attacks, ("10", "30"), strict=True)), language=language)
        for language, (name, attacks) in translated.SPARKY.items()
    ]
    unaccented = [x._replace(name=x.name.replace("É", "E").replace("ä", "a")) for x in cards]
    found = reader_of(translated.catalogue(tmp_path))(photo(unaccented, columns=3))
    assert sure_ids(found) == [id_in("base1-58", each.language) for each in cards]
    assert [each.name for each in found] == [each.name for each in cards]


def test_a_card_that_shows_only_its_name_offers_a_few(read):
    (found,) = read(photo([drawn_photos.DOUBTFUL_PIKACHU]))
    assert not found.sure
    assert {"base1-58", "swshp-SWSH020"} <= set(found.candidates)


@pytest.mark.parametrize("turned", [0, 90, 180])
def test_cards_that_are_not_sure_are_still_found_beside_each_other(read, turned):
    found = read(photo([drawn_photos.DOUBTFUL_PIKACHU, drawn_photos.HOME_MADE], turned=turned))
    assert {each.name: each.damage for each in found} == {"Pikachu": (), "Sockmonster": (20, 90)}


def test_a_name_in_a_note_is_no_card(read):
    note = Image.new("RGB", (1200, 900), "white")
    words = "Birthday list\n\nPikachu\n\nA red bicycle\n\nCharizard"
    ImageDraw.Draw(note).text((150, 150), words, "black", ImageFont.load_default(56))
    assert read(as_jpeg(note)) == ()


@pytest.mark.parametrize("size", sampled(SHAPES, (1, 1), (8000, 50)), ids=str)
@pytest.mark.parametrize("grain", [0, 60])
def test_a_picture_of_nothing_has_no_card_whatever_its_shape(read, size, grain):
    assert read(as_jpeg(Image.effect_noise(size, grain))) == ()


def test_a_card_from_a_new_set_is_known_as_soon_as_the_catalogue_is_updated(data_dir, service):
    read, new = reader_of(Catalogue(data_dir)), photo([drawn_photos.HOME_MADE])
    assert sure_ids(read(new)) == [None]
    attacks = dict(drawn_photos.HOME_MADE.attacks)
    service.cards.append(pokemon("sv01-1", "Sockmonster", 150, "Grass", attacks))
    download(data_dir, service.source)
    assert sure_ids(read(new)) == ["sv01-1"]


def test_reading_leaves_the_callers_arithmetic_alone(read):
    read(photo([PIKACHU]))
    assert sys.float_info.min / 2 > 0
