"""House rules, a kind rematch, bedtime, a third player and a cup, as a family would play them."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.d20 import sayings
from tests.browser.table import (
    ROLL,
    button,
    expect_no_sheet,
    expect_version,
    is_over,
    link,
    open_sheet,
    pile,
    start,
    tap,
)
from tests.browser.test_delight import EAVESDROP
from tests.d20.boards import is_said
from tests.d20_records import FINISH, NO, RETREAT, house, kind, record
from tests.games.evening import family, run_out_the_timers, win
from tests.people.pages import save_options
from tests.serving import wait_for


def path_of(page):
    return urlsplit(page.url).path


def test_a_whole_game_under_every_house_rule_needs_no_typing(device, parent):
    phone = device("/options")
    phone.get_by_role("switch", name="Damage adds up").check()
    phone.get_by_role("switch", name="Weakness").check()
    expect(phone.locator('[data-minutes="quick"]')).to_have_text("about 10 min")
    phone.get_by_text("Shields for Blue").click()
    expect(phone.get_by_label("Shields for Blue")).to_have_value("1")
    button(phone, "Quick").click()
    button(phone, "Save").click()
    expect(button(phone, "Start game")).to_contain_text("1 shield for Blue")
    game = start(phone)
    expect(phone.get_by_role("img", name="HP not known yet")).to_have_count(2)
    for _ in range(400):
        if is_over(phone):
            break
        tap(phone, *ROLL, "50", "Yes")
    written = parent.record(game)
    assert (is_over(phone), written["damage_adds_up"], written["weakness"]) == (True, True, True)


def test_the_counters_step_and_only_one_player_leaves_cards_out(device, parent):
    save_options(parent, near=("Mia",), far=("Dad",), **{"near-shields": 9})
    phone = device("/options")
    for label, step, value in (
        ("Shields for Mia", "More", "9"),
        ("Shields for Dad", "Fewer", "0"),
        ("Retreats each", "Fewer", "3"),
        ("Retreats each", "More", "4"),
        ("Cards that Mia leaves out", "More", "1"),
        ("Cards that Dad leaves out", "More", "1"),
    ):
        button(phone.locator("[data-counter]", has_text=label), step).click()
        expect(phone.get_by_label(label)).to_have_value(value)
    expect(phone.get_by_label("Cards that Mia leaves out")).to_have_value("0")
    expect(button(phone, "Start game")).to_contain_text("20 v 19")


def test_a_saved_head_start_follows_a_preset(device, parent):
    save_options(parent, **{"far-left_out": 4})
    phone = device("/options")
    button(phone, "Quick").click()
    expect(phone.get_by_label("Cards that Blue leaves out")).to_have_value("1")
    assert [each["deck_size"] for each in parent.record(start(phone))["players"]] == [6, 5]


def test_a_shield_is_acted_out(device, parent):
    game = parent.load(house(kind(0), 8, NO, 1, shields=(0, 1)))
    phone = device(reduced_motion="no-preference")
    phone.add_init_script(EAVESDROP)
    phone.goto(game)
    expect(button(phone, "Roll")).to_be_enabled()
    parent.play(game, 8)
    wait_for(lambda: "shatter" in phone.evaluate("heard.animations"))
    expect(button(phone, *ROLL)).to_be_enabled()
    expect(phone.get_by_text("Dad has one shield.")).to_have_count(0)


def test_a_kind_rematch_takes_every_device_along(device, parent):
    lost = [win(parent, parent.load(record(sizes=(6, 6))), 1) for _ in range(2)][-1]
    phone, guest = device(lost), device(lost, household=False)
    button(phone, "Again, with a shield").click()
    for page in (phone, guest):
        expect(page.get_by_text("Mia has one shield.", exact=True)).to_be_attached()


def test_bedtime_outlasts_a_restart_and_rings_on_every_device(device, parent, server):
    phone = device()
    phone.add_init_script(EAVESDROP)
    game = start(phone, "Play for 10 minutes")
    other_phone = device(game, household=False)
    parent.play(game, 20)
    server.kill()
    server.start()
    phone.reload()
    expect(link(phone, "Timer: 10 min")).to_be_visible()
    run_out_the_timers(server)
    for page in (phone, other_phone):
        expect(page.locator(".last-round")).to_have_text("Last round!", use_inner_text=True)
    wait_for(lambda: is_said(sayings.LAST_TURN, " ".join(phone.evaluate("heard.said")), who="Blue"))
    parent.play(game, 1)
    for page in (phone, other_phone):
        expect(page.get_by_role("heading", name="Red wins")).to_be_visible()
        expect_version(page, 2)


def test_the_timer_and_a_retreat_limit_are_set_in_mid_game(device, parent):
    hurt = [{"do": "set_tapped", "player": seat, "tapped": True} for seat in (0, 1)]
    phone = device(parent.load(record(*[hurt[0], RETREAT, hurt[1], RETREAT] * 3)))
    button(open_sheet(phone, "Menu", "Bedtime timer"), "Play for 10 minutes").click()
    button(open_sheet(phone, "Timer: 10 min"), "Stop the timer").click()
    expect(link(phone, "Timer")).to_have_count(0)
    button(open_sheet(phone, "Limit retreats"), "1 more retreat each").click()
    expect_version(phone, 13)
    expect(link(phone, "Limit retreats")).to_have_count(0)


def test_one_tap_on_a_face_brings_in_a_third_player(device, parent):
    game = parent.load(record())
    family(parent, "Gran")
    phone, guest = device(game), device(game, household=False)
    win(parent, game, 0)
    expect(guest.get_by_role("heading", name="Mia wins")).to_be_visible()
    expect(button(phone, "Gran plays Mia")).to_be_visible()
    expect(button(guest, "Gran plays Mia")).to_have_count(0)
    button(phone, "Gran plays Mia").click()
    for page in (phone, guest):
        expect(pile(page, "Gran: 20 left")).to_be_visible()


def test_a_cup_is_followed_on_every_device_through_a_restart_and_an_undo(device, parent, server):
    family(parent, "Ann", "Bo", "Cy")
    phone = device("/scoreboard")
    link(phone, "Family cup").click()
    button(phone, "Start the cup").click()
    start(phone, "Next game")
    guest, television = device(path_of(phone), household=False), device("/cup")
    win(parent, path_of(phone), 0)
    server.kill()
    server.start()
    button(phone, "Next game").click()
    for page in (phone, guest):
        expect(pile(page, "Cy: 6 left")).to_be_visible()
    parent.play(path_of(phone), FINISH)
    expect(television.get_by_role("row", name="Ann 2 3")).to_be_visible()
    expect_version(phone, 1)
    tap(phone, "Undo")
    expect(television.get_by_role("row", name="Ann 1 2")).to_be_visible()
    win(parent, path_of(phone), 0)
    button(guest, "Next game").click()
    expect(pile(phone, "Bo: 6 left")).to_be_visible()
    win(parent, path_of(phone), 1)
    expect(television.get_by_role("heading", name="Ann is the cup champion!")).to_be_visible()
    expect_no_sheet(guest)
    expect(open_sheet(guest, "Ann is the cup champion!").get_by_role("row")).to_have_count(4)


def test_the_phones_at_a_game_that_someone_leaves_go_on_with_the_cup(device, parent):
    parent.submit("/cup/new", {"person": family(parent, "Ann", "Bo", "Cy")})
    game = parent.submit("/cup/1/next").headers["location"]
    guest, phone = device(game, household=False), device("/cup")
    button(phone, "Bo leaves").click()
    expect(button(phone, "Bo is back")).to_be_visible()
    start(phone, "Next game")
    expect(pile(guest, "Cy: 6 left")).to_be_visible()
