"""One whole game in WebKit, the engine in every iPhone."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.chromium import HOST
from tests.programs import require
from tests.serving import free_port, is_listening, wait_for

NEEDS = "needs Debian's webkit2gtk-driver, xvfb, xauth and dbus-x11"


@pytest.fixture
def webkit(tmp_path, server):
    programs = ("xvfb-run", "dbus-run-session", "WebKitWebDriver")
    require(all(map(shutil.which, programs)), NEEDS)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), NEEDS
    ).as_posix()
    options.add_argument("--automation")
    # Using the server as its own proxy gives it a name, and so a non-secure origin.
    options.add_argument(f"--proxy={server.origin}")
    port = free_port()
    driver = subprocess.Popen(
        [programs[0], "-a", *programs[1:], f"--port={port}", "--host=127.0.0.1"],
        env=os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        wait_for(lambda: is_listening(port), 60)
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as browser:
            browser.set_window_size(447, 760)
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)  # the group that this fixture started
        driver.wait(30)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")  # it warns about itself
def test_a_whole_game_in_webkit(webkit, server, parent):
    wait = WebDriverWait(webkit, 30, 0.05, [StaleElementReferenceException]).until

    def version():
        return int(webkit.execute_script("return document.querySelector('.board').dataset.version"))

    def next_button(*names):
        starts = " or ".join(f"contains(concat(@aria-label, .), '{name}')" for name in names)
        return wait(lambda _: webkit.find_element(By.XPATH, f"//button[not(@disabled)][{starts}]"))

    webkit.get(f"http://{HOST}/?key={server.key}")
    assert webkit.execute_script("return isSecureContext") is False
    next_button("Quick game").click()
    has_loaded = "return location.pathname !== '/' && document.readyState === 'complete'"
    wait(lambda _: webkit.execute_script(has_loaded))
    next_button("Skip").click()
    for moves in range(1, 300):
        found = next_button("Roll", "Two or more", "Yes", "Rematch")
        if found.text == "Rematch":
            break
        assert webkit.execute_script("return document.documentElement.scrollHeight <= innerHeight")
        found.click()
        wait(lambda _, moves=moves: version() == moves)
    assert "wins" in webkit.find_element(By.TAG_NAME, "h1").text

    found.click()
    wait(lambda _: version() == 0)
    parent.play(urlsplit(webkit.current_url).path, 20)
    assert wait(
        lambda _: version() == 1 and webkit.find_element(By.TAG_NAME, "h1").text == "Knocked out!"
    )
