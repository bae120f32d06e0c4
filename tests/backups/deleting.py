"""Deleting, and putting back, as the pages do it."""

import re
import time

import pytest

from companion.backups import recently_deleted
from tests.visitor import text_of

PAGE = "/recently-deleted"


def delete(parent, game):
    assert parent.submit(game.replace("/g/", "/games/") + "/delete").status_code == 303


def waiting(parent):
    """What the page calls each, with the id that its button posts. The latest first."""
    found = re.findall(r'<b>(.*?)</b>.*?name="entry" value="([^"]+)', parent.get(PAGE).text, re.S)
    return [(" ".join(re.sub("<[^>]*>", "", name).split()), entry) for name, entry in found]


def deleted(parent):
    return [name for name, _ in waiting(parent)]


def put_back(parent, place=0):
    entry = waiting(parent)[place][1]
    return text_of(parent.submit(PAGE, {"entry": entry}, follow_redirects=True))


def let_a_month_pass(laptop, days=31):
    then = time.time() + days * 24 * 60 * 60
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: then)
        recently_deleted.forget_expired(laptop.database)
