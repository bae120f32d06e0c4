"""A browser without JavaScript, over Flask's test client or over a real connection."""

import html
import json
import re
import secrets

import httpx

FETCH = {"X-Requested-With": "fetch"}


def text_of(response):
    """What a reader would see of a page, a sheet or a board."""
    page = response.text
    if "json" in response.headers.get("content-type", ""):
        page = " ".join(str(value) for value in response.json().values())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def version_in(page):
    return int(re.search(r'data-version=\\?"(\d+)', page)[1])


class Visitor(httpx.Client):
    root = ""  # the path that the app is served under

    @classmethod
    def of_app(cls, app):
        return cls(transport=httpx.WSGITransport(app), base_url="http://table.test")

    @classmethod
    def of_server(cls, server):
        """Signed in with the household key."""
        visitor = cls(base_url=server.origin, trust_env=False, timeout=20)
        return visitor.sign_in(server.key)

    def sign_in(self, key):
        assert self.get(f"{self.root}/", params={"key": key}).status_code == 303
        return self

    def token(self):
        if not hasattr(self, "_token"):
            self._token = re.search(
                r'name="csrf_token"[^>]*value="([^"]+)', self.get(f"{self.root}/join").text
            )[1]
        return self._token

    def submit(self, path, fields=None, **options):
        """Post a form as a page does: with the CSRF token, and a new tap id unless one is given."""
        hidden = {"csrf_token": self.token(), "tap": secrets.token_hex(16)}
        return self.post(path, data=hidden | (fields or {}), **options)

    def start(self, offer="usual"):
        """Tap one of the home page's buttons, and give the new game's path."""
        response = self.submit(f"{self.root}/start", {"offer": offer})
        assert response.status_code == 303, text_of(response)
        return response.headers["location"]

    def load(self, record):
        """Import a record, and give its game's path."""
        response = self.submit(
            f"{self.root}/household", files={"record": json.dumps(record).encode()}
        )
        assert response.status_code == 303, text_of(response)
        return response.headers["location"]

    def link_to(self, game):
        """The path and pass that Share gives out."""
        page = self.get(f"{game}/share").text
        return re.search(r'class="address">https?://[^/]+([^<]+)', page)[1]

    def join(self, game, sharer):
        """Open the link that someone shares."""
        assert self.get(sharer.link_to(game)).status_code == 200
        return self

    def version(self, game):
        return version_in(self.get(game).text)

    def tap(self, game, move, version=None):
        """Post a move as the script does. "throw" asks the app for its die or coin."""
        fields = {
            "move": move if isinstance(move, str) else json.dumps(move),
            "version": self.version(game) if version is None else version,
        }
        return self.submit(game, fields, headers=FETCH)

    def play(self, game, *moves):
        """Make moves that must be accepted. A number is a roll of a real die."""
        for move in moves:
            written = {"do": "roll", "value": move, "real": True} if type(move) is int else move
            response = self.tap(game, written)
            assert response.status_code == 200, response.json().get("notice")
        return response

    def record(self, game):
        """Without its ids, as someone would write it by hand."""
        written = self.get(f"{game}/record.json").json()
        del written["game_id"]
        for player in written["players"]:
            del player["person_id"]
        return written
