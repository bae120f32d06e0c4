"""Restoring a backup of over 30 MB, from the page Your data."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.table import button, link

_FIXTURE = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
_PADDING_BYTES = 32_000_000
_SLOW_MS = 90_000


def make(folder):
    path = shutil.copy(_FIXTURE, folder / "large.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO preferences VALUES ('padding', randomblob(?))", (_PADDING_BYTES,))
    return path


def download(page, app):
    with page.expect_download(timeout=_SLOW_MS) as started:
        link(app, "Download a backup").click(timeout=_SLOW_MS)
    made = started.value.path()
    assert made.stat().st_size > _PADDING_BYTES
    return made


def restore(app, backup):
    app.locator("[type=file]").set_input_files(backup)
    button(app, "Import").click(timeout=_SLOW_MS)
    button(app, "Restore").click(timeout=_SLOW_MS)
    expect(app.locator(".home #notice")).to_contain_text("is restored", timeout=_SLOW_MS)
