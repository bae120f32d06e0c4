"""The pocket app's Python, called as its worker calls it."""

import re

import httpx

from companion.decks import store as decks_store
from companion.pocket.bridge import Bridge
from companion.pocket.host import TabState
from tests.calls import read
from tests.visitor import Visitor, text_of

ORIGIN, ROOT = "https://pocket.test", "/some/where/app/tab"


class Tab(Visitor):
    root = ROOT

    def __init__(self, folder, form_secret=None, extra_megabytes=0, language="en"):
        super().__init__(transport=httpx.MockTransport(self._answer), base_url=ORIGIN)
        self.folder = folder / "data"
        self.state = TabState(folder / "keys", form_secret, extra_megabytes, language)
        self.bridge = Bridge(str(self.folder), ORIGIN + ROOT, self.state)

    def _answer(self, request):
        target = request.url.raw_path.decode().removeprefix(ROOT)
        reply = self.bridge.answer(request.method, target, dict(request.headers), request.read())
        return httpx.Response(reply.status, headers=reply.headers, content=reply.body)

    def token(self):
        return re.search(r'name="csrf_token"[^>]*value="([^"]+)', self.get(f"{ROOT}/").text)[1]

    def home(self):
        return text_of(self.get(f"{ROOT}/"))

    def bring(self, backup, **choice):
        sent = self.submit(f"{ROOT}/household", files={"record": backup})
        return self.submit(sent.headers["location"], choice)

    def make_backup(self):
        """Return its receipt."""
        return httpx.URL(self.get(f"{ROOT}/household/backup").headers["backup-receipt"])

    def say_saved(self, receipt):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.post(receipt.path, content=receipt.query, headers=kind)

    @property
    def decks(self):
        return read(self.bridge.app.extensions["database"], decks_store.every)

    def close(self):
        self.bridge.close()
