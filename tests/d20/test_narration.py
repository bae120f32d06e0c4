"""What the D20 table shows and says, for a child who cannot read."""

import re

import pytest

from companion.d20.guide import LESSONS
from companion.web import art
from tests.d20.boards import at_rest, board, said
from tests.d20_records import FINISH, NO, RETREAT, SWAP, UNDO, YES, identify, kind, record
from tests.visitor import text_of

HURT = kind(0), 8, NO
BURY = "Dad, put your card in your graveyard. Then flip a new card."
UNFLIP = "put the new card back on your pile, face down."
SAID = [
    ((), "Mia starts. Both of you, shuffle your cards. Then flip your top card."),
    ((kind(0), 3), "3. Miss! Dad, how many attacks are on your card?"),
    ((kind(0), 17), "17. Big hit! Mia, is your biggest attack as big as the HP on Dad’s card?"),
    (HURT, "Small hit! Dad, turn your card sideways."),
    ((*HURT, UNDO), "One step back! Dad, turn your card upright again."),
    ((kind(0), 8, YES), f"Knocked out! One hit was enough. {BURY}"),
    ((*HURT, 1, 9), f"9. Knocked out! That was the second hit. {BURY}"),
    ((20,), f"20. Killshot! Knocked out! {BURY}"),
    ((20, UNDO), f"Dad, {UNFLIP} Dad, bring your old card back from the graveyard. Mia,"),
    ((*HURT, 1, 9, UNDO), "back from the graveyard. Lay that card sideways."),
    ((*HURT, RETREAT), "Dad retreats. Dad, slide your card under your pile. Then flip a new card."),
    ((*HURT, RETREAT, UNDO), f"Dad, {UNFLIP} Dad, bring your old card back from under your pile."),
    ((*HURT, RETREAT, SWAP), "Mia takes a new card. Mia, slide your card under your pile."),
    ((*HURT, RETREAT, SWAP, UNDO), f"Mia, {UNFLIP} Mia, bring your old card back from under your"),
    ((identify(1, 50, 10, name="Onix"), 20), "Dad, put Onix in your graveyard."),
]


def played(parent, *moves, **settings):
    game = parent.load(record(**settings))
    if moves:
        parent.play(game, *moves)
    return game


@pytest.mark.parametrize(("moves", "words"), SAID)
def test_the_voice_says_who_does_what_to_which_card(parent, moves, words):
    game = played(parent, *moves)
    assert words in said(parent, game)
    shown = text_of(parent.get(game))
    assert not re.search(r"\b(its?|tapped)\b", f"{said(parent, game)} {shown}", re.IGNORECASE)


def test_undoing_the_last_knockout_has_no_new_card_to_put_back(parent):
    assert UNFLIP not in said(parent, played(parent, 20, UNDO, sizes=(1, 1)))


@pytest.mark.parametrize(
    ("moves", "at_the_table", "acted_out"),
    [
        ((kind(0), 3), [], ["1–5", "6–15", "16–19"]),
        ((kind(1, "mighty"), kind(0), 3), ["1–14", "15–19"], ["1–5", "6–15", "16–19"]),
        ((kind(1), kind(0, "mighty"), 12), ["1–5", "6–15", "16–19"], ["1–14", "15–19"]),
        ((kind(1), 20), [], []),
    ],
)
def test_a_strip_belongs_to_the_card_that_it_is_shown_for(parent, moves, at_the_table, acted_out):
    game = played(parent, *moves)
    scene = board(parent, game).partition("<template")[2]
    assert re.findall(r"\d+–\d+", at_rest(parent, game)) == at_the_table
    assert re.findall(r"\d+–\d+", scene) == acted_out


def creatures(page):
    cards = re.findall(r'class="in-play.*?</a>', page, re.S)
    return [re.findall(r'#top-\d|#body-\d|<g fill="[^"]*', card) for card in cards]


def test_each_unknown_card_is_its_own_creature_everywhere(parent, stranger, laptop):
    game = played(parent, sizes=(2, 2))
    mia, dad = creatures(board(parent, game))
    laptop.database.announce_change()
    assert creatures(board(stranger.join(game, parent), game)) == [mia, dad]
    parent.play(game, *HURT, RETREAT)
    second = creatures(board(parent, game))[1]
    assert len({str(each) for each in (mia, dad, second)}) == 3
    parent.play(game, 20)
    assert creatures(board(parent, game)) == [mia, dad]  # back from under the pile


def test_no_two_cards_of_the_largest_game_look_alike():
    numbers = [art.number_in_game("game", seat, place) for seat in (0, 1) for place in range(60)]
    assert len(set(map(art.creature, numbers))) == 120


@pytest.mark.parametrize(
    ("moves", "lessons"),
    [
        ((), ["kind"]),
        ((kind(1), kind(0, "mighty"), 12), ["mighty", "miss"]),
        ((kind(0), 8), ["enough", "two_attacks"]),
        ((kind(1), kind(0, "one"), 12, NO), ["tapped", "retreat"]),
        ((*HURT, RETREAT), ["swap"]),
        ((20,), ["kind", "killshot", "knocked_out"]),
    ],
)
def test_a_screen_holds_the_rules_that_it_brings_up(parent, moves, lessons):
    assert re.findall(r'data-lesson="(\w+)', board(parent, played(parent, *moves))) == lessons
    assert set(lessons) <= LESSONS.keys()


def test_a_stone_is_gold_for_a_killshot_and_tells_its_card_s_story(parent):
    game = played(parent, 1, 20, *HURT, 1, 9, 1, 20)
    assert at_rest(parent, game).count('y="-100" fill="var(--gold)"') == 2
    stories = re.findall(r'<label data-say="([^"]*)', parent.get(f"{game}/graveyards").text)
    assert stories == [
        "This card fought bravely. In turn 2, Dad rolled a killshot.",
        "This card knocked out 1 card. In turn 5, Mia rolled 9 for a second hit.",
        "This card fought bravely. In turn 7, Mia rolled a killshot.",
    ]


@pytest.mark.parametrize(
    ("moves", "sizes", "awards"),
    [
        (
            (identify(0, 9, name="Mew"), 20, 1, 20),
            (3, 2),
            ["Best card: 2 knockouts by Mew", "Brave heart: played to the last card"],
        ),
        (
            (1, 20, 1, 20, 1, 20, 20, 1, 20, 1, 20, 1, 20),
            (4, 4),
            ["Comeback: won from 3 cards behind", "Best card: 3 knockouts"],
        ),
        ((1, kind(1), 8, NO, 20), (1, 1), ["Lucky die: 1 killshot", "Good aim: 1 hit"]),
        ((FINISH,), (2, 2), ["Still standing: 2 cards safe"] * 2),
    ],
)
def test_each_player_gets_an_award_that_is_true(parent, moves, sizes, awards):
    page = parent.get(played(parent, *moves, sizes=sizes)).text
    assert [" ".join(each) for each in re.findall(r"<b>([^<]*:)</b> ([^<]*)", page)] == awards


def test_the_chart_is_in_the_log_and_not_on_the_winner_screen(parent):
    game = played(parent, 20, sizes=(1, 1))
    assert ["Chart of" in parent.get(game + page).text for page in ("", "/log")] == [False, True]
    assert "Mia leads 1–0" in text_of(parent.get(game))
