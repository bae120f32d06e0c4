"""A few cards of our own, and a loopback server that offers them as TCGdex would."""

import json
import re
import struct
import threading
import zlib
from contextlib import suppress
from copy import deepcopy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Never contacted: the app keeps only the path of a picture's address.
IMAGE_HOST = "https://pictures.invalid"


def _set(set_id, name, released, size, code=None, series="old", **more):
    return {
        "id": set_id,
        "name": name,
        "releaseDate": released,
        "serie": {"id": series},
        "cardCount": {"official": size},
        "abbreviation": {"official": code},
        **more,
    }


SETS = [
    _set("base1", "Base Set", "1999-01-09", 102, "BS", tcgOnline="BS"),
    _set("ex1", "Ruby & Sapphire", "2003-07-01", 109, "RS"),
    _set("exu", "Unown Collection", "2005-08-22", 28),
    _set("smp", "SM Black Star Promos", "2017-02-03", 248, "SMP", tcgOnline="PR-SM"),
    _set("swshp", "SWSH Black Star Promos", "2019-11-15", 307),
    _set("swsh12.5gg", "Galarian Gallery", "2023-01-20", 70, "CRZ:GG", tcgOnline="CRZ"),
    _set("sv01", "Scarlet & Violet", "2023-03-31", 198, "SVI"),
    _set("A1", "Genetic Apex", "2024-10-30", 226, series="tcgp"),
]


def card(card_id, name, category="Trainer"):
    set_id, _, number = card_id.rpartition("-")
    return {
        "id": card_id,
        "localId": number,
        "name": name,
        "category": category,
        "set": {"id": set_id},
    }


def pokemon(card_id, name, hp, its_type, attacks, stage="Basic", **more):
    return card(card_id, name, "Pokemon") | {
        "hp": hp,
        "types": [its_type],
        "stage": stage,
        "retreat": 1,
        "image": f"{IMAGE_HOST}/en/{card_id.replace('-', '/')}",
        "attacks": [{"damage": damage, "cost": [its_type]} for damage in attacks.values()],
        "attackNames": [{"name": label} if label else None for label in attacks],
        **more,
    }


CARDS = [
    pokemon(
        "base1-4",
        "Charizard",
        120,
        "Fire",
        {"Fire Spin": "100"},
        "Stage2",
        evolveFrom="Charmeleon",
        weaknesses=[{"type": "Water", "value": "x2"}],
        resistances=[{"type": "Fighting", "value": "−30"}],
    ),
    pokemon("base1-10", "Mewtwo", 60, "Psychic", {"Psychic": "10＋", "Barrier": None}),
    pokemon("base1-46", "Charmander", 50, "Fire", {"Scratch": "10", "Ember": "30"}),
    pokemon("base1-55", "Nidoran♂", 40, "Grass", {"Horn Hazard": "30"}),
    pokemon("base1-58", "Pikachu", 40, "Lightning", {"Gnaw": "10", "Thunder Jolt": "30"}),
    pokemon("base1-63", "Squirtle", 40, "Water", {"Bubble": "10", "Withdraw": None}),
    pokemon("exu-!", "Unown", 60, "Psychic", {None: "20x"}),
    pokemon("smp-SM62", "Golisopod GX", 210, "Grass", {"First Impression": "30+"}, None),
    pokemon("smp-SM226", "Charizard", 150, "Fire", {}, None, image=None),
    pokemon("swshp-SWSH020", "Pikachu", 60, "Lightning", {"Pika Ball": "30"}),
    pokemon("swsh12.5gg-GG05", "Lapras", 110, "Water", {"Surf": "50"}),
    pokemon("sv01-063", "Pikachu ex", 190, "Lightning", {"Bolt": "220", "Punch": "30"}),
    pokemon("sv01-084", "Ralts", 70, "Psychic", {"Psyshot": "30"}),
    pokemon("sv01-091", "Flabébé", 40, "Psychic", {"Pollen Ball": "20"}),
    pokemon("sv01-122", "Mr. Mime", 90, "Psychic", {"Psypower": None}),
    pokemon("A1-094", "Pikachu", 60, "Lightning", {"Gnaw": "20"}),
    card("base1-94", "Potion"),
    card("sv01-189", "Professor's Research (Professor Sada)"),
    card("base1-96", "Double Colorless Energy", "Energy"),
    card("ex1-93", "Darkness Energy", "Energy"),
]
PHYSICAL_POKEMON = 15
# By language: each card's name, and then those of its attacks.
NAMES = {
    "fr": {
        "base1-4": ["Dracaufeu", "Danseflamme"],
        "base1-46": ["Salamèche", "Griffe", "Flammèche"],
        "base1-58": ["Pikachu", "Rogne", None],
        "base1-63": ["Carapuce", "Écume", "Repli"],
        "sv01-063": ["Pikachu-ex", "Éclair", "Poing"],
        "base1-94": ["Potion"],
        "sv01-189": ["Recherches Professorales"],
        "ex1-93": ["Énergie Obscurité"],
    },
    "de": {
        "base1-4": ["Glurak", "Feuerwirbel"],
        "base1-58": ["Pikachu", "Nagen", "Donnerrüttler"],
        "base1-63": ["Schiggy", "Blubber", "Panzerschutz"],
        "base1-94": ["Trank"],
    },
    "es": {"base1-4": ["Charizard", "Giro Fuego"]},
    "it": {"base1-4": ["Charizard", "Turbofuoco"]},
    "pt": {"base1-4": ["Charizard", "Chama Furacão"]},
}
SET_NAMES = {
    "fr": {"base1": "Set de Base", "sv01": "Écarlate et Violet", "swsh12.5gg": "Galerie de Galar"},
    "de": {"base1": "Grundset", "sv01": "Karmesin & Purpur"},
}
_CATEGORIES = {
    "fr": {"Pokemon": "Pokémon", "Trainer": "Dresseur", "Energy": "Énergie"},
    "de": {"Pokemon": "Pokémon", "Trainer": "Trainer", "Energy": "Energie"},
    **{language: {"Pokemon": "Pokémon"} for language in ("es", "it", "pt")},
}


