"""The robot takes its turns by itself, on a laptop and in the pocket app."""

from playwright.sync_api import expect

from tests.browser.pocket import reload
from tests.browser.table import (
    ROLL,
    button,
    expect_version,
    faults,
    link,
    open_sheet,
    start,
    tap,
    version,
    wait_until_settled,
)
from tests.d20.robots import robot_game
from tests.d20_records import FINISH
from tests.games.evening import family

HIDE = "(value) => { Object.defineProperty(document, 'hidden', { value, configurable: true }) }"
COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"
LONG_ENOUGH_MS = 3000


def expect_the_robots_turn(parent, game):
    """It has made one, after the child's."""
    moves = [move["do"] for move in parent.record(game)["moves"]]
    assert (parent.version(game), moves.count("roll")) == (2, 2)


def test_a_child_picks_a_robot_by_its_face_and_it_answers_without_a_click(device, parent):
    page = device()
    link(page, "Blue: change this player").click()
    assert faults(page) == []
    button(page, "Giant Robot").click()
    game = start(page, "Quick game")
    page.evaluate(COUNT_CLICKS)
    parent.play(game, 1)
    expect_version(page, 2)
    assert page.evaluate("clicks") == 0
    tap(page, "Undo")
    assert [move["do"] for move in parent.record(game)["moves"]] == ["pick"]


def test_two_phones_that_open_a_game_in_mid_turn_make_one_turn(device, parent):
    game = robot_game(parent)
    pages = [device(game), device(game)]
    held = []
    for page in pages:
        page.route(f"**{game}", lambda r: held.append(r) if r.request.post_data else r.fallback())
    with pages[0].expect_request(is_post), pages[1].expect_request(is_post):
        parent.play(game, 1)
    for page in pages:
        page.evaluate("0")  # lets its route be heard
    with pages[0].expect_response(is_reply), pages[1].expect_response(is_reply):
        for route in held:
            route.continue_()
    for page in pages:
        expect_version(page, 2)
        expect(page.locator("#notice")).to_be_empty()
    expect_the_robots_turn(parent, game)


def is_post(request):
    return request.method == "POST"


def is_reply(response):
    return is_post(response.request)


def test_a_post_that_got_no_answer_goes_again_without_a_word(device, parent):
    game = robot_game(parent)
    page = device(game)
    page.route(f"**{game}", lambda route: route.abort(), times=1)
    parent.play(game, 1)
    expect_version(page, 2)
    expect(page.locator("#notice")).to_be_empty()
    expect_the_robots_turn(parent, game)


def test_it_waits_while_a_sheet_is_open_or_the_tab_is_hidden(device, parent):
    game = robot_game(parent)
    page = device()
    page.clock.install()
    page.goto(game)
    open_sheet(page, "Menu")
    parent.play(game, 1)
    expect_version(page, 1)
    page.clock.run_for(LONG_ENOUGH_MS)
    page.evaluate(HIDE, True)
    page.keyboard.press("Escape")
    page.clock.run_for(LONG_ENOUGH_MS)
    assert parent.version(game) == 1
    page.evaluate(HIDE, False)
    expect_version(page, 2)


def test_without_scripts_the_child_taps_for_it(device, parent):
    game = robot_game(parent)
    parent.play(game, 1)
    page = device(game, java_script_enabled=False)
    page.locator("[data-robot]").click()
    expect_version(page, 2)


def test_a_phone_sits_its_own_way_again_when_a_person_takes_the_robots_seat(device, parent):
    family(parent, "Mia", "Dad")
    game = robot_game(parent)
    parent.play(game, FINISH)
    page = device(game)
    button(page, "Dad plays Mia").click()
    expect(page.locator("body")).to_have_attribute("data-sit", "auto")


def test_it_plays_in_the_pocket_app_after_a_reload_in_mid_turn(phone):
    page, app = phone.open()
    link(app, "Blue: change this player").click()
    button(app, "Little Robot").click()
    start(app, "Quick game")
    app.evaluate(HIDE, True)  # so that it waits
    tap(app, *ROLL)
    if not app.locator("[data-robot]").count():
        tap(app, "No")
    before = version(app)
    expect_version(reload(page), before + 1)


def test_it_waits_longer_while_the_child_has_cards_to_move(device, parent):
    game = robot_game(parent)
    parent.play(game, {"do": "set_tapped", "player": 0, "tapped": True})
    page = device(game)
    wait_until_settled(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    parent.play(game, {"do": "retreat"})
    expect_version(page, 2)
    page.clock.run_for(LONG_ENOUGH_MS)
    assert parent.version(game) == 2
    page.clock.resume()
    expect_version(page, 3)
