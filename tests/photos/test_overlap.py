"""A card that two photos show counts once, and is asked about."""

import cmath
import re

import pytest
from msgspec.structs import replace

from companion.catalogue.download import download
from companion.decks import boxes
from companion.photos.reader import DetectedCard
from tests.catalogue import household
from tests.catalogue.household import counts, saved
from tests.catalogue.service import pokemon
from tests.decks.boxing import held
from tests.photos import scripted_reader
from tests.photos.scripted_reader import crop_of, seen
from tests.photos.steps import chips, item_pages, keep, photograph, pictures_on
from tests.visitor import text_of

service, catalogue, reader = household.service, household.catalogue, scripted_reader.reader

IDS = {"P": "base1-58", "C": "base1-4", "S": "base1-63", "M": "base1-10", "R": "sv01-084"}
IDS |= {"H": "base1-46", "X": "sv01-063", "L": "swsh12.5gg-GG05"}


def laid_out(*rows, turned=0, width=110):
    """Cards in rows, by their letters, in a photo of 800 by 600. An E is Energy."""
    way = cmath.rect(width, turned)
    for down, row in enumerate(rows):
        for across, letter in enumerate(row):
            centre = complex(1.2 * (across - len(row) / 2), 1.6 * (down - len(rows) / 2)) + 0.6
            around = (-0.5 - 0.7j, 0.5 - 0.7j, 0.5 + 0.7j, -0.5 + 0.7j)
            points = ((centre + each) * way + 400 + 380j for each in around)
            corners = tuple((point.real / 800, point.imag / 600) for point in points)
            if letter == "E":
                yield DetectedCard(corners=corners, category="Energy", name="Fire Energy")
            else:
                yield DetectedCard(corners=corners, candidates=(IDS[letter],), sure=True)


def draft_of(parent, reader, *photos):
    draft = "/decks"
    for cards in photos:
        draft = photograph(parent, reader.photo_of(*cards), draft)
    return draft


def asked(parent, draft):
    return re.findall(r'name="item" value="(\w+)', parent.get(draft).text)


def found(parent, draft):
    return int(re.search(r"(\d+) Pokémon found", text_of(parent.get(draft)))[1])


@pytest.mark.parametrize(("turned", "width"), [(0, 110), (0.3, 90), (3.14, 120)])
def test_two_overlapping_photos_of_14_cards_give_14(parent, reader, laptop, turned, width):
    left, right = laid_out("PCSM", "RHXL"), laid_out("SMPPR", "XLCHM", turned=turned, width=width)
    draft = draft_of(parent, reader, left, right)
    assert found(parent, draft) == 14
    page = parent.get(draft)
    assert (len(asked(parent, draft)), page.text.count("mark doubtful")) == (8, 8)
    assert "best guess for 8 cards" in text_of(page)
    keep(parent, draft)
    assert counts(saved(laptop)[0]) == {
        IDS[letter]: "PCSMPPRRHXLCHM".count(letter) for letter in IDS
    }


@pytest.mark.parametrize(
    ("photos", "size", "questions"),
    [
        ((["PC"], ["SM"]), 4, 0),
        ((["PP"],), 2, 0),
        ((["P"], ["P"]), 2, 1),
        ((["PCS"], ["C"]), 3, 1),
        ((["PCS", "MRH"], ["XPL"]), 9, 1),
        ((["PCSM"], ["MP", "SC"]), 4, 4),
        ((["PCS"], ["CSM"], ["SMR"]), 5, 4),
    ],
    ids=["apart", "copies", "one by one", "closer", "other neighbours", "laid anew", "three"],
)
def test_the_guess_goes_by_each_cards_neighbours(parent, reader, photos, size, questions):
    draft = draft_of(parent, reader, *(laid_out(*rows) for rows in photos))
    assert (found(parent, draft), len(asked(parent, draft))) == (size, questions)


def test_an_answer_counts_however_often_it_is_given_and_can_be_changed(parent, reader):
    draft = draft_of(parent, reader, laid_out("PCS"), laid_out("CSM"))
    both, sizes = asked(parent, draft), []
    for items, same in ((both, "no"), (both, "no"), (both[:1], "yes"), (both, "yes")):
        parent.submit(f"{draft}/twice", {"item": items, "same": same})
        sizes.append(found(parent, draft))
    assert sizes == [6, 6, 5, 4]
    assert "best guess" not in text_of(parent.get(draft))


def test_a_card_counts_again_once_its_first_photo_is_discarded(parent, reader):
    draft = draft_of(parent, reader, laid_out("PCS"), laid_out("CSM"))
    oldest = re.findall(r'name="discard" value="(\w+)', parent.get(draft).text)[-1]
    parent.submit(f"{draft}/photos", {"discard": oldest})
    assert (found(parent, draft), asked(parent, draft)) == (3, [])


def test_energy_in_two_photos_counts_once_too(parent, reader, laptop):
    keep(parent, draft_of(parent, reader, laid_out("PCE"), laid_out("CEE")))
    assert [each.count for each in saved(laptop)[0].contents.set_aside] == [2]


