"""Opening the home page on this computer."""

import webbrowser
from contextlib import suppress
from pathlib import PurePath
from threading import Thread

# With no screen, Python falls back on these, and they would take over the terminal's QR code.
_TEXT_BROWSERS = frozenset({"elinks", "links", "lynx", "w3m", "www-browser"})


def open_soon(link: str) -> None:
    # Some browsers do not return until they are closed.
    Thread(target=open_now, args=(link,), daemon=True).start()


def open_now(link: str) -> None:
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if PurePath(browser.name).name not in _TEXT_BROWSERS:
            browser.open(link)
