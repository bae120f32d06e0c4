"""What the D20 table shows and says, for a child who cannot read."""

import random
import re
import string

import pytest

from companion.d20 import sayings
from companion.games import play
from companion.language import LANGUAGES, speaking
from companion.web import art, household_language
from tests.d20.boards import at_rest, board, is_said, line, press, said
from tests.d20_records import FINISH, NO, RETREAT, SWAP, UNDO, YES, identify, kind, record
from tests.visitor import text_of

HURT = kind(0), 8, NO
OUT = sayings.KNOCKED_OUT
DAD, MIA = {"who": "Dad"}, {"who": "Mia"}
SAID = [  # the moves, and what is said, in order
    ((), [(sayings.STARTS, MIA), (sayings.GET_READY, {}), (sayings.WHICH_KIND, MIA)]),
    ((kind(0), 3), [(sayings.ROLLS["miss"], {"roll": 3}), (sayings.WHICH_KIND, DAD)]),
    ((kind(0), 17), [(sayings.ROLLS["big"], {"roll": 17}), (sayings.IS_IT_ENOUGH["big"], MIA)]),
    (HURT, [(sayings.TOO_SMALL, {}), (sayings.TURN_SIDEWAYS, DAD)]),
    ((*HURT, UNDO), [(sayings.UNDONE, {}), (sayings.TURN_UPRIGHT, DAD)]),
    ((kind(0), 8, YES), [(OUT["one_hit"], {}), (sayings.BURY, DAD)]),
    ((*HURT, 1, 9), [(sayings.ROLLS["small"], {"roll": 9}), (OUT["second_hit"], {})]),
    ((20,), [(sayings.ROLLS["killshot"], {}), (sayings.BURY, DAD)]),
    ((20, UNDO), [(sayings.UNFLIP, DAD), (sayings.BACK_FROM_THE_GRAVEYARD, DAD)]),
    ((*HURT, 1, 9, UNDO), [(sayings.BACK_FROM_THE_GRAVEYARD, DAD), (sayings.TURN_SIDEWAYS, DAD)]),
    ((*HURT, RETREAT), [(sayings.RETREATS, DAD), (sayings.PUT_UNDER, DAD), (sayings.OR_SWAP, {})]),
    ((*HURT, RETREAT, UNDO), [(sayings.UNFLIP, DAD), (sayings.BACK_FROM_UNDER, DAD)]),
    ((*HURT, RETREAT, SWAP), [(sayings.SWAPS, MIA), (sayings.PUT_UNDER, MIA)]),
    ((*HURT, RETREAT, SWAP, UNDO), [(sayings.UNFLIP, MIA), (sayings.BACK_FROM_UNDER, MIA)]),
    ((identify(1, 50, 10, name="Onix"), 20), [(OUT["named"], {"card": "Onix"})]),
]


def played(parent, *moves, **settings):
    game = parent.load(record(**settings))
    if moves:
        parent.play(game, *moves)
    return game


@pytest.mark.parametrize(("moves", "things"), SAID)
def test_the_voice_says_who_does_what_to_which_card(parent, moves, things):
    rest = said(parent, played(parent, *moves))
    for wordings, blanks in things:
        sentence = is_said(wordings, rest, **blanks)
        assert sentence, rest
        rest = rest.partition(sentence)[2]


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_thing_s_wordings_differ_and_have_the_same_blanks(code):
    found = [each for name, each in vars(sayings).items() if name.isupper() and name != "NEW_KINDS"]
    things = [
        one for each in found for one in (each.values() if isinstance(each, dict) else [each])
    ]
    assert len(things) > 50
    unfilled = {name: f"{{{name}}}" for name in ("who", "roll", "card", "cards", "hp", "sign")}
    for phrases in things:
        with speaking(household_language.load(code)):
            wordings = [each.format(**unfilled, count=3, attack=30) for each in phrases]
        blanks = {frozenset(part[1] for part in string.Formatter().parse(w)) for w in wordings}
        assert len(set(wordings)) == len(wordings) > 1, wordings
        assert len({each - {None} for each in blanks}) == 1, wordings


def test_every_device_hears_the_same_words(parent, stranger, laptop):
    first = said(parent, game := played(parent, *HURT))
    laptop.database.announce_change()
    assert said(stranger.join(game, parent), game) == first


