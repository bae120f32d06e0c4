"""The page that a phone opens, drawn from the app's own die page, and the files that it needs."""

import posixpath
import re
import tempfile
from contextlib import closing
from pathlib import Path

from companion.pocket.host import Pocket, Visit
from companion.web import assets, dice
from companion.web.app import create_app

BROWSER = Path(__file__).parent.parent / "browser"
FOLDER = "static/shell"  # as deep as the app's own, for the manifest's "../../"

# What a script imports, a stylesheet's font, and the manifest's icons.
_REFERENCE = re.compile(rb'(?:from |import |url\(|"src": )"?([\w./-]+\.\w+)[")]')


def files() -> dict[str, bytes]:
    """By their paths in the site. All addresses are relative, so any path will do."""
    found: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        if (path := f"{FOLDER}/{name}") not in found:
            found[path] = content
            for reference in _REFERENCE.findall(content):
                beside = posixpath.join(posixpath.dirname(name), reference.decode())
                static(posixpath.normpath(beside))
        return path

    def static(name: str) -> str:
        return add(name, source(name))

    def joined(*names: str) -> str:
        return add("css/joined.css", b"".join(map(source, names)))

    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Pocket(Path(scratch), Visit(Path(scratch)))) as host,
        create_app(host).test_request_context(),
    ):
        page = dice.page("pocket/shell.html", static=static, joined=joined)
    return found | {"index.html": page.encode()}


def source(name: str) -> bytes:
    folder, _, rest = name.partition("/")
    return (BROWSER / rest if folder == "pocket" else assets.folder("static") / name).read_bytes()
