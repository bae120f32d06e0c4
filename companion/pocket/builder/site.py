"""The static site: what it holds, and writing it so that an earlier one is never left broken."""

import gzip
import hashlib
import json
import posixpath
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from companion.d20 import dice
from companion.language import ENGLISH, LANGUAGES, speaking
from companion.pocket import sharing
from companion.pocket.builder import BuildFailed, downloads, runtime
from companion.pocket.builder.extras import Sources
from companion.pocket.host import TabState, open_app
from companion.pocket.phone_languages import page_name
from companion.web import assets, household_language

BROWSER = Path(__file__).parent.parent / "browser"
SHELL_FOLDER = "static/shell"  # as deep as the app's own, for the manifest's "../../"
SERVICE_WORKER = "service-worker.js"

_FIRST_LINE = b"// D20 companion: written by `companion pocket`.\n"
_PARTS = "parts"
_PAGES = {page_name(page, code): code for page in ("index", "winner") for code in LANGUAGES}
_OWN_NAMES = (*_PAGES, SERVICE_WORKER, "licences.txt", _PARTS, SHELL_FOLDER)
_WORKER_SCRIPTS = ("worker.js", "python.js", "storage.js", "wasm-gc.js", "watchdog.js")
_READER_SCRIPTS = ("reader-worker.js", "canvas.js", "heic-worker.js")
_TYPES = assets.TYPES | {
    ".html": "text/html",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}
# What a script imports, a stylesheet's font, and the manifest's icons.
_REFERENCE = re.compile(rb'(?:from |import |url\(|"src": )"?([\w./-]+\.\w+)[")]')
_PYODIDE_NOTICE = """Pyodide is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation
License: https://docs.python.org/3/license.html. Here its standard library is compiled, and some
modules are left out.
"""


class Sizes(NamedTuple):
    """How many bytes a phone fetches at its first visit, and for each extra when first wanted."""

    first_visit: int  # in the language that takes most
    cards: int
    reader: int


def build(folder: Path, catalogue: Path | None, say: Callable[[str], object]) -> Sizes:
    """Build the site, with the cards and the photo reader if there is a catalogue's file.

    Raises BuildFailed or OSError.
    """
    _check_folder(folder)
    node, pins = runtime.find_node(), downloads.pinned()
    pyodide, *wheels = (downloads.obtain(pin, say) for pin in (pins.pyodide, *pins.wheels))
    sources = Sources.obtain(catalogue, say) if catalogue else None
    say("Compiling the app")
    python = runtime.compiled(node, pyodide, wheels, sources) | _scripts(_WORKER_SCRIPTS)
    extras = {}
    if sources:
        cards = {"cards.pack": python.pop("cards.pack"), "catalogue.sqlite3": sources.catalogue}
        reader = {"reader.pack": python.pop("reader.pack"), **_scripts(_READER_SCRIPTS)}
        extras = {"cards": _in_python(cards), "reader": _in_python(reader | sources.reader_files())}
    sizes = {name: _size_in_parts(files) for name, files in extras.items()}
    python["megabytes.txt"] = b"%d" % round(sum(sizes.values()) / 1e6)
    plain = shell_files()
    spoken = {code: _language_files(code, plain) for code in LANGUAGES if code != ENGLISH.code}
    common = {path: plain[path] for path in plain if _PAGES.get(path) not in spoken}
    served = common | _in_python(python)
    offline = for_offline(served, extras | spoken)
    write(folder, {"licences.txt": _licences(wheels, sources), **plain, **offline})
    in_english = sum(map(len, (*common.values(), offline[SERVICE_WORKER]))) + _size_in_parts(served)
    more = (len(plain[page_name("index", code)]) + _size_in_parts(spoken[code]) for code in spoken)
    return Sizes(in_english + max(more), sizes.get("cards", 0), sizes.get("reader", 0))


def _language_files(code: str, plain: Mapping[str, bytes]) -> dict[str, bytes]:
    pages = {path: plain[path] for path, language in _PAGES.items() if language == code}
    return pages | _in_python({f"{code}.pack": runtime.language_pack(code)})


def _size_in_parts(files: Mapping[str, bytes]) -> int:
    return sum(len(_compressed(content)) for content in files.values())


def _scripts(names: Sequence[str]) -> dict[str, bytes]:
    return {name: (BROWSER / name).read_bytes() for name in names}


def _in_python(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"python/{name}": content for name, content in files.items()}


