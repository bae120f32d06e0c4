"""python -m scripts.pin_pocket: pins the pocket app's wheels to the versions in uv.lock.

Pyodide's own pin is changed by hand, along with WASM_TAG. So are those of ONNX Runtime, libheif
and NumPy, whose builds for a browser uv.lock does not hold.
"""

import json
import tomllib
from pathlib import Path

from companion.pocket.builder.downloads import PINS

WASM_TAG = "cp314-cp314-pyemscripten_2026_0_wasm32"
PURE = "py3-none-any"
WHEELS = {
    "blinker": PURE,
    "cachetools": PURE,
    "click": PURE,
    "flask": PURE,
    "flask-wtf": PURE,
    "itsdangerous": PURE,
    "jinja2": PURE,
    "markupsafe": "cp314-cp314-win_amd64",  # it has no pure wheel, but runs without its C
    "msgspec": WASM_TAG,
    "qrcode": PURE,
    "werkzeug": PURE,
    "wtforms": PURE,
}
FOR_CARDS = {
    "et-xmlfile": PURE,
    "ftfy": PURE,
    "openpyxl": "py2.py3-none-any",
    "rapidfuzz": WHEELS["markupsafe"],  # likewise
    "wcwidth": PURE,
}


def locked_wheels(tags: dict[str, str]) -> list[dict[str, str]]:
    lock = tomllib.loads((Path(__file__).parent.parent / "uv.lock").read_text("utf-8"))
    return [
        {"url": wheel["url"], "hash": wheel["hash"]}
        for package in lock["package"]
        if package["name"] in tags
        for wheel in package["wheels"]
        if wheel["url"].endswith(f"-{tags[package['name']]}.whl")
    ]


def repinned() -> str:
    pins = json.loads(PINS.read_text()) | {"wheels": locked_wheels(WHEELS)}
    (models,) = locked_wheels({"rapidocr": PURE})
    pins["extras"] |= {"models": models, "wheels": locked_wheels(FOR_CARDS)}
    return json.dumps(pins, indent=2) + "\n"


if __name__ == "__main__":
    PINS.write_text(repinned())
