"""Lists as people type them. Nothing in a line is dropped or guessed in silence."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.errors import BadDeckList
from companion.decks.contents import Contents
from companion.decks.decklist import MAX_LINES
from companion.decks.decklist.reader import read
from tests.catalogue.service import pokemon

SIX = ["Pikachu 58/102", "Charmander 46/102", "Squirtle 63/102", "Ralts", "Lapras", "Mewtwo"]
ONE_OF_EACH = {card.split()[0]: 1 for card in SIX}


def held(deck):
    """Counts by name, of a list in which nothing is open but printings."""
    assert deck.unknown == ()
    assert [each for each in deck.ambiguous if each.doubt] == []
    counts = Counter({each.name: each.count for each in deck.set_aside})
    for entry in deck.best_guess():
        counts[entry.printing.name] += entry.count
    return counts


def asked_for_counts(deck):
    return [each.line for each in deck.unknown + deck.ambiguous if each.asks_count]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"2 Pikachu 58/102{between}1 Squirtle 63/102"
            for between in (", ", ",", "; ", " and ", ", and ", " & ", " + ", " / ", " | ", ". ")
        ),
        *(f"2 Pikachu 58/102{between}1 Squirtle" for between in (" ", "\t", " - ")),
        "Pikachu 58/102 x2, Squirtle 63/102",
        "Pikachu 58/102 x2 Squirtle 63/102 x1",
        "Pikachu (2), Squirtle (1)",
        "We have 2 Pikachu and 1 Squirtle 63/102.",
        "Pikachu 2, Squirtle 1",
        "Pikachu 2 Squirtle 1",
        "2x Pikachu BS 58 1x Squirtle BS 63",
        "2 Pikachu, Base Set, 1 Squirtle",
        "Pikachu, Squirtle, Pikachu",
        "pikachu squirtle pikachu",
        "Pikachu/Squirtle/Pikachu",
        "I have two Pikachu and a Squirtle",
        "Pikachu, Pikachu\n\n1 Squirtle",
        "Mia's cards: 2 Pikachu, 1 Squirtle",
        "1. Pikachu 2. Pikachu 3. Squirtle",
    ],
)
def test_several_cards_on_a_line(catalogue, text):
    assert held(read(text, catalogue)) == {"Pikachu": 2, "Squirtle": 1}


@pytest.mark.parametrize("between", [", ", " "])
def test_trainers_and_energy_on_a_line(catalogue, between):
    text = between.join(["2 Mr. Mime", "3 Potion", "10 fire energy", "5 water energy"])
    expected = {"Mr. Mime": 2, "Potion": 3, "Fire Energy": 10, "Water Energy": 5}
    assert held(read(text, catalogue)) == expected


def test_a_whole_deck_may_stand_on_one_line(catalogue):
    assert held(read(", ".join(SIX * 10), catalogue)) == dict.fromkeys(ONE_OF_EACH, 10)


def test_too_many_cards_on_a_line_are_refused_before_any_is_looked_up(tmp_path):
    with pytest.raises(BadDeckList, match="over 5,000"):
        read("Ralts, " * (MAX_LINES + 1), Catalogue(tmp_path))


def test_names_that_are_also_sets_or_hold_separators(service, tmp_path):
    service.sets[1]["abbreviation"]["official"] = "MEW"
    service.cards += [
        pokemon("ex1-1", "Mew", 50, "Psychic", {"Tap": "10"}),
        pokemon("ex1-25", "Pikachu", 50, "Lightning", {"Tap": "10"}),
        pokemon("ex1-3", "Mewtwo & Mew GX", 270, "Psychic", {"Tap": "200"}),
    ]
    download(tmp_path, service.source)
    catalogue = Catalogue(tmp_path)
    for text, expected in {
        "Pikachu, Mew": {"Pikachu": 1, "Mew": 1},
        "2 Pikachu 1 Mew": {"Pikachu": 2, "Mew": 1},
        "2 Pikachu MEW 25": {"Pikachu": 2},
        "Mewtwo, Mew": {"Mewtwo": 1, "Mew": 1},
        "Mewtwo & Mew GX, Ralts, Scarlet & Violet": {"Mewtwo & Mew GX": 1, "Ralts": 1},
    }.items():
        assert held(read(text, catalogue)) == expected, text


def test_hp_is_not_taken_for_the_code_of_a_set(service, tmp_path):
    service.sets[1]["abbreviation"]["official"] = "HP"
    service.cards += [pokemon("ex1-90", "Mew", 50, "Psychic", {"Tap": "10"})]
    download(tmp_path, service.source)
    deck = read("1 Rocky HP 90\n2 Mew HP 90", Catalogue(tmp_path))
    assert ([each.count for each in deck.cards], deck.unknown[0].line) == ([2], "1 Rocky HP 90")


def test_a_stranger_among_cards_is_asked_about_alone(catalogue):
    deck = read("2 Ralts, 3 Zzyzx, Lapras", catalogue)
    assert ([each.count for each in deck.cards], deck.unknown[0].line) == ([2, 1], "3 Zzyzx")


@pytest.mark.parametrize(
    "text",
    [
        "Pikachu 2\nCharmander 3\nRalts 1\nFire Energy 12\nPotion 2",
        "Mia's deck\nPikachu 2\nCharmander Base Set 3\nRalts\nFire Energy 12\nPotion 2",
        "Pikachu 58/102 2\nCharmander: 3\nRalts 1\nFire Energy 12\nPotion 2",
    ],
)
def test_counts_after_their_names(catalogue, text):
    expected = {"Pikachu": 2, "Charmander": 3, "Ralts": 1, "Fire Energy": 12, "Potion": 2}
    assert held(read(text, catalogue)) == expected


def test_card_numbers_after_their_names_are_no_counts(catalogue):
    deck = read("Pikachu 58\nSquirtle 63\nCharizard 4", catalogue)
    assert ([each.count for each in deck.cards], asked_for_counts(deck)) == (
        [1, 1],
        ["Charizard 4"],
    )


@pytest.mark.parametrize("label", ["{} ", "{}. ", "{}.", "{}) ", "({}) ", "{} - ", "#{} ", "{}\t"])
@pytest.mark.parametrize("numbers", [range(1, 7), range(21, 27), (1, 2, 3, 5, 6, 7)], ids=str)
def test_running_numbers_are_no_counts(catalogue, label, numbers):
    text = "\n".join(label.format(n) + card for n, card in zip(numbers, SIX, strict=True))
    assert held(read(text, catalogue)) == ONE_OF_EACH


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("1 Ralts x3\n2 Lapras\n3 2x Mewtwo", [3, 1, 2]),
        ("1 Ralts\n2 Lapras", [1, 2]),
        ("3 Ralts\n4 Lapras\n5 Fire Energy\n6 Water Energy", [5, 6, 3, 4]),
        ("1 Ralts\n2 Lapras\n3 Mewtwo\n2 Squirtle", [1, 2, 3, 2]),
        ("1x Ralts\n2x Lapras\n3x Mewtwo\n4x Squirtle\n5x Flabébé", [1, 2, 3, 4, 5]),
        ("1 Ralts\n2 Lapras\n3 Mewtwo\n4 Squirtle\n5 Flabébé\nTotal: 15", [1, 2, 3, 4, 5]),
    ],
)
def test_counts_that_happen_to_rise(catalogue, text, counts):
    assert list(held(read(text, catalogue)).values()) == counts


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("1 Ralts\n2 Lapras\n3 Mewtwo", ["2 Lapras", "3 Mewtwo"]),
        ("2. Ralts\n2. Lapras", ["2. Ralts", "2. Lapras"]),
        ("1 Ralts\n2 Lapras\n3 Mewtwo\n4 Ralts\n5 Ralts\n12 Fire Energy", ["12 Fire Energy"]),
        ("2 Ralts\nEnergy 10", ["Energy 10"]),
        ("58 Pikachu", ["58 Pikachu"]),
        ("Ralts, Lapras, 2 each", ["Ralts", "Lapras, 2 each"]),
        ("10 fire and water energy", ["water energy"]),
        ("Ralts ✓\nLapras", ["Lapras"]),
        ("Ralts\nLapras ❌", ["Lapras"]),
        ("Ralts\n~~Lapras~~", ["~~Lapras~~"]),
        ("Have:\nRalts\nStill need:\nLapras", ["Lapras"]),
        *(
            (line, [line])
            for line in (
                *("Pikachu 2", "Pikachu 12", "Pikachu 58/102 twice", "Pikachu 58/102, two of them"),
                *("2 Pikachu 58/102 (3)", "2-3 Pikachu", "a few Pikachu", "no Charmander 46/102"),
                *("my two Pikachu BS 58", "Pikachu2 58/102", "2 Pikachu 58/102 + 1"),
                *("Pikachu [twice]", "2 Potion 3", "2 3 Pikachu"),
            )
        ),
    ],
)
def test_a_count_in_doubt_is_asked_for(catalogue, text, asked):
    assert asked_for_counts(read(text, catalogue)) == asked


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        *(("- [x] {}", "- [ ] {}"), ("[X] {}", "[] {}"), ("☑ {}", "☐ {}"), ("✅ {}", "❌ {}")),
        *(("{} ✔️", "{} ✗"), ("{} - yes", "{} - no"), ("{} (have)", "{} (need)")),
        ("TRUE\t{}", "FALSE\t{}"),
    ],
)
def test_a_checklist(catalogue, yes, no):
    rows = no.format("Charizard 4/102"), "", yes.format("2 Pikachu 58/102"), yes.format("Ralts")
    deck = read("\n".join(rows), catalogue)
    assert (deck.title, held(deck)) == (None, {"Pikachu": 2, "Ralts": 1})


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize("signs", ["●○", "■□", "★☆", "🟢🔴"])
def test_a_hollow_sign_among_filled_ones_is_asked_about(catalogue, signs, between):
    filled, hollow = signs
    deck = read(f"{filled} Pikachu 58/102{between}{hollow} Squirtle 63/102", catalogue)
    assert [each.printing.name for each in deck.cards] == ["Pikachu"]
    assert len(asked_for_counts(deck)) == 1

    bullets = f"{hollow} Pikachu 58/102{between}{hollow} Squirtle 63/102"
    assert held(read(bullets, catalogue)) == {"Pikachu": 1, "Squirtle": 1}


def test_boxes_that_are_all_empty_are_bullets(catalogue):
    assert held(read("☐ 2 Ralts\n☐ Lapras", catalogue)) == {"Ralts": 2, "Lapras": 1}


@pytest.mark.parametrize(
    "heading", ["{}\n", "{}:\n", "## {} types\n", "**{} Pokémon**\n", "{} (2)\n", "🔥 {}\n", "{}: "]
)
@pytest.mark.parametrize("kinds", [("Fire", "Water"), ("Basic", "Stage 1"), ("Dragon", "NORMAL")])
def test_types_and_stages_as_headings(catalogue, heading, kinds):
    first, second = map(heading.format, kinds)
    text = f"{first}2 Charmander\n\n{second}2 Squirtle\nEnergy\nFire\n9 Water"
    expected = {"Charmander": 2, "Squirtle": 2, "Fire Energy": 1, "Water Energy": 9}
    assert held(read(text, catalogue)) == expected


def test_a_sets_heading_chooses_the_printing(catalogue):
    deck = read("Base Set\n2 Pikachu\nRalts\n\nSWSH Black Star Promos:\nPikachu x3", catalogue)
    expected = {"base1-58": 2, "sv01-084": 1, "swshp-SWSH020": 3}
    assert {each.printing.id: each.count for each in deck.cards} == expected


@pytest.mark.parametrize(
    "text",
    [
        *("Name,HP\nPotiony,90", "Name,HP\nPotion,90", "Name,HP\nLeaf,50", "Potiony 90 HP"),
        *("Trainers\n1 Fido 90 HP", "Name,Qty\nPotiony,1", "2 Potiony BS"),
    ],
)
def test_a_home_made_card_is_no_trainer_or_energy(catalogue, text):
    deck = read(text, catalogue)
    assert (deck.set_aside, len(deck.unknown)) == ((), 1)


@pytest.mark.parametrize(
    "line",
    ["9 Fire Energy (2022 Energies)", "9 Fire Energy 2022 Energies", "9x Fire Energy [A Tin] #3"],
)
def test_basic_energy_from_an_unknown_set(catalogue, line):
    assert held(read(line, catalogue)) == {"Fire Energy": 9}


@pytest.mark.parametrize(
    "words", ["holo", "(near mint)", "1st edition", "LV.12", "$4.50", "(Full Art) (Base Set)"]
)
def test_words_about_its_finish_need_no_question(catalogue, words):
    assert held(read(f"2 Pikachu {words} 58/102", catalogue)) == {"Pikachu": 2}


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("Pikachu 58/102 (traded to Leo)", "traded to Leo"),
        ("2 Pikachu EX 58/102", "EX"),
        ("lost Pikachu BS 58", "lost"),
        ("2 lost Salamèche BS 46", "lost"),
    ],
)
def test_the_question_quotes_the_words_that_were_not_used(catalogue, line, unused):
    (asked,) = read(line, catalogue).ambiguous
    assert f"“{unused}”" in str(asked.doubt)


WAYS_TO_NAME = {
    "Pikachu": [
        "Pikachu 58/102",
        "pikachu",
        "Pikachu BS 58",
        "Pikachu (Base Set)",
        "Pikachu 40 HP",
    ],
    "Ralts": ["Ralts", "Ralts SVI 84", "Ralts 084/198 holo", "Ralts sv1-84"],
    "Mr. Mime": ["Mr. Mime", "mr mime 122/198"],
    "Potion": ["Potion", "Potion BS 94", "Potion 94/102"],
    "Fire Energy": ["Fire Energy", "fire energy"],
}
cards = st.sampled_from([(name, way) for name, ways in WAYS_TO_NAME.items() for way in ways])
shapes = st.sampled_from(["{n} {card}", "{n}x {card}", "{card} x{n}"])
counted = st.tuples(cards, st.integers(1, 4))
separators = st.sampled_from([", ", "; ", " and ", " + ", " ", "\n"])
seeded = settings(deadline=None, derandomize=True, max_examples=300)


def typed(entries, shape, separator):
    return separator.join(shape.format(n=count, card=way) for (_, way), count in entries)


def taken_unasked(deck):
    """What a parent gets who only taps “Guess them all”."""
    asked = Contents().adding_list(deck).open_lines
    counts = Counter()
    for each in deck.cards:
        counts[each.printing.name] += each.count
    for each in deck.set_aside:
        counts[each.name] += each.count
    for each in deck.ambiguous:
        if any(line.may_be_guessed and line.line == each.line for line in asked):
            counts[each.candidates[0].name] += each.count
    return counts, [line.line for line in asked if not line.may_be_guessed]


@seeded
@given(st.lists(counted, min_size=1, max_size=4), shapes, separators)
def test_every_card_of_a_line_gets_its_own_count_or_is_asked_about(
    catalogue, entries, shape, separator
):
    meant = Counter()
    for (name, _), count in entries:
        meant[name] += count
    counts, asked = taken_unasked(read(typed(entries, shape, separator), catalogue))
    assert counts <= meant
    assert counts == meant or (asked and separator in " \n")


@seeded
@given(
    st.lists(counted, min_size=1, max_size=3),
    shapes,
    separators,
    st.sampled_from(["lost", "Zzyzx", "twice", "maybe not", "7 or 8", "(gone)", "Sparky 90HP"]),
    st.data(),
)
def test_words_that_fit_nothing_are_always_asked_about(
    catalogue, entries, shape, separator, stray, data
):
    words = typed(entries, shape, separator).split(" ")
    place = data.draw(st.integers(0, len(words)))
    text = "# Ours\n" + " ".join([*words[:place], stray, *words[place:]])
    _, asked = taken_unasked(read(text, catalogue))
    assert any(stray in line for line in asked), text


@pytest.mark.parametrize("between", [", ", "; ", " and ", " "])
def test_a_name_beside_a_longer_one_is_a_card_of_its_own(catalogue, between):
    for names in (["Pikachu", "Pikachu ex"], ["Pikachu ex", "Pikachu"]):
        assert held(read(between.join(names), catalogue)) == dict.fromkeys(names, 1)


def test_a_set_that_lacks_the_card_before_it_is_a_card_itself(service, tmp_path):
    service.sets.append(service.sets[0] | {"id": "det1", "name": "Detective Pikachu"})
    service.cards.append(pokemon("det1-10", "Detective Pikachu", 90, "Lightning", {"Hit": "20"}))
    download(tmp_path, service.source)
    deck = read("Pikachu, Detective Pikachu", Catalogue(tmp_path))
    assert held(deck) == {"Pikachu": 1, "Detective Pikachu": 1}


def test_a_set_may_have_a_pokemons_name(service, tmp_path):
    service.sets[1]["name"] = "Deoxys"
    service.cards += [
        pokemon("ex1-14", "Shedinja", 50, "Grass", {"Tap": "10"}),
        pokemon("ex1-16", "Deoxys", 70, "Psychic", {"Tap": "10"}),
    ]
    download(tmp_path, service.source)
    for text, expected in {
        "4 Shedinja Deoxys": {"Shedinja": 4},
        "Shedinja - Deoxys": {"Shedinja": 1},
        "4 Shedinja, Deoxys": {"Shedinja": 4, "Deoxys": 1},
        "4 Shedinja and Deoxys": {"Shedinja": 4, "Deoxys": 1},
        "4 Shedinja 1 Deoxys": {"Shedinja": 4, "Deoxys": 1},
        "4 Ralts Deoxys": {"Ralts": 4, "Deoxys": 1},
    }.items():
        assert held(read(text, Catalogue(tmp_path))) == expected, text


@pytest.mark.parametrize(
    "text",
    [
        "[x] Ralts, [ ] Pikachu 58/102, [x] 2 Lapras",
        "☑ Ralts ☐ Pikachu ☑ 2 Lapras",
        "Ralts ✓, Pikachu ✗, 2 Lapras ✓",
        "[v] Ralts\n[ ] Pikachu\n[*] 2 Lapras",
        "Ralts 👍\nPikachu 👎\n2 Lapras 👍",
        "Ralts\nPikachu 58/102 N\n2 Lapras",
    ],
)
def test_a_card_that_is_marked_as_lacking_is_never_just_added(catalogue, text):
    deck = read(text, catalogue).without_guessed_counts()
    assert {x.printing.name: x.count for x in deck.best_guess()} == {"Ralts": 1, "Lapras": 2}
    assert deck.set_aside == ()


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("✓ Ralts\nx Lapras", "Lapras"),
        ("x Ralts\nLapras", "Lapras"),
        ("Ralts\nPikachu 58/102 double", "Pikachu 58/102 double"),
        *((f"Name,Owned\nRalts,✓\nLapras,{mark}", "Lapras") for mark in ("x", "?", "maybe")),
        ("Name,Status\nRalts,In binder\nLapras,Ordered", "Lapras"),
    ],
)
def test_an_unclear_mark_is_asked_about(catalogue, text, asked):
    deck = read(text, catalogue)
    assert ([x.printing.name for x in deck.cards], asked_for_counts(deck)) == (["Ralts"], [asked])


@pytest.mark.parametrize(
    "answers", ["Yep,Nope", "Yes,Not yet", "T,F", "checked,unchecked", "👍,👎"]
)
def test_other_words_for_yes_and_no(catalogue, answers):
    yes, no = answers.split(",")
    assert held(read(f"Name,Owned\nRalts,{yes}\nLapras,{no}", catalogue)) == {"Ralts": 1}


def test_a_column_of_unknown_signs_is_asked_about(catalogue):
    with pytest.raises(BadDeckList, match="column 2"):
        read("Name,Owned\nRalts,🟢\nLapras,🔴", catalogue)


def test_two_columns_of_owned_copies_add_up(catalogue):
    text = "Name,Normal,Reverse\nRalts,2,1\nLapras,0,2"
    deck = read(text, catalogue, columns=["name", "owned", "owned"])
    assert held(deck) == {"Ralts": 3, "Lapras": 2}


def test_copies_in_a_second_column_of_counts_are_asked_about(catalogue):
    deck = read("Name,Qty,Reverse qty\nRalts,2,1\nLapras,0,2\nSquirtle,3,0", catalogue)
    assert [(each.printing.name, each.count) for each in deck.cards] == [("Squirtle", 3)]
    assert sorted(asked_for_counts(deck)) == ["2x Ralts", "Lapras"]


def test_a_list_on_one_line_may_be_numbered(catalogue):
    text = ", ".join(f"{number} {card}" for number, card in enumerate(SIX, 1))
    assert held(read(text, catalogue)) == ONE_OF_EACH


def test_running_numbers_after_the_names_are_asked_about(catalogue):
    lines = [f"{name} {number}" for number, name in enumerate(ONE_OF_EACH, 1)]
    assert asked_for_counts(read("\n".join(lines), catalogue)) == lines


def test_a_large_number_set_off_like_the_counts_is_asked_about(catalogue):
    assert asked_for_counts(read("Ralts - 2\nMewtwo - 10", catalogue)) == ["Mewtwo - 10"]


@pytest.mark.parametrize("text", ["Ralts.....2\nLapras..1", "a) 2 Ralts\nb) Lapras"])
def test_dots_and_letters_only_lay_a_list_out(catalogue, text):
    assert held(read(text, catalogue)) == {"Ralts": 2, "Lapras": 1}


@pytest.mark.parametrize(
    ("text", "title"),
    [("My cards\nRalts, Lapras", "My cards"), ("Psychic types:\nRalts\nWater:\nLapras", None)],
)
def test_a_title_stands_above_a_row_but_is_not_one_of_several_headings(catalogue, text, title):
    deck = read(text, catalogue)
    assert (deck.title, held(deck)) == (title, {"Ralts": 1, "Lapras": 1})


def test_beside_counts_a_status_is_mostly_a_note(catalogue):
    text = "Name,Qty,Status\nRalts,1,For trade\nLapras,2,Keep\nMewtwo,3,Own"
    assert held(read(text, catalogue)) == {"Ralts": 1, "Lapras": 2, "Mewtwo": 3}
