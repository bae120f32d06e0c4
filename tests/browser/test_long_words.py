"""Other languages have longer words than English, which every page must make room for."""

import re

import pytest

from tests.browser.layout import spoilt_words
from tests.catalogue import household
from tests.crawler import crawl
from tests.official import playing
from tests.web.every_post import Scene

service, catalogue = household.service, household.catalogue

NARROW = {"width": 320, "height": 568}
AT_A_RELEASE = [pytest.param(code, marks=pytest.mark.release) for code in ("en", "fr", "es")]


def one_of_each_kind(pages):
    """Pages are of a kind if they differ only in ids, and load the same style sheets."""
    return {
        (re.sub(r"(?<=/g/)[^/]+|[^/]*\d[^/]*", "", path), *re.findall(r"\w+\.css", page.text)): path
        for path, page in pages.items()
        if b"<html" in page.content
    }.values()


@pytest.mark.parametrize("code", ["de", *AT_A_RELEASE])
def test_no_word_is_cut_off_or_broken_on_a_narrow_phone(device, parent, catalogue, code):
    scene = Scene(parent)
    for part in ("deleted", "box", "deck", "won", "cup"):
        getattr(scene, part)
    scene.official("", playing.START, playing.PASS, playing.PASS)
    parent.submit("/language", {"language": code})
    paths, phone, spoilt = one_of_each_kind(crawl(parent)), device(viewport=NARROW), {}
    assert len(paths) > 60
    for path in paths:
        phone.goto(path)
        if words := spoilt_words(phone):
            spoilt[path] = words
    assert spoilt == {}