def test_the_picture_is_from_the_photo_that_shows_the_whole_card(parent, reader):
    whole, cut_off = (reader.photo_of(seen(IDS["P"], at=(x, 0.5))) for x in (0.5, 0.95))
    draft = photograph(parent, cut_off, photograph(parent, whole))
    assert pictures_on(parent, keep(parent, draft)) == [crop_of(whole)]


def test_the_second_of_two_copies_still_counts_when_it_is_taken_alone(parent, reader):
    draft = draft_of(parent, reader, laid_out("PP"))
    photograph(parent, reader.photo_of(seen(IDS["P"])), item_pages(parent, draft)[1])
    assert found(parent, draft) == 2


@pytest.mark.parametrize("first", [[], [seen(hp=90)]], ids=["unseen", "seen"])
@pytest.mark.parametrize("second", [[], [seen(hp=90)]], ids=["unseen", "seen"])
@pytest.mark.parametrize("is_retaken", [True, False], ids=["from its page", "as one more photo"])
def test_a_home_made_card_that_is_taken_again_is_kept_once(
    parent, reader, laptop, first, second, is_retaken
):
    draft = photograph(parent, reader.photo_of(*first))
    (page,) = item_pages(parent, draft)
    parent.submit(f"{page}/own", chips(70, 20, title="Socky"))
    photograph(parent, again := reader.photo_of(*second), page if is_retaken else draft)
    if not is_retaken:
        parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(70, 20, title="Socky"))
    assert "No card was found" not in text_of(parent.get(draft))
    (picture,) = pictures_on(parent, keep(parent, draft))
    assert picture.endswith(again)
    assert [(each.name, each.hp) for each in saved(laptop)[0].contents.pokemon] == [("Socky", 70)]


@pytest.mark.parametrize("misread", [("swshp-SWSH020",), ()], ids=["another Pikachu", "unknown"])
@pytest.mark.parametrize("order", [1, -1], ids=["first", "second"])
def test_half_a_card_is_taken_for_the_whole_one_in_its_place(
    parent, reader, laptop, misread, order
):
    whole = list(laid_out("CSP"))
    named = [replace(whole[2], name="Pikachu")]
    moved = [
        replace(each, corners=tuple((x + 0.36, y) for x, y in each.corners))
        for each in (*whole[:2], replace(*named, candidates=misread, sure=bool(misread)))
    ]
    assert [each.is_cut_off for each in moved] == [False, False, True]
    photos = reader.photo_of(*moved), reader.photo_of(*whole[:2], *named)
    first, second = photos[::order]
    draft = photograph(parent, second, photograph(parent, first))
    assert (found(parent, draft), "not know" in text_of(parent.get(draft))) == (3, False)
    assert crop_of(photos[1], 2) in pictures_on(parent, keep(parent, draft))
    assert counts(saved(laptop)[0]) == {IDS[letter]: 1 for letter in "CSP"}


def test_half_a_card_does_not_replace_the_picture_of_a_whole_one(parent, reader):
    whole, half = (reader.photo_of(seen(IDS["P"], at=(x, 0.5))) for x in (0.5, 1))
    keep(parent, photograph(parent, whole))
    assert pictures_on(parent, keep(parent, photograph(parent, half))) == [crop_of(whole)]


def draft_for_a_box(parent, reader, letters):
    box = parent.submit("/boxes", {"person": "Red"}).headers["location"].partition("/add")[0]
    return photograph(parent, reader.photo_of(*laid_out(letters)), f"{box}/add")


@pytest.mark.parametrize(
    ("second", "answer", "copies"),
    [("CSPM", {}, 4), ("CSPM", {"same": "no"}, 7), ("PMR", {}, 6), ("PPM", {"same": "yes"}, 5)],
)
def test_cards_that_the_box_has_from_another_draft_are_asked_about(
    parent, reader, laptop, second, answer, copies
):
    first = draft_for_a_box(parent, reader, "PCS")
    assert "already" not in text_of(parent.get(first))
    keep(parent, first)
    draft = draft_for_a_box(parent, reader, second)
    assert "of these already" in text_of(parent.get(draft))
    assert keep(parent, draft, **answer) == "/boxes/1"
    assert sum(held(laptop, "Red").values()) == copies


@pytest.mark.parametrize("was_for_the_box", [True, False])
def test_a_page_that_did_not_ask_keeps_nothing_and_asks(parent, reader, laptop, was_for_the_box):
    first = draft_for_a_box(parent, reader, "PCS")
    if was_for_the_box:
        second = draft_for_a_box(parent, reader, "SCP")
    else:
        second = draft_of(parent, reader, laid_out("SCP"))
    shown = {"fingerprint": household.value_of(parent.get(second), "fingerprint"), "person": 1}
    keep(parent, first)
    assert "This box has 3 of these" in text_of(parent.submit(second, shown, follow_redirects=True))
    assert keep(parent, second) == "/boxes/1"
    assert sum(held(laptop, "Red").values()) == 3


SUNSET, FOREST = bytes(range(0, 240, 4)), bytes(range(240, 0, -4))


def own_card_for(parent, reader, page, look=b"", **numbers):
    draft = photograph(parent, reader.photo_of(seen(hp=90), looks=[look]), page)
    parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(**numbers))
    return draft