def _translated(english, language, name, *attacks):
    """The real service translates more than names, and none of that may be used."""
    return english | {
        "name": name,
        "category": _CATEGORIES[language][english["category"]],
        "types": ["Feu"],
        "stage": "Niveau 9",
        "attackNames": [each and {"name": each} for each in attacks],
        "image": (english.get("image") or "").replace("/en/", f"/{language}/") or None,
    }


def _plain_png(width, height):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\xf0\xc8\x40" * width) * height)
    chunks = b"IHDR" + header, b"IDAT" + pixels, b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


PICTURE = _plain_png(245, 337)


class CardService:
    """Use it in a `with` block, and give the app its `source` and `picture_host`.

    `fault`, when set, gets each request's handler, and returns False to let the request through.
    """

    def __init__(self, tls=None):
        self.cards, self.sets = deepcopy(CARDS), deepcopy(SETS)
        self.names = deepcopy(NAMES)
        self.requests = []
        self.fault = None
        self.released = threading.Event()  # ends every wait of a slow fault
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.picture_host = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}"
        self.source = f"{self.picture_host}/v2"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


def answering(status, body=b"", **headers):
    """A fault that gives this reply. Write Retry-After as Retry_After."""
    return lambda handler: handler.reply(status, body, **headers)


def hanging(handler):
    """A fault that says nothing until the service is released, and then answers as usual."""
    handler.server.service.released.wait(30)
    return False


def trickling(opening):
    """A fault that sends `opening` and then a byte at a time."""

    def fault(handler):
        handler.wfile.write(opening)
        for _ in range(1000):
            if handler.server.service.released.wait(0.03):
                break
            handler.wfile.write(b"a")

    return fault


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        service = self.server.service
        self.query = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        service.requests.append(self.path)
        with suppress(ConnectionError):
            if not service.fault or service.fault(self) is False:
                self._answer(service)

    do_GET = do_POST = serve  # noqa: N815

    def _answer(self, service):
        sets = {f"/v2/en/sets/{each['id']}": each for each in service.sets}
        if self.path.endswith(".webp"):
            self.reply(200, PICTURE)
        elif self.path in sets:
            self.reply(200, sets[self.path])
        elif self.path != "/v2/graphql":
            self.reply(404, {"status": 404})
        else:
            self._answer_query(service, json.loads(self.query)["query"])

    def _answer_query(self, service, query):
        cards, sets = service.cards, service.sets
        if locale := re.search(r'@locale\(lang: "(\w+)"\)', query):
            names = service.names.get(locale[1], {})
            cards = [_translated(x, locale[1], *names[x["id"]]) for x in cards if x["id"] in names]
            sets = [{"id": x, "name": name} for x, name in SET_NAMES.get(locale[1], {}).items()]
        if asked := re.search(r'category: "(\w+).*page: (\d+), itemsPerPage: (\d+)', query):
            category, page, size = asked[1], int(asked[2]), int(asked[3])
            cards = [c for c in cards if (c or CARDS[0])["category"] == category]
            data = {"cards": cards[(page - 1) * size : page * size]}
            self.reply(200, {"data": data, "errors": [{"message": "An attack has no name."}]})
        else:
            self.reply(200, {"data": {"sets": sets}})

    def reply(self, status, body, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
