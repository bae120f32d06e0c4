"""Every address comes from url_for, so the app can be served under a path."""

from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from companion.web import assets
from tests import d20_records
from tests.catalogue import household
from tests.crawler import crawl
from tests.official import playing
from tests.visitor import Visitor

service, catalogue = household.service, household.catalogue

ROOT = "/our/family"


@pytest.fixture
def parent(tmp_path):
    location = ServerLocation("127.0.0.1", 2020, f"http://table.test{ROOT}")
    with closing(Laptop.open(tmp_path / "data", location)) as laptop:
        visitor = Visitor.of_app(laptop.create_app())
        visitor.root = ROOT
        yield visitor.sign_in(laptop.keys.household)


def test_every_page_and_sheet_links_only_under_the_path(parent):
    parent.submit(f"{ROOT}/decks/import", {"text": "2 Pikachu BS 58\n1 charizard"})
    pikachu = d20_records.identify(0, 40, 10)
    pikachu["card"]["id"] = "base1-58"
    d20 = parent.load(d20_records.record(pikachu, 20, d20_records.FINISH))
    game = parent.load(playing.record(playing.START, playing.PASS, playing.PASS))
    parent.start()
    found = {path.removeprefix(ROOT) for path in crawl(parent, ROOT)}
    assert {"/decks/1/lines", "/pictures/base1-58", "/people/1/merge", "/official/check"} <= found
    sheets = {f"{game}/official/0/{name}" for name in ("attack", "retreat", "correct/active1")}
    assert {path.removeprefix(ROOT) for path in (*sheets, f"{d20}/log")} <= found


def test_all_cookies_and_the_home_screen_icon_stay_under_the_path(parent):
    parent.submit(f"{parent.start()}/device", {"choose": "die:real"})
    assert [cookie.path for cookie in parent.cookies.jar] == [ROOT] * 3
    address = ROOT + assets.static("app.webmanifest")
    manifest = parent.get(address).json()
    assert {urljoin(address, manifest[key]) for key in ("start_url", "scope")} == {f"{ROOT}/"}


def test_no_script_holds_an_address():
    scripts = list(Path(assets.folder("static"), "js").glob("*.js"))
    assert len(scripts) > 10
    for script in scripts:
        assert not any(start in script.read_text("utf-8") for start in ('"/', "`/", "}/")), script