@pytest.fixture
def adding(parent):
    box = parent.submit("/boxes", {"person": "Red"}).headers["location"].partition("/add")[0]
    return f"{box}/add"


@pytest.mark.parametrize(
    ("first", "second", "answer", "copies"),
    [
        ({"title": "Socky"}, {"title": "socky"}, {}, [1]),
        ({"look": SUNSET}, {"look": SUNSET}, {"same": "no"}, [2]),
        ({"title": "Socky"}, {"title": "Socky"}, {"same": "no"}, [1, 1]),
        ({"look": SUNSET}, {"look": SUNSET}, {}, [1]),
        ({"title": "Socky"}, {"title": "Sooky"}, {"same": "yes"}, [1]),
        ({}, {}, {"same": "yes"}, [1]),
        ({}, {}, {"same": "no"}, [1, 1]),
    ],
    ids=["named", "a copy", "a namesake", "by its look", "misread", "unnamed", "another drawing"],
)
def test_an_own_card_that_the_box_has_from_another_draft_is_asked_about(
    parent, reader, laptop, adding, first, second, answer, copies
):
    drafts = [own_card_for(parent, reader, adding, **each) for each in (first, second)]
    keep(parent, drafts[0])
    assert "1 of these already" in text_of(parent.get(drafts[1]))
    assert keep(parent, drafts[1], **answer) == "/boxes/1"
    assert copies_in_the_box(laptop) == copies


@pytest.mark.parametrize(
    "second", [{"title": "Socky", "hp": 100}, {"title": "Booty", "look": FOREST}]
)
def test_an_own_card_with_other_numbers_or_artwork_is_not_asked_about(
    parent, reader, laptop, adding, second
):
    keep(parent, own_card_for(parent, reader, adding, SUNSET, title="Socky"))
    draft = own_card_for(parent, reader, adding, **second)
    assert "already" not in text_of(parent.get(draft))
    keep(parent, draft)
    assert copies_in_the_box(laptop) == [1, 1]


def test_an_own_card_in_a_deck_is_the_one_in_the_box(parent, reader, laptop, adding):
    for page in (adding, "/decks"):
        draft = own_card_for(parent, reader, page, SUNSET, title="Socky")
        assert "the same card" not in text_of(parent.get(draft))
        keep(parent, draft)
    assert [card.id for card in saved(laptop)[0].contents.pokemon] == ids_in_the_box(laptop)


def test_two_children_s_drawings_with_one_name_keep_their_pictures(parent, reader, laptop, adding):
    parent.submit("/boxes", {"person": "Blue"})
    for page in (adding, "/boxes/2/add"):
        draft = photograph(parent, reader.photo_of(), page)
        parent.submit(f"{item_pages(parent, draft)[0]}/own", chips(title="Pikachu"))
        keep(parent, draft)
    ids = ids_in_the_box(laptop) + ids_in_the_box(laptop, 2)
    assert len({parent.get(f"/pictures/{each}").content for each in ids}) == 2


@pytest.mark.parametrize("is_the_box_first", [True, False])
@pytest.mark.parametrize(("answer", "is_one"), [({}, False), ({"same": "yes"}, True)])
def test_a_drawing_without_a_look_is_asked_about_between_a_box_and_a_deck(
    parent, reader, laptop, adding, is_the_box_first, answer, is_one
):
    first, second = (adding, "/decks") if is_the_box_first else ("/decks", adding)
    keep(parent, own_card_for(parent, reader, first, title="Socky"))
    draft = own_card_for(parent, reader, second, title="Socky")
    assert "the same card as in an earlier photo?" in text_of(parent.get(draft))
    keep(parent, draft, **answer)
    (card,) = saved(laptop)[0].contents.pokemon
    assert ([card.id] == ids_in_the_box(laptop)) == is_one


def test_the_same_drawing_is_not_added_to_its_deck_again(parent, reader, laptop):
    deck = keep(parent, own_card_for(parent, reader, "/decks", title="Socky"))
    assert keep(parent, own_card_for(parent, reader, deck, title="Socky"), same="yes") == deck
    assert len(saved(laptop)[0].contents.pokemon) == 1


def test_a_card_that_was_taken_for_its_reprint_is_asked_about(
    parent, reader, laptop, adding, service
):
    service.cards.append(pokemon("ex1-84", "Ralts", 70, "Psychic", {"Psyshot": "30"}))
    download(laptop.database.folder, service.source)
    keep(parent, photograph(parent, reader.photo_of(seen("ex1-84")), adding))
    draft = photograph(parent, reader.photo_of(seen(IDS["R"])), adding)
    assert "1 of these already" in text_of(parent.get(draft))
    keep(parent, draft, same="yes")
    assert copies_in_the_box(laptop) == [1]


def copies_in_the_box(laptop):
    with laptop.database.reading() as db:
        return [each.copies for each in boxes.every(db, boxes.box_of(db, 1))]


def ids_in_the_box(laptop, person_id=1):
    with laptop.database.reading() as db:
        return [each.printing.id for each in boxes.every(db, boxes.box_of(db, person_id))]
