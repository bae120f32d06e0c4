"""Finding and starting Chromium."""

import os
import shutil

# Phones get plain http, and 127.0.0.1 would hide that by counting as secure.
HOST = "table.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FLAGS = (
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--font-render-hinting=none",  # or the headless shell makes text wider than a phone does
    "--mute-audio",
)


def find():
    on_path = filter(None, map(shutil.which, _NAMES))
    return os.environ.get("COMPANION_CHROMIUM") or next(on_path, None)


def find_lightest():
    """The headless shell if there is one. It draws the same pages, with no window around each."""
    return os.environ.get("COMPANION_CHROMIUM") or shutil.which("chromium-headless-shell") or find()


def launch(playwright, program=None):
    return playwright.chromium.launch(executable_path=program or find(), args=_FLAGS)


def launch_with_profile(playwright, folder, program=None, flags=(), **options):
    """A phone whose storage is on the disk, and outlasts the browser."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=program or find(), args=(*_FLAGS, *flags), **PHONE, **options
    )
