"""`companion pocket`: what it writes, and what it leaves when it cannot."""

import gzip
import hashlib
import json
import re
import struct
import sys
from contextlib import closing
from itertools import product

import pytest
from click.testing import CliRunner

from companion.cli import pocket
from companion.language import LANGUAGES
from companion.pocket.builder import downloads, models, runtime, site
from companion.pocket.phone_languages import page_name
from scripts.pin_pocket import FOR_CARDS, WHEELS, repinned
from tests.pocket.sites import FileHost, build, listing_of, require_tools

PACKAGE = b"a package"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refusal(folder):
    before = contents(folder)
    result = CliRunner().invoke(pocket, [str(folder)])
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert contents(folder) == before
    return result.output


@pytest.fixture
def earlier(tmp_path):
    site.write(folder := tmp_path / "site", {"index.html": b"old", **site.for_offline({"a": b"1"})})
    return folder


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Stands in for npm, with one pinned package. Node.js is taken as found."""
    (folder := tmp_path / "registry").mkdir()
    (folder / "pyodide.tgz").write_bytes(PACKAGE)
    with closing(FileHost(folder)) as host:
        digest = hashlib.sha256(PACKAGE).hexdigest()
        pin = downloads.Pin(f"{host.url}pyodide.tgz", f"sha256:{digest}")
        monkeypatch.setattr(downloads, "pinned", lambda: downloads.Pins(pin, (), None))
        monkeypatch.setattr(runtime, "find_node", lambda: "node")
        monkeypatch.setenv("COMPANION_CACHE_DIR", str(tmp_path / "cache"))
        yield host


def test_without_node_it_says_what_to_install(earlier, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs Node.js 18 or newer" in refusal(earlier)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_an_old_node_is_named(earlier, tmp_path, monkeypatch):
    (node := tmp_path / "node").write_text("#!/bin/sh\necho v12.22.9\n")
    node.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "This one is v12.22.9" in refusal(earlier)


def test_a_failed_download_leaves_the_earlier_site(earlier, registry):
    registry.is_missing = lambda path: True
    assert "answered with status 404" in refusal(earlier)
    registry.close()
    assert "Check the connection" in refusal(earlier)


def test_a_download_that_is_not_the_pinned_file_is_neither_used_nor_kept(earlier, registry):
    (registry.folder / "pyodide.tgz").write_bytes(b"another package")
    assert "not the file that was pinned" in refusal(earlier)
    assert not downloads.cache_folder().exists()


def test_a_package_is_fetched_once_and_again_if_the_kept_one_has_changed(registry):
    pin = downloads.pinned().pyodide
    assert [downloads.obtain(pin, print) for _ in range(2)] == [PACKAGE] * 2
    assert len(registry.asked) == 1
    (downloads.cache_folder() / pin.name).write_bytes(PACKAGE[:3])
    assert (downloads.obtain(pin, print), len(registry.asked)) == (PACKAGE, 2)


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("Our holiday")
    assert "Choose an empty folder" in refusal(tmp_path)


def test_a_new_site_drops_the_old_parts_and_keeps_the_owners_files(earlier):
    (earlier / "CNAME").write_bytes(b"cards.example.org")
    site.write(earlier, new := {"index.html": b"new", **site.for_offline({"a": b"2"})})
    assert contents(earlier) == new | {"CNAME": b"cards.example.org"}


def test_a_write_that_fails_half_way_leaves_the_earlier_site(earlier):
    before = contents(earlier)
    with pytest.raises(FileExistsError):
        site.write(earlier, {"index.html": b"new", "index.html/inside": b""})
    assert contents(earlier) == before


def test_the_wheels_are_those_that_the_tests_run_on():
    assert downloads.PINS.read_text() == repinned()
    pins = downloads.pinned()
    assert (len(pins.wheels), len(pins.extras.wheels)) == (len(WHEELS), len(FOR_CARDS))


def test_each_page_has_its_language_and_needs_only_its_own_files_by_relative_addresses():
    files = site.shell_files()
    for name, code in product(("index", "winner"), LANGUAGES):
        page = files[page_name(name, code)].decode()
        assert f'<html lang="{code}"' in page
        addresses = set(re.findall(r'(?:href|src|data-shell)="([^"#][^"]*)"', page))
        assert len(addresses) >= 5
        assert addresses <= set(files)


def test_a_built_site_has_every_part_within_8_mb_and_nothing_of_the_laptop(pocket_site):
    files = contents(pocket_site)
    listed = listing_of(pocket_site)["files"]
    parts = {path: files[f"parts/{file['digest']}.bin"] for path, file in listed.items()}
    for code in LANGUAGES:
        wanted = [path for path in listed if listed[path]["extra"] in ("", code)]
        # The first page's own files come twice: plain, and then as parts.
        plain = sum(len(files.get(path, b"")) for path in (*wanted, site.SERVICE_WORKER))
        assert plain + sum(len(parts[path]) for path in wanted) <= 8_000_000
    assert {file["extra"] for file in listed.values()} == {"", "cards", "reader", "fr", "de", "es"}
    app = json.loads(gzip.decompress(parts["python/app.pack"]).partition(b"\n")[0])
    assert "companion/rules/d20/engine.pyc" in app
    assert [
        name for name in app if "/server/" in name or name.endswith((".html", ".po", ".mo"))
    ] == []


@pytest.mark.release
def test_with_no_catalogue_it_builds_a_site_without_cards_and_says_how_to_add_them(tmp_path):
    require_tools()
    assert "cards update" in build(tmp_path, has_cards=False)
    assert listing_of(tmp_path)["extras"] == []


def test_a_models_letters_are_read_and_only_its_tiny_weights_change():
    def field(number, content):
        assert len(content) < 128
        return bytes([number << 3 | 2, len(content)]) + content

    def model(*weights):
        raw = struct.pack("<3f", *weights)
        floats, whole = (field(5, b"\x10" + kind + field(9, raw)) for kind in (b"\x01", b"\x06"))
        return floats, whole

    floats, whole = model(1e-40, -0.5, 1e-9)
    letters = field(14, field(1, b"character") + field(2, b"a\nb"))
    before = b"\x08\x96\x01" + field(7, floats + whole) + letters
    assert models.letters_of(before) == b"a\nb"
    assert models.without_tiny_weights(before) == before.replace(floats, model(0, -0.5, 1e-9)[0])
