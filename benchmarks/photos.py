"""Reading photos: its time beside RapidOCR's, its accuracy, its memory, and a game meanwhile."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import harness
from benchmarks.client import Connection, Player
from benchmarks.harness import Figure, ms, percentile
from benchmarks.latency import timed
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.languages import OTHERS, english_id
from companion.server import photo_extra
from tests.catalogue import full_data
from tests.d20_records import record

PHOTOS = full_data.SHARED_CARDS.parent / "photos"
TAPS, MOST_TAPS, SECONDS_BETWEEN_TAPS = 100, 1000, 0.05
# Only the command's own parent can tell its true peak, which sampling would miss.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def speed_and_accuracy(catalogue: Catalogue, truth: dict[str, dict]) -> Iterator[Figure]:
    began = time.perf_counter()
    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels
    from companion.server.photo_pixels import LaptopPicture

    engine = Engine(catalogue, LaptopModels())
    yield Figure("Loading the models and the catalogue", f"{time.perf_counter() - began:.1f} s")
    from rapidocr import RapidOCR  # after the engine, which turns ONNX Runtime's telemetry off

    plain = RapidOCR(params={"Global.log_level": "critical"})
    ours, theirs, found = {}, {}, {}
    for name in truth:
        began = time.perf_counter()
        found[name] = asyncio.run(engine.cards_in(LaptopPicture.open((PHOTOS / name).read_bytes())))
        ours[name] = (between := time.perf_counter()) - began
        plain(PHOTOS / name)
        theirs[name] = time.perf_counter() - between
        time.sleep(0.2)  # its threads spin for a moment after their work
    for what, kind in (("single cards", "single"), ("spreads", "spread"), ("photos", None)):
        names = [name for name, photo in truth.items() if kind in (None, photo["kind"])]
        mine, other = (sum(times[name] for name in names) for times in (ours, theirs))
        yield Figure(
            f"Reading {len(names)} {what}, and RapidOCR with its defaults",
            f"{mine:.1f} s and {other:.1f} s: {mine / other:.2f}×",
            "at most 0.5×",
            mine <= other / 2,
        )
    yield from accuracies(catalogue, truth, found)


def with_languages(
    english: Catalogue, every: Catalogue, truth: dict[str, dict]
) -> Iterator[Figure]:
    """The English photos again, by two readers in turn, of which one knows every language."""
    from companion.photos.reader.engine import Engine
    from companion.server.photo_models import LaptopModels
    from companion.server.photo_pixels import LaptopPicture

    models = LaptopModels()
    engines, seconds, found = [Engine(english, models), Engine(every, models)], [0.0, 0.0], {}
    photos = {name: photo for name, photo in truth.items() if photo["kind"] != "foreign"}
    for name in photos:
        for which, engine in enumerate(engines):
            began = time.perf_counter()
            picture = LaptopPicture.open((PHOTOS / name).read_bytes())
            found[name] = asyncio.run(engine.cards_in(picture))
            seconds[which] += time.perf_counter() - began
    alone, among = seconds
    yield Figure(
        f"The {len(photos)} English photos with six languages, and with English alone",
        f"{among:.1f} s and {alone:.1f} s: {among / alone:.2f}×",
        "at most 1.2×",
        among <= 1.2 * alone,
    )
    scored = [(photo["cards"], found[name]) for name, photo in photos.items()]
    yield accuracy("them, with six languages", every, scored)


def accuracies(catalogue: Catalogue, truth: dict[str, dict], found: dict) -> Iterator[Figure]:
    for what, is_synthetic in (("real photos", False), ("composed spreads", True)):
        scored = [
            (photo["cards"], found[name])
            for name, photo in truth.items()
            if photo["synthetic"] == is_synthetic and photo["kind"] != "foreign"
        ]
        yield accuracy(what, catalogue, scored)


def accuracy(what: str, catalogue: Catalogue, scored: list[tuple[list[str], tuple]]) -> Figure:
    from companion.photos.reader.lexicon import CardText

    def plays(ids: list[str]) -> Counter:
        return Counter(CardText.of(catalogue.get(english_id(each))).play for each in ids)

    total = right = sure = wrong = 0
    for ids, detected_cards in scored:
        pokemon = [
            each for each in detected_cards if each.category == "Pokemon" and each.candidates
        ]
        wanted, certain = plays(ids), plays([x.candidates[0] for x in pokemon if x.sure])
        total += len(ids)
        right += (wanted & plays([each.candidates[0] for each in pokemon])).total()
        sure += (wanted & certain).total()
        wrong += (certain - wanted).total()
    return Figure(
        f"The {total} Pokémon in {what}",
        f"{right} right, {sure} of them sure; {wrong} sure but wrong",
        "90% right, 75% sure, at most 1 wrong",
        right >= 0.9 * total and sure >= 0.75 * total and wrong <= 1,
    )


def taps_meanwhile(folder: Path, spread: Path) -> Figure:
    async def measure() -> tuple[list[float], list[float]]:
        game = parent.load(record(sizes=(60, 60)))
        player = Player(await Connection.open(server.port), parent, game)

        async def tap() -> float:
            await asyncio.sleep(SECONDS_BETWEEN_TAPS)
            return await timed(player.tap())

        before, during = [await tap() for _ in range(TAPS)], []
        parent.submit("/photos/a/upload", files={"photo": spread.read_bytes()})
        while len(during) < MOST_TAPS and parent.get("/photos/a/progress").json()["running"]:
            during.append(await tap())
        assert "Pokémon found" in parent.get("/photos/a").text
        assert player.version == len(before) + len(during)
        return before, during

    with harness.companion(folder) as (server, parent):
        before, during = asyncio.run(measure())
    slow = percentile(during, 0.95)
    return Figure(
        f"A tap while a spread is read, p95 of {len(during)}, against one before",
        f"{ms(slow)} against {ms(percentile(before, 0.95))}",
        "at most 50 ms",
        slow <= 0.05,
    )


def large_photos(folder: Path, source: Path) -> list[Path]:
    """One spread in each format, enlarged to the most pixels that are allowed."""
    from companion.server.photo_files import MOST_PIXELS, open_photo

    height = int((MOST_PIXELS * 3 / 4) ** 0.5)
    picture = open_photo(source.read_bytes()).resize((height * 4 // 3, height))
    picture.resize((16_320, 12_240)).save(folder / "large.jpg")
    picture.save(folder / "large.webp", method=0)
    picture.save(folder / "large.heic", quality=50, enc_params={"preset": "ultrafast"})
    # With all its shades, it would be over the limit of bytes.
    picture.point(lambda level: level & 0xF0).save(folder / "large.png")
    return sorted(folder.glob("large.*"))


def memory(what: str, folder: Path, paths: list[Path]) -> Figure:
    command = [sys.executable, "-m", "companion", "cards", "read", "--data-dir", folder, *paths]
    printed = subprocess.check_output([sys.executable, "-c", _PEAK, *command])
    peak = int(printed) * (1 if sys.platform == "darwin" else 1024)
    return Figure(f"Peak memory, {what}", f"{peak / 1e6:.0f} MB", "under 1 GB", peak < 1e9)


def why_not() -> Figure | None:
    if photo_extra.why_off():
        return Figure("Photos", "not measured: the photos extra is not installed")
    if not (PHOTOS.exists() and full_data.STANDIN.exists()):
        return Figure("Photos", "not measured: the photos and cards are not beside the project")
    return None


def reading(folder: Path) -> Iterator[Figure]:
    if lacking := why_not():
        yield lacking
        return
    data_dir = folder / "data"
    with full_data.standin() as source:
        download(data_dir, source)
        download(folder / "languages", source, add=OTHERS)
    truth = json.loads((PHOTOS / "truth.json").read_text())
    spread = PHOTOS / max(truth, key=lambda name: len(truth[name]["cards"]))
    yield from speed_and_accuracy(Catalogue(data_dir), truth)
    yield from with_languages(Catalogue(data_dir), Catalogue(folder / "languages"), truth)
    yield taps_meanwhile(folder, spread)
    if os.name != "posix":
        return
    paths = [PHOTOS / name for name in truth]
    yield memory(f"those {len(paths)} photos in one process", data_dir, paths)
    what = "200 megapixels as JPEG, and 65 as HEIC, PNG and WebP, twice over"
    yield memory(what, data_dir, large_photos(folder, spread) * 2)
