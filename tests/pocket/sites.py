"""Building the pocket app with the test cards, and serving it as any file host would.

python -m tests.pocket.sites FOLDER builds it, and downloads what that needs.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from companion.catalogue.download import download
from companion.pocket.builder import downloads, site
from tests.catalogue.service import CardService
from tests.programs import require
from tests.serving import COMMAND

PATH = "/some/where/"
_BY_HAND = "python -m tests.pocket.sites dist/pocket"


def require_tools():
    """A test never downloads."""
    require(shutil.which("node"), "needs Node.js")
    pins = downloads.pinned()
    kept = (downloads.cache_folder() / pin.name for pin in pins.every)
    require(all(path.exists() for path in kept), f"run `{_BY_HAND}` once, to download")


def build(folder, source=None, *, has_cards=True):
    """By the real command, from this checkout or from a changed copy of it."""
    with tempfile.TemporaryDirectory() as data_dir, CardService() as service:
        if has_cards:
            download(Path(data_dir), service.source)
        command = [*COMMAND, "pocket", folder, "--data-dir", data_dir]
        done = subprocess.run(command, cwd=source, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build_once(folder):
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / site.SERVICE_WORKER).exists():  # it is written last
            require_tools()
            build(folder)
    return folder


def listing_of(folder):
    """What the service worker knows of a built site."""
    script = (folder / site.SERVICE_WORKER).read_text()
    return json.JSONDecoder().raw_decode(script, script.index("{"))[0]


def publish_again(built, folder):
    """Copy a site as a new version, whose name is "next"."""
    worker = shutil.copytree(built, folder) / site.SERVICE_WORKER
    worker.write_text(worker.read_text().replace(listing_of(folder)["version"], "next"))
    return folder


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        self.server.asked.append(path)
        self.server.before(path)
        del self.headers["If-Modified-Since"]  # a test may swap in a folder that was built earlier
        is_there = path.startswith(PATH) and not self.server.is_missing(path)
        return super().translate_path(path[len(PATH) - 1 :] if is_there else "/nothing")

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.bytes_sent += len(content)
        outputfile.write(content)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """Serves `folder` under PATH, with no compression and no headers of its own."""

    request_queue_size = 64

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), _Files)
        self.folder, self.asked, self.bytes_sent = folder, [], 0
        self.before = self.is_missing = lambda path: False
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PATH
        threading.Thread(target=partial(self.serve_forever, 0.05), daemon=True).start()

    def extras_asked(self):
        """The names of the extras of which a part has been asked for."""
        parts = {Path(path).stem for path in self.asked}
        files = listing_of(self.folder)["files"].values()
        return {file["extra"] for file in files if file["digest"] in parts} - {""}

    def handle_error(self, request, client_address):
        """A browser that is closed hangs up."""

    def close(self):
        self.shutdown()
        self.server_close()


if __name__ == "__main__":
    print(build(sys.argv[1]), end="")
