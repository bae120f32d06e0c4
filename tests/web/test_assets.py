import re
import shutil
from pathlib import Path

import pytest

from companion.web import assets
from tests.visitor import Visitor, text_of


def stylesheet(visitor):
    return re.search(r'href="([^"]*base\.css[^"]*)"', visitor.get("/").text)[1]


@pytest.fixture
def forget_files():
    def forget():
        for cached in (assets._files, assets._digest):
            cached.cache_clear()

    yield forget
    forget()


def test_static_files_are_compressed_and_cached_for_good(parent):
    response = parent.get(stylesheet(parent))
    assert response.headers["content-encoding"] == "gzip"
    assert "immutable" in response.headers["cache-control"]
    plain = parent.get(stylesheet(parent), headers={"Accept-Encoding": "identity"})
    assert ("content-encoding" in plain.headers, plain.text) == (False, response.text)


def test_an_upgrade_moves_them_to_a_new_address(parent, tmp_path, monkeypatch, forget_files):
    old = stylesheet(parent)
    upgraded = shutil.copytree(assets.folder("static"), tmp_path / "static")
    (upgraded / "css/base.css").write_text("/* upgraded */")
    monkeypatch.setattr(assets, "folder", lambda _: upgraded)
    forget_files()
    assert stylesheet(parent) != old
    assert "/* upgraded */" in parent.get(stylesheet(parent)).text
    assert parent.get(old).headers["cache-control"] == "no-store"


def test_damaged_compiled_templates_are_made_again(laptop):
    parent = Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)
    page = text_of(parent.get("/rules"))
    compiled = list((laptop.database.folder / "compiled").iterdir())
    assert compiled
    for file in compiled:
        file.write_bytes(file.read_bytes()[:20])
    restarted = Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)
    assert text_of(restarted.get("/rules")) == page


def test_the_clip_answers_ranges_as_safari_needs(stranger):
    response = stranger.get(assets.static("media/awake.mp4"), headers={"Range": "bytes=0-1"})
    assert (response.status_code, len(response.content)) == (206, 2)


def test_the_manifest_s_icons_exist(stranger):
    icons = stranger.get(assets.static("app.webmanifest")).json()["icons"]
    assert [stranger.get(assets.static(icon["src"])).status_code for icon in icons] == [200, 200]


def test_stylesheets_are_served_as_one_in_order_and_each_only_once(stranger):
    names = ["css/table.css", "css/base.css"]
    apart = "".join(stranger.get(assets.static(name)).text for name in names)
    assert stranger.get(assets.joined(*names * 50)).text == apart
    assert stranger.get(assets.joined(*names, "css/none.css")).status_code == 404


def test_only_the_tokens_name_a_colour_and_only_transform_and_opacity_are_animated():
    sheets = {path.name: path.read_text("utf-8") for path in assets.folder("static").glob("css/*")}
    colour = re.compile(r"[:\s,(]#[0-9a-f]{3,8}\b(?![\w-])|\b(rgb|hsl)a?\(")
    assert [name for name, text in sheets.items() if colour.search(text)] == ["tokens.css"]
    everything = "".join(sheets.values())
    frames = "".join(re.findall(r"^@keyframes.*?^}", everything, re.S | re.M))
    eased = set(re.findall(r"transition: (?!none)([\w-]+)", everything))
    assert set(re.findall(r"([\w-]+):", frames)) | eased == {"transform", "opacity"}


def test_no_screen_holds_a_stock_emoji():
    emoji = re.compile("[\U0001f000-\U0001ffff\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23ff]")
    files = [*assets.folder("templates").rglob("*.*"), *assets.folder("static").glob("[cj]s*/*")]
    # These read what people type and what cards print, such as ticks and the sign of Nidoran.
    readers = {"catalogue", "commands", "decklist", "reader", "rules"}
    package = Path(assets.__file__).parents[1]
    sources = package.rglob("*.py")
    files += [path for path in sources if readers.isdisjoint(path.relative_to(package).parts)]
    assert len(files) > 100
    assert [path.name for path in files if emoji.search(path.read_text("utf-8"))] == []
