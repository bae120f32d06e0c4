"""Motion, sound, voice and keeping the screen on."""

import pytest
from playwright.sync_api import expect

from companion.d20 import sayings
from companion.d20.lessons import LESSONS
from tests.browser.table import (
    ROLL,
    button,
    expect_no_sheet,
    expect_version,
    layout_faults,
    open_sheet,
    serious_accessibility_faults,
    sit,
    tap,
)
from tests.d20.boards import is_said, said
from tests.d20_records import FINISH, NO, RETREAT, UNDO, kind, record
from tests.people.pages import form_on, page_of
from tests.serving import wait_for

EAVESDROP = """
  window.heard = { said: [], notes: 0, buzzes: 0, animations: [] };
  speechSynthesis.speak = (line) => line.text && heard.said.push(line.text);
  navigator.vibrate = () => heard.buzzes++;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (time) { heard.notes++; start.call(this, time); };
  addEventListener("animationstart", (event) => heard.animations.push(event.animationName));
"""


@pytest.fixture
def table(device, parent):
    def open_table(**options):
        game, phone = parent.load(record(kind(0), kind(1))), device(**options)
        phone.add_init_script(EAVESDROP)
        phone.goto(game)
        phone.locator(".who").first.click()  # browsers stay silent until the first tap
        return game, phone

    return open_table


def heard(page):
    return page.evaluate("heard")


def expect_animation(page, name):
    wait_for(lambda: name in heard(page)["animations"])


def stop_the_clock(page):
    expect(page.locator(".held")).to_have_count(0)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    # The stopped clock starts from nought, so an earlier tap could lie in its future.
    page.locator(".who").first.dispatch_event("click")
    page.clock.run_for(1000)


def test_the_die_tumbles_to_the_server_s_number_on_every_device(table, device, parent):
    game, watcher = table(reduced_motion="no-preference")
    phone = device(game, reduced_motion="no-preference")
    stop_the_clock(watcher)
    tap(phone, "Roll")
    expect_animation(watcher, "tumble")
    watcher.clock.resume()
    value = parent.record(game)["moves"][-1]["value"]
    for page in (phone, watcher):
        expect(button(page, "Undo")).to_be_enabled()
        landed = page.locator(".last-roll .die text")
        assert landed.text_content().rstrip(".") == str(value)


def test_the_roller_sees_the_result_first_and_the_turn_takes_under_two_seconds(table, parent):
    game, phone = table(reduced_motion="no-preference")
    stop_the_clock(phone)
    parent.play(game, {"do": "roll", "value": 20})
    expect_version(phone, 3)
    curtain = phone.locator(".curtain")
    expect(curtain.get_by_label("Dad: 20 left")).to_be_attached()
    expect(curtain.get_by_text("Killshot!")).to_be_hidden()
    assert heard(phone)["said"] == []
    phone.clock.run_for(600)
    expect(curtain.get_by_text("Killshot!")).to_be_visible()
    expect(curtain.locator(".controls")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    assert is_said(sayings.BURY, heard(phone)["said"][0], who="Dad")
    phone.clock.run_for(1300)
    expect(curtain).to_have_count(0)
    expect(button(phone, "Two or more attacks")).to_be_enabled()


def test_a_tap_cuts_the_show_short_and_makes_no_move(table, parent):
    game, phone = table(reduced_motion="no-preference")
    stop_the_clock(phone)
    box = button(phone, "Roll").bounding_box()
    parent.play(game, {"do": "roll", "value": 2})
    expect_version(phone, 3)
    phone.clock.run_for(100)
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + 100, box["y"] + 40)
        expect(phone.locator(".curtain")).to_have_count(0)
        expect(button(phone, "Roll")).to_be_disabled()
        phone.clock.run_for(550)
    phone.clock.resume()
    expect(button(phone, "Roll")).to_be_enabled()
    assert parent.version(game) == 3


def test_each_roll_is_acted_out_and_the_winner_gets_confetti(table, parent):
    game, phone = table(reduced_motion="no-preference")
    for move, animations in [
        (2, ["lunge", "dodge"]),
        (8, []),
        (NO, ["flinch", "turn"]),
        (20, ["fall", "quake", "blaze", "flip-over"]),
        (FINISH, ["confetti"]),
    ]:
        parent.play(game, move)
        expect_version(phone, parent.version(game))
        for name in animations:
            expect_animation(phone, name)


def test_reduced_motion_has_no_animation_and_the_roller_s_die_stays_by_them(table, parent):
    game, phone = table()
    parent.play(game, 2)
    expect(phone.get_by_role("region", name="Mia", exact=True).locator(".die")).to_have_text("2")
    tap(phone, "Roll")
    parent.play(game, UNDO, 20, FINISH)
    expect_version(phone, 7)
    assert heard(phone)["animations"] == []


def test_the_voice_explains_a_rule_only_the_first_time(table, parent):
    game, phone = table()
    for number in (3, 4):
        parent.play(game, 2)
        expect_version(phone, number)
        expect(phone.locator("#board").get_by_text("After a miss")).to_be_visible(
            visible=number == 3
        )
    phone.get_by_role("heading", level=1).click()  # says it again
    first, *later = heard(phone)["said"]
    assert is_said(sayings.ROLL_NOW, first.partition(str(LESSONS["miss"].spoken))[2], who="Dad")
    assert later == [said(parent, game)] * 2
    phone.goto(parent.load(record(kind(1), 2, names=("Bo", "Dad"))))
    expect(phone.locator("#board").get_by_text("After a miss")).to_be_visible()  # new to Bo