@pytest.mark.parametrize(
    ("seed", "rules"), [(1, {}), (2, {}), (3, {"format": 3, "just_roll": True})]
)
def test_in_a_quick_game_at_least_half_of_the_sentences_differ(parent, monkeypatch, seed, rules):
    chance = random.Random(seed)
    monkeypatch.setattr(play, "throw", chance.choice)
    game, heard = played(parent, sizes=(6, 6), retreat_limit=1, **rules), []
    for _ in range(200):
        heard += re.findall(r"[^.!?]+[.!?]", f" {said(parent, game)}")
        if "data-over" in (shown := board(parent, game)):
            break
        answer = chance.choice(["same or bigger", "smaller", "smaller"])
        press(parent, game, next(each for each in (answer, "Two or", "Roll") if each in shown))
    assert len(heard) > 40
    assert len(set(heard)) >= len(heard) / 2


@pytest.mark.parametrize(
    ("moves", "noticed"),
    [
        ((1, 1, 1, 1), []),
        ((1, 1, 1, 1, 1), ["misses"]),
        ((20, 1, 1, 1, 1), []),
        ((1, 20, 20), []),
        ((1, 20, 1, 20, 20), []),
        ((1, 20, 1, 20, 20, 1, 20), ["comeback"]),
        ((1, 20, 1, 20, 20, 1, 20, 20), ["last card"]),
        ((1, 20, 1, 20, 20, 1, 20, 20, 20), ["last cards"]),
    ],
)
def test_the_voice_notices_a_run_of_misses_a_comeback_and_a_last_card(parent, moves, noticed):
    words = said(parent, played(parent, *moves, sizes=(4, 4)))
    moments = {
        "misses": sayings.RUN_OF_MISSES,
        "comeback": sayings.COMEBACK,
        "last card": sayings.LAST_CARD,
        "last cards": sayings.LAST_CARDS,
    }
    found = [name for name, each in moments.items() if is_said(each, words, count=3, **MIA)]
    assert found == noticed


@pytest.mark.parametrize(
    ("moves", "shown"),
    [
        ((), "How many attacks?"),
        ((kind(0), 8), "Is the attack as big as the HP?"),
        ((kind(1), *HURT), "Ouch! Turn your card."),
        ((*HURT, RETREAT, UNDO), "Took back the retreat."),
        (({"do": "set_tapped", "player": 0, "tapped": True}, UNDO), "The card lies as before."),
    ],
)
def test_the_line_says_one_thing(parent, moves, shown):
    assert line(parent, played(parent, *moves)) == shown


def test_the_pile_leaves_out_the_card_in_play(parent):
    piles = re.findall(r'class="pile".*?</span>', board(parent, played(parent, 20)), re.S)
    assert [each.count("<i>") for each in piles] == [19, 18]


def test_under_just_roll_a_swap_and_its_roll_are_one_tap(parent, monkeypatch):
    monkeypatch.setattr(play, "throw", lambda outcomes: outcomes[9])
    game = played(parent, 8, RETREAT, format=3, just_roll=True)
    press(parent, game, "Swap")
    assert parent.version(game) == 3
    assert [move["do"] for move in parent.record(game)["moves"][-2:]] == ["swap", "roll"]
    assert is_said(sayings.PUT_UNDER, said(parent, game), **MIA)
    assert is_said(sayings.TURN_SIDEWAYS, said(parent, game), **DAD)


def test_undoing_the_last_knockout_has_no_new_card_to_put_back(parent):
    assert not is_said(sayings.UNFLIP, said(parent, played(parent, 20, UNDO, sizes=(1, 1))), **DAD)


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
        ((kind(0), 8), ["enough"]),
        ((kind(1), kind(0, "one"), 12, NO), ["tapped", "retreat"]),
        ((*HURT, RETREAT), ["swap"]),
        ((20,), ["kind", "killshot", "knocked_out"]),
    ],
)
def test_a_screen_holds_the_rules_that_it_brings_up(parent, moves, lessons):
    assert re.findall(r'data-lesson="(\w+)', board(parent, played(parent, *moves))) == lessons


def test_a_stone_is_gold_for_a_killshot_and_tells_its_card_s_story(parent):
    game = played(parent, 1, 20, *HURT, 1, 9, 1, 20)
    assert at_rest(parent, game).count('<i class="gold"') == 2
    stories = re.findall(r'<label data-say="([^"]*)', parent.get(f"{game}/graveyards").text)
    assert stories == [
        "This card fought bravely. In turn 2, Dad rolled a killshot.",
        "This card knocked out one card. In turn 5, Mia rolled 9 for a second hit.",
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


def test_just_roll_knows_no_small_or_big_hit(parent):
    game = played(parent, 17, 17, 17, format=3, just_roll=True)
    assert re.findall(r"\d+–\d+", at_rest(parent, game)) == ["1–5", "6–19"]
    parent.play(game, FINISH)
    assert "big hit" not in (text_of(parent.get(game)) + parent.get(f"{game}/log").text).lower()
