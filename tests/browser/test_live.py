"""Several devices at one table."""

from playwright.sync_api import expect

from tests.browser.table import ROLL, button, expect_version, open_sheet, sit, tap
from tests.d20_records import record
from tests.serving import run, wait_for

TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_two_phones_and_a_tv_follow_a_game_and_its_rematch(device, parent):
    game = parent.load(record(sizes=(1, 1)))
    mia, dad, tv = device(game), device(game, household=False), device(game, **TV)
    sit(mia, "I am Mia")
    sit(dad, "I am Dad")
    for page in (mia, dad, tv):
        page.evaluate("window.neverReloaded = true")
    expect(button(dad, *ROLL)).to_have_count(0)
    parent.play(game, 1)
    expect(button(dad, *ROLL)).to_be_visible()
    expect(button(mia, *ROLL)).to_have_count(0)

    parent.play(game, 20)
    button(dad, "Rematch").click()
    for page in (mia, dad, tv):
        expect_version(page, 0)
    (path,) = {page.evaluate("location.pathname") for page in (mia, dad, tv)}
    assert path != game
    expect(button(dad, *ROLL)).to_have_count(0)
    tap(mia, *ROLL)
    for page in (dad, tv):
        expect_version(page, 1)
        assert page.evaluate("window.neverReloaded")
    expect(device(game).get_by_role("heading", name="Dad wins")).to_be_visible()


def test_rematch_carries_everyone_out_of_an_old_game_too(device, parent):
    game = parent.load(record(20, sizes=(1, 1)))
    rematch = parent.submit(f"{game}/rematch").headers["location"]

    def where_both_end_up():
        phone, tv = device(game), device(game, **TV)
        tv.evaluate("""() => {
          window.entered = [];
          document.addEventListener("board", ({ detail }) => {
            if (detail.entered) entered.push(location.pathname);
          });
        }""")
        button(phone, "Rematch").click()
        for page in (phone, tv):
            expect_version(page, 0)
        path = phone.evaluate("location.pathname")
        assert tv.evaluate("entered") == [path]  # with no old winner screen on the way
        return path

    assert rematch == where_both_end_up()
    parent.play(rematch, 20)
    assert rematch != where_both_end_up()


def test_simultaneous_taps_make_one_move(device, parent):
    game = parent.start()
    phones, held = [device(game), device(game)], []
    for phone in phones:
        phone.route(f"**{game}", lambda route: held.append(route))
        with phone.expect_request(f"**{game}"):
            button(phone, *ROLL).click()
    wait_for(lambda: phones[0].evaluate("true") and len(held) == 2)
    for route in held:
        route.continue_()
    for phone in phones:
        expect_version(phone, 1)
        expect(button(phone, "Undo")).to_be_enabled()
    assert parent.version(game) == 1


def test_a_move_elsewhere_leaves_a_half_typed_sheet_alone_and_refreshes_the_log(device, parent):
    game = parent.load(record())
    typing, reading = device(game), device(game)
    open_sheet(typing, "Mia’s card").get_by_label("Name").fill("Pika")
    log = open_sheet(reading, "Menu", "Turn-by-turn log")
    parent.play(game, 3)
    expect_version(typing, 1)
    expect(typing.get_by_label("Name", exact=True)).to_have_value("Pika")
    expect(typing.get_by_label("Name", exact=True)).to_be_focused()
    expect(log).to_contain_text("Mia rolled 3")


def test_a_phone_that_lost_wi_fi_says_so_and_catches_up(device, parent):
    game = parent.start()
    phone = device(game)
    phone.clock.install()
    phone.reload()
    phone.context.set_offline(True)
    button(phone, *ROLL).click()
    expect(phone.get_by_role("alert")).to_contain_text("Tap again")
    expect(phone.get_by_role("status")).to_have_text("Reconnecting…")
    phone.clock.fast_forward(10_000)
    expect(phone.get_by_role("status")).to_contain_text("Is the laptop awake?")
    parent.play(game, 1, 2)
    phone.context.set_offline(False)
    expect_version(phone, 2)
    expect(phone.get_by_role("status")).to_be_empty()


def test_a_retry_after_a_lost_reply_never_counts_twice(device, parent):
    game = parent.start()
    phone = device()
    phone.route("**/live?*", lambda _route: None)  # never answered
    phone.goto(game)

    def deliver_and_lose_the_reply(route):
        parent.play(game, 1)
        route.abort()

    phone.route(f"**{game}", deliver_and_lose_the_reply, times=1)
    button(phone, *ROLL).click()
    expect(phone.get_by_role("alert")).to_contain_text("Tap again")
    tap(phone, *ROLL)
    assert parent.version(game) == 1


def test_a_move_that_the_stream_has_shown_is_never_called_lost(device, parent):
    phone, held = device(game := parent.start("score")), []
    phone.route(f"**{game}", lambda route: held.append(route), times=1)
    with phone.expect_request(f"**{game}"):
        button(phone, "I lost a card (Red)").click()
    parent.play(game, {"do": "knock_out", "player": 0})
    expect(button(phone, "Undo")).to_be_enabled()
    with phone.expect_event("requestfailed"):
        held[0].abort()
    assert phone.get_by_role("alert").text_content() == ""


def test_a_locked_phone_catches_up_when_it_wakes(device, parent):
    game = parent.start()
    phone, watcher = device(game), device(game)
    set_hidden(phone, True)
    parent.play(game, 1, 2)
    expect_version(watcher, 2)
    expect_version(phone, 0)
    set_hidden(phone, False)
    expect_version(phone, 2)


def test_a_stream_that_only_looks_open_is_replaced(device, parent):
    game = parent.start()
    phone = device()
    phone.clock.install()
    phone.route("**/live?*", lambda _route: None, times=1)  # never answered
    with phone.expect_request("**/live?*"):
        phone.goto(game)
    parent.play(game, 1)
    phone.clock.fast_forward(10_000)
    expect_version(phone, 1)


def test_eight_tabs_in_one_browser_all_stay_live(device, parent):
    game = parent.start()
    tabs = [device(game)]
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(game)
    tap(tabs[0], *ROLL)
    for tab in tabs:
        expect_version(tab, 1)
    for tab in tabs[1:]:
        tab.close()
    tap(tabs[0], "Undo")


def test_a_restart_mid_game_loses_nothing(device, parent, server):
    game = parent.start()
    phone, other_phone = device(game), device(game)
    tap(phone, *ROLL)
    server.kill()
    expect(phone.get_by_role("status")).to_have_text("Reconnecting…")
    server.start()
    tap(phone, "Undo")
    expect_version(other_phone, 2)
    expect(phone.get_by_role("status")).to_be_empty()


def test_phones_follow_a_restore_back_in_time(device, parent, server, tmp_path):
    game, folder = parent.start(), ("--data-dir", server.data_dir)
    run("backup", tmp_path / "saved.db", *folder, check=True)
    parent.play(game, 1, 2)
    phone, at_later_game = device(game), device(parent.start())
    run("restore", tmp_path / "saved.db", *folder, check=True)
    expect_version(phone, 0)
    expect(at_later_game.get_by_role("status")).to_contain_text("no such game")


def test_a_tap_still_counts_after_the_cookies_were_replaced(device, parent, server):
    phone = device(parent.start())
    phone.context.clear_cookies()
    phone.context.new_page().goto(f"/?key={server.key}")
    tap(phone, *ROLL)