def test_a_rule_is_spoken_when_its_roll_is_acted_out_with_no_throw(table, parent):
    game, phone = table(reduced_motion="no-preference")
    parent.play(game, 2)
    assert "After a miss" in wait_for(lambda: heard(phone)["said"])[0]


def test_the_guide_speaks_each_picture_and_then_the_first_turn(device):
    phone = device()
    phone.add_init_script(EAVESDROP)
    button(phone, "Quick game").click()
    for words, onward in (
        ("How much help", "I can compare"),
        ("count out 6", "Next"),
        ("Flip your top", "Play"),
    ):
        expect(phone.locator("dialog[open]:not(.held)")).to_contain_text(words)
        wait_for(lambda words=words: words in "".join(heard(phone)["said"][-1:]))
        assert layout_faults(phone) + serious_accessibility_faults(phone) == []
        phone.locator("dialog").get_by_text(onward).click()
    expect_no_sheet(phone)
    assert heard(phone)["said"][-1].startswith(str(LESSONS["kind"].spoken))
    expect(phone.locator(".cue")).to_have_count(0)


def test_a_stone_tells_its_story_on_a_tap(table, parent):
    game, phone = table()
    parent.play(game, 20)
    sheet = open_sheet(phone, "Dad’s graveyard · 1")
    story = "This card fought bravely. In turn 1, Mia rolled a killshot."
    expect(sheet.get_by_text(story)).to_be_hidden()
    sheet.get_by_role("radio").click()
    expect(sheet.get_by_text(story)).to_be_in_viewport(ratio=1)
    assert heard(phone)["said"][-1] == story


@pytest.mark.parametrize(
    ("switch", "quiet"), [("Sounds", "notes"), ("Voice", "said"), ("Vibration", "buzzes")]
)
def test_each_effect_switches_off_alone(table, parent, switch, quiet):
    game, phone = table()
    sit(phone, switch)
    parent.play(game, 20)
    expect_version(phone, 3)
    assert {name for name in ("notes", "said", "buzzes") if not heard(phone)[name]} == {quiet}


def test_a_clip_keeps_the_screen_on_over_plain_http_and_again_in_the_rematch(table, parent):
    game, phone = table()
    clip = phone.locator("video")
    expect(clip).to_have_js_property("readyState", 4)
    expect(clip).to_have_js_property("paused", False)
    parent.play(game, FINISH)
    expect(clip).to_have_js_property("paused", True)
    button(phone, "Rematch").click()
    expect(clip).to_have_js_property("paused", False)


def test_a_wake_lock_is_used_where_there_is_one(device, parent):
    game, phone = parent.start(), device()
    phone.add_init_script("""
      window.locks = 0;
      navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) };
    """)
    phone.goto(game)
    tap(phone, *ROLL)
    assert (phone.evaluate("locks"), phone.locator("video").count()) == (1, 0)
    parent.play(game, FINISH)
    expect_version(phone, 2)
    assert phone.evaluate("locks") == 0


def test_the_shake_of_a_killshot_never_makes_the_page_scroll(device, parent):
    game = parent.start()
    laptop = device(game, reduced_motion="no-preference", is_mobile=False)
    laptop.evaluate("""() => addEventListener("animationstart", ({ target, animationName }) => {
      if (animationName !== "quake") return;
      const [shake] = target.getAnimations();
      const { delay, duration } = shake.effect.getTiming(), page = document.documentElement;
      window.overhangs = [0.2, 0.4].flatMap((share) => {
        shake.currentTime = delay + share * duration;
        return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
      });
    })""")
    parent.play(game, 20)
    assert wait_for(lambda: laptop.evaluate("window.overhangs")) == [0, 0, 0, 0]


def test_on_an_iphones_home_screen_the_clip_plays_beside_the_wake_lock(device, parent):
    game, phone = parent.start(), device()
    phone.add_init_script("""
      navigator.standalone = true;
      navigator.wakeLock = { request: async () => null };
    """)
    phone.goto(game)
    tap(phone, *ROLL)
    expect(phone.locator("video")).to_have_js_property("paused", False)


def test_quick_score_s_roll_is_large_and_outlasts_a_lost_card(device, parent):
    phone = device(parent.start("score"))
    button(phone, "Roll").click()
    face = phone.locator("[data-own-die] text")
    expect(face).not_to_be_empty()
    rolled = face.text_content()
    tap(phone, "I lost a card (Red)")
    expect(face).to_have_text(rolled)
    assert face.bounding_box()["height"] > 36


def test_a_table_that_is_drawn_again_during_the_show_waits_behind_it(table, parent):
    game, phone = table(reduced_motion="no-preference")
    stop_the_clock(phone)
    parent.play(game, 2)
    expect_version(phone, 3)
    form_on(parent, page_of(parent, "Mia")).send(name="Mimi")
    expect(phone).to_have_title("Mimi v Dad · D20 companion")
    expect(phone.locator(".board:visible")).to_have_class("board curtain")
    phone.clock.resume()
    expect(button(phone, "Roll")).to_be_enabled()
    expect(phone.locator(".board")).to_have_count(1)


def test_in_quick_score_another_phone_s_tap_holds_no_button(device, parent):
    phone = device(game := parent.start("score"), real_waits=True)
    stop_the_clock(phone)
    parent.play(game, {"do": "knock_out", "player": 0})
    expect_version(phone, 1)
    expect(button(phone, "I lost a card (Blue)")).to_be_enabled()


def test_a_lesson_leaves_the_other_player_s_own_phone_alone(table, parent):
    game, phone = table()
    sit(phone, "I am Dad")
    parent.play(game, 8, NO, RETREAT)
    expect_version(phone, 5)
    expect(phone.get_by_role("heading", name="Under your pile, and flip.")).to_be_visible()
