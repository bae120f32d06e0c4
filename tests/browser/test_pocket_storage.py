"""A move in the pocket app outlasts whatever happens to the browser."""

import json

from playwright.sync_api import expect

from tests.browser import large_backup, pocket
from tests.browser.pocket import START_MS, fake_in_new_workers, reload, visit
from tests.browser.table import (
    ROLL,
    button,
    expect_version,
    is_over,
    link,
    play_to_the_end,
    start,
    tap,
    version,
)

MOVE = (*ROLL, "Yes")
BREAK_SAVES = """() => {
  self.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key === "listing") throw new DOMException("No", "%s");
    return self.put.call(this, value, key);
  };
}"""
MEND_SAVES = "() => { IDBObjectStore.prototype.put = self.put; }"
# Each post is sent as the script sends it, to the same version.
RACE = """async (value) => {
  const body = new URLSearchParams(new FormData(document.querySelector("#table")));
  body.set("tap", crypto.randomUUID());
  body.set("version", 0);
  body.set("move", JSON.stringify({ do: "roll", value, real: true }));
  const post = () => fetch(location.href, {
    method: "POST", body, headers: { "X-Requested-With": "fetch" },
  }).then((reply) => reply.status);
  window.starter = new BroadcastChannel("go");
  window.outcome = new Promise((resolve) => { starter.onmessage = () => resolve(post()); });
}"""


def test_a_game_survives_every_kind_of_kill(phone):
    page, app = phone.open()
    start(app, "Quick game")

    tap(app, *MOVE)
    expect_version(app := reload(page), 1)

    tap(app, *MOVE)
    page.close()
    page, app = phone.open()
    link(app, "Carry on").click()
    expect_version(app, 2)

    devtools = phone.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    tap(app, *MOVE)
    devtools.send("ServiceWorker.stopAllWorkers")
    app.goto(app.url)  # a page, unlike a tap, needs the service worker
    expect_version(app, 3)

    for _ in range(2):
        tap(app, *MOVE)
        shown, place = version(app), page.url.partition("#")[2]
        phone.kill()
        page, app = phone.open(f"#{place}")
        expect_version(app, shown)
    play_to_the_end(app)


def test_a_whole_game_after_a_large_restore_and_one_of_its_own_backup(phone, tmp_path):
    page, app = phone.open()
    visit(app, "/household")
    large_backup.restore(app, large_backup.make(tmp_path))
    visit(app, "/household")
    own = large_backup.download(page, app)
    button(page, "Yes, it is saved").click()
    large_backup.restore(app, own)
    start(app, "Quick game")
    play_to_the_end(app)
    shown = version(app)
    expect_version(app := reload(page), shown)
    assert is_over(app)


def test_two_tabs_follow_each_other_and_overwrite_nothing(phone):
    first_page, first = phone.open()
    start(first, "Quick game")
    _, second = phone.open("#" + first_page.url.partition("#")[2])
    for app, value in ((first, 1), (second, 2)):
        app.evaluate(RACE, value)
    first_page.evaluate("new BroadcastChannel('go').postMessage('')")
    assert sorted(app.evaluate("outcome") for app in (first, second)) == [200, 409]
    for app in (first, second):
        expect_version(app, 1)

    visit(second, "/decks")
    button(second, "New deck").click()
    second.wait_for_url("**/decks/1*")
    tap(first, *MOVE)
    visit(first, "/decks/1")
    expect(link(first, "My deck")).to_be_visible()
    visit(second, "/")
    link(second, "Carry on").click()
    expect_version(second, 2)


def test_a_move_that_cannot_be_stored_is_not_shown(phone):
    page, app = phone.open()
    start(app, "Quick game")
    tap(app, *MOVE)
    fake_in_new_workers(page, BREAK_SAVES % "UnknownError")
    for error, words in (("QuotaExceededError", "no room left"), ("UnknownError", "would not")):
        page.workers[-1].evaluate(BREAK_SAVES % error)
        button(app, *MOVE).click()
        expect(app.locator("#notice")).to_contain_text(words, timeout=START_MS)
        assert version(app) == 1
    page.workers[-1].evaluate(MEND_SAVES)
    tap(app, *MOVE)
    expect_version(reload(page), 2)


def test_a_full_phone_says_so_and_still_gives_a_backup(phone):
    page, app = phone.open()
    start(app, "Quick game")
    tap(app, *MOVE)
    origin = page.evaluate("origin")
    place = page.url.partition("#")[2]
    phone.close()  # a running browser remembers for a while that there was room

    page = phone.new_tab()
    devtools = phone.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1000})
    page.goto(f"{phone.url}#{place}")
    button(app := pocket.app_in(page), *MOVE).click()
    expect(app.locator("#notice")).to_contain_text("no room left")
    assert version(app) == 1
    visit(app, "/household")
    with page.expect_download() as started:
        link(app, "Download a backup").click()
    assert started.value.path().read_bytes().startswith(b"SQLite")


def test_it_asks_to_keep_its_storage_and_says_when_that_is_refused(new_phone, host):
    for answer in (False, True):
        page = new_phone.new_tab()
        page.add_init_script(f"navigator.storage.persist = async () => {json.dumps(answer)}")
        page.goto(host.url)
        if not answer:
            expect(page.get_by_text("will not promise")).to_be_visible(timeout=pocket.START_MS)
            button(page, "Play").click()
        visit(app := pocket.app_in(page), "/household")
        expect(app.get_by_text("will not promise")).to_have_count(int(not answer))