def shell_files() -> dict[str, bytes]:
    """Draw the pages that need no Python in each language, and return them and their files.

    One is the app's own die page, which a phone opens, and the other shows a shared winner.
    All addresses are relative, so any path will do.
    """
    found: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        if (path := f"{SHELL_FOLDER}/{name}") not in found:
            found[path] = content
            for reference in _REFERENCE.findall(content):
                beside = posixpath.join(posixpath.dirname(name), reference.decode())
                static(posixpath.normpath(beside))
        return path

    def static(name: str) -> str:
        return add(name, _source(name))

    def joined(page: str, *names: str) -> str:
        return add(f"css/{page}-joined.css", b"".join(map(_source, names)))

    drawers: dict[str, Callable[..., str]] = {
        "index": partial(dice.page, "pocket/shell.html"),
        "winner": sharing.page,
    }
    with (
        tempfile.TemporaryDirectory() as scratch,
        open_app(Path(scratch), TabState(Path(scratch))) as app,
        app.test_request_context(),
    ):
        for code in LANGUAGES:
            for name, draw in drawers.items():
                with speaking(household_language.load(code)):
                    page = draw(static=static, joined=partial(joined, name))
                found[page_name(name, code)] = page.encode()
    return found


def _source(name: str) -> bytes:
    folder, _, rest = name.partition("/")
    return (BROWSER / rest if folder == "pocket" else assets.folder("static") / name).read_bytes()


def for_offline(
    served: Mapping[str, bytes], extras: Mapping[str, Mapping[str, bytes]] = {}
) -> dict[str, bytes]:
    """Return the service worker, and the parts from which it serves these files and each extra's.

    A part is compressed, since a plain host compresses nothing, and named by its digest.
    """
    parts, listing = {}, {}
    for extra, files in (("", served), *extras.items()):
        for path, content in files.items():
            packed = _compressed(content)
            digest = hashlib.sha256(packed).hexdigest()
            parts[f"{_PARTS}/{digest}.bin"] = packed  # some hosts would unpack a .gz on the way
            kind = _TYPES.get(Path(path).suffix, "application/octet-stream")
            listing[path] = {"digest": digest, "size": len(packed), "type": kind, "extra": extra}
    script = (BROWSER / SERVICE_WORKER).read_bytes()
    version = hashlib.sha256(json.dumps(listing).encode() + script).hexdigest()[:12]
    kept = [name for name in extras if name not in LANGUAGES]  # a language goes when it is left
    built = json.dumps({"version": version, "extras": kept, "files": listing}, indent=1)
    return parts | {SERVICE_WORKER: _FIRST_LINE + f"const BUILD = {built};\n".encode() + script}


@cache  # an extra's size is needed first, and its models take seconds
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def write(folder: Path, site: Mapping[str, bytes]) -> None:
    """Write the site's files, and delete those of an earlier build.

    Other files, such as a CNAME, stay. Nothing is replaced until all is on the disk.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=folder) as scratch:
        drafts = {path: Path(scratch, str(number)) for number, path in enumerate(site)}
        for path, draft in drafts.items():
            draft.write_bytes(site[path])
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        # The service worker comes last, since it is what tells phones of the new version.
        for path in sorted(drafts, key=lambda path: (path == SERVICE_WORKER, "/" not in path)):
            drafts[path].replace(folder / path)
    for own in (_PARTS, SHELL_FOLDER):
        for old in list((folder / own).rglob("*.*")):
            if old.relative_to(folder).as_posix() not in site:
                old.unlink()


def _check_folder(folder: Path) -> None:
    """Raise BuildFailed if the site would replace files that are not an earlier build's."""
    worker = folder / SERVICE_WORKER
    if worker.is_file() and worker.read_bytes().startswith(_FIRST_LINE.strip()):
        return
    for name in _OWN_NAMES:
        if (path := folder / name).is_file() or _holds_files(path):
            raise BuildFailed(f"{path} is no part of a pocket app. Choose an empty folder.")


def _holds_files(folder: Path) -> bool:
    """Say whether a folder holds any file. A first build that failed may have left empty ones."""
    return any(path.is_file() for path in folder.rglob("*"))


def _licences(wheels: Sequence[bytes], sources: Sources | None) -> bytes:
    font = _source("font/LICENSE.txt").decode()
    texts = [("Pyodide", _PYODIDE_NOTICE), *runtime.licences(wheels), ("The font", font)]
    if sources:
        texts += [*sources.notices().items(), *runtime.licences(sources.wheels)]
    return "\n".join(f"== {name}\n\n{text}" for name, text in texts).encode()
