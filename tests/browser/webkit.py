"""Starting and driving WebKit, the engine in every iPhone."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    NoSuchFrameException,
    NoSuchWindowException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import require
from tests.serving import free_port, is_listening, wait_for

NEEDS = "needs Debian's webkit2gtk-driver, xvfb, xauth and dbus-x11"
# It warns about itself.
quiet_selenium = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")


@contextmanager
def launched(home, *arguments):
    programs = ("xvfb-run", "dbus-run-session", "WebKitWebDriver")
    require(all(map(shutil.which, programs)), NEEDS)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), NEEDS
    ).as_posix()
    for argument in ("--automation", *arguments):
        options.add_argument(argument)
    port = free_port()
    driver = subprocess.Popen(
        [programs[0], "-a", *programs[1:], f"--port={port}", "--host=127.0.0.1"],
        env=os.environ | {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        wait_for(lambda: is_listening(port), 60)
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as browser:
            browser.file_detector = UselessFileDetector()  # the driver can read our files itself
            browser.set_window_size(447, 760)
            yield Player(browser)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)  # the group that this function started
        driver.wait(30)


class Player:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script
        self.frame = None  # the selector of the frame that holds the pages, if one does

    def wait(self, condition, seconds=30):
        def check(browser):
            if self.frame:  # the driver loses a frame whenever that navigates
                browser.switch_to.default_content()
                browser.switch_to.frame(browser.find_element(By.CSS_SELECTOR, self.frame))
            return condition()

        # Each is what the driver may say when the page changes under a command.
        passing = [NoSuchFrameException, NoSuchWindowException, StaleElementReferenceException]
        return WebDriverWait(self.browser, seconds, 0.05, passing).until(check)

    def find(self, selector, seconds=30):
        return self.wait(lambda: self.browser.find_element(By.CSS_SELECTOR, selector), seconds)

    def button(self, *names):
        has_name = " or ".join(f"contains(concat(@aria-label, .), '{name}')" for name in names)
        path = f"//button[not(@disabled)][{has_name}]"
        return self.wait(lambda: self.browser.find_element(By.XPATH, path))

    def version(self):
        return int(self.run("return document.querySelector('.board').dataset.version"))

    def start_a_quick_game(self):
        self.button("Quick game").click()
        has_loaded = "return location.href.includes('/g/') && document.readyState === 'complete'"
        self.wait(lambda: self.run(has_loaded))
        self.button("Skip").click()

    def play(self, most_moves=300):
        """Until someone wins, or that many are made."""
        for _ in range(most_moves):
            found = self.button("Roll", "Two or more", "Yes", "Rematch")
            if found.text == "Rematch":
                return
            assert self.run("return document.documentElement.scrollHeight <= innerHeight")
            after = self.version() + 1
            found.click()
            self.wait(lambda after=after: self.version() == after)
