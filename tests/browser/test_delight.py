"""Motion, sound, voice and keeping the screen on."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, expect_version, sit, tap
from tests.d20_records import FINISH, NO, TWO, UNDO, record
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
        game, phone = parent.load(record()), device(**options)
        phone.add_init_script(EAVESDROP)
        phone.goto(game)
        phone.get_by_role("heading").click()  # browsers stay silent until the first tap
        return game, phone

    return open_table


def heard(page):
    return page.evaluate("heard")


def expect_animation(page, name):
    wait_for(lambda: name in heard(page)["animations"])


def test_the_die_tumbles_to_the_server_s_number_on_every_device(table, device, parent):
    game, watcher = table(reduced_motion="no-preference")
    phone = device(game, reduced_motion="no-preference")
    tap(phone, "Roll")
    expect_animation(watcher, "tumble")
    value = parent.record(game)["moves"][0]["value"]
    for page in (phone, watcher):
        expect(button(page, "Undo")).to_be_enabled()
        assert page.locator(".middle .die").text_content().rstrip(".") == str(value)


def test_nothing_gives_the_result_away_while_the_die_tumbles(table, parent):
    game, phone = table(reduced_motion="no-preference")
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 1"))
    parent.play(game, {"do": "roll", "value": 20})
    expect_version(phone, 1)
    expect(phone.locator(".curtain")).to_contain_text("Dad 20 left")
    assert heard(phone)["said"] == []
    phone.clock.resume()
    expect(phone.locator(".curtain")).to_have_count(0)
    assert heard(phone)["said"][0].startswith("20. Killshot! Dad, put it in your graveyard")


def test_cards_turn_and_fly_a_killshot_shakes_and_the_winner_gets_confetti(table, parent):
    game, phone = table(reduced_motion="no-preference")
    for moves, animations in [
        ([8, TWO, NO], ["turn"]),
        ([20], ["fall", "quake"]),
        ([FINISH], ["confetti"]),
    ]:
        parent.play(game, *moves)
        for name in animations:
            expect_animation(phone, name)


def test_reduced_motion_has_no_animation(table, parent):
    game, phone = table()
    tap(phone, "Roll")
    parent.play(game, UNDO, 20, FINISH)
    expect_version(phone, 4)
    assert heard(phone)["animations"] == []


def test_the_voice_reads_results_and_questions(table, parent):
    game, phone = table()
    for number, move in enumerate((17, TWO, NO), 1):
        parent.play(game, move)
        expect_version(phone, number)
    assert heard(phone)["said"] == [
        "You rolled 17. Mia, look at your card. How many attacks?",
        "Big attack! Mia, use your highest number. Is your attack as big as Dad’s HP?",
        "Big attack! Dad, turn your card sideways. Your turn!",
    ]


@pytest.mark.parametrize(
    ("switch", "quiet"), [("Sounds", "notes"), ("Voice", "said"), ("Vibration", "buzzes")]
)
def test_each_effect_switches_off_alone(table, parent, switch, quiet):
    game, phone = table()
    sit(phone, switch)
    parent.play(game, 20)
    expect_version(phone, 1)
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
    tap(phone, "Roll")
    assert (phone.evaluate("locks"), phone.locator("video").count()) == (1, 0)
    parent.play(game, FINISH)
    expect_version(phone, 2)
    assert phone.evaluate("locks") == 0


def test_the_shake_of_a_killshot_never_makes_the_page_scroll(device, parent):
    game = parent.start()
    laptop = device(game, reduced_motion="no-preference", is_mobile=False)
    laptop.evaluate("""() => document.addEventListener("board", () => {
      const [shake] = document.querySelector("[data-version]").getAnimations();
      const { delay, duration } = shake.effect.getTiming(), page = document.documentElement;
      window.overhangs = [0.2, 0.4].flatMap((share) => {
        shake.currentTime = delay + share * duration;
        return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
      });
    })""")
    parent.play(game, 20)
    expect_version(laptop, 1)
    assert laptop.evaluate("overhangs") == [0, 0, 0, 0]
