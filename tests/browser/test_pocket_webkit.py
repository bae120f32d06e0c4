"""The pocket app in WebKit, after its file host has gone."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.browser import webkit
from tests.photos import drawn_photos
from tests.pocket.sites import FileHost

BACKUP = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
START_SECONDS = 120


def reload(player):
    player.browser.switch_to.default_content()
    player.browser.refresh()
    player.frame = ".playing iframe"
    player.find("main", START_SECONDS)


def follow(player, selector, to):
    player.wait(lambda: player.run("return !document.querySelector('.shield, .held')"))
    player.find(selector).click()
    is_there = "return location.href.includes(arguments[0]) && document.readyState === 'complete'"
    player.wait(lambda: player.run(is_there, to))


@webkit.quiet_selenium
@pytest.mark.release
def test_a_whole_game_a_reload_back_and_a_backup_with_no_signal(tmp_path, pocket_site):
    with webkit.launched(tmp_path) as player:
        with closing(FileHost(pocket_site)) as host:
            player.browser.get(host.url)
            player.find("[data-news=ready]:not([hidden])", START_SECONDS)
        reload(player)
        player.start_a_quick_game()
        player.play(most_moves=3)
        reload(player)
        assert player.version() == 3
        player.play()
        assert "wins" in player.find("h1").text
        shared = player.find("[data-link]").get_attribute("data-link")

        follow(player, ".bar .for-household", to="/app/")
        follow(player, "a[href$='/grown-ups']", to="/grown-ups")
        follow(player, "a[href$='/household']", to="/household")
        reload(player)
        player.browser.switch_to.default_content()
        player.run("history.back()")
        player.find("a[href$='/household']")
        follow(player, "a[href$='/household']", to="/household")
        player.find("[type=file]").send_keys(str(BACKUP))
        follow(player, "form button", to="/restore/")
        follow(player, "button[name=add]", to="/app/")
        assert "is added" in player.find(".home #notice").text

        player.frame = None
        player.browser.get(shared)
        assert "wins" in player.find("h1").text


@webkit.quiet_selenium
@pytest.mark.release
def test_a_photo_is_read(tmp_path, pocket_site):
    cards = [drawn_photos.PIKACHU, drawn_photos.SQUIRTLE]
    (photo := tmp_path / "photo.jpg").write_bytes(drawn_photos.photo(cards, turned=90))
    with webkit.launched(tmp_path) as player, closing(FileHost(pocket_site)) as host:
        player.browser.get(host.url)
        player.find("[data-news=ready]:not([hidden])", START_SECONDS)
        reload(player)
        follow(player, "a[href$='/decks']", to="/decks")
        player.find("[type=file]").send_keys(str(photo))
        assert "2 Pokémon found" in player.find(".photo-draft body", 2 * START_SECONDS).text
