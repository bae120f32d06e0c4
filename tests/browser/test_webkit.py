"""One whole game in WebKit, the engine in every iPhone."""

from urllib.parse import urlsplit

from tests.browser import webkit
from tests.browser.chromium import HOST
from tests.browser.layout import FIND_FAULTS
from tests.browser.test_looks import TABLES


@webkit.quiet_selenium
def test_a_whole_game_in_webkit(tmp_path, server, parent):
    # Using the server as its own proxy gives it a name, and so a non-secure origin.
    with webkit.launched(tmp_path, f"--proxy={server.origin}") as player:
        player.browser.get(f"http://{HOST}/?key={server.key}")
        assert player.run("return isSecureContext") is False
        player.start_a_quick_game()
        player.play()
        assert "wins" in player.find("h1").text

        player.button("Rematch").click()
        player.wait(lambda: player.version() == 0)
        parent.play(urlsplit(player.browser.current_url).path, 20)
        player.wait(lambda: player.version() == 1 and player.find(".cue.first").is_displayed())

        for name in ("hurt", "enough", "pick", "hp bars", "score"):
            player.browser.get(f"http://{HOST}{parent.load(TABLES[name])}")
            assert player.run(FIND_FAULTS) == [], name
