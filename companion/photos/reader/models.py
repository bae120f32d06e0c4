"""The three models in RapidOCR's wheel: one finds print, one turns it upright, one reads it.

They are run directly. RapidOCR's own pipeline reads every line, pads each to 320 pixels, and
fetches a model that it misses.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import TYPE_CHECKING

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

STRIP_HEIGHT = 48
_TURNING_WIDTH = 192
_MOST_THREADS = 4
_FATAL_ONLY = 4


class Models:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        # Loading changes how a thread rounds floats for good, so the models have their own.
        self._thread = ThreadPoolExecutor(1)
        self._finder, self._turner, self._reader = self._thread.map(_load, ("det", "cls", "rec"))
        letters = self._reader.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._alphabet = ["", *letters, " "]

    def find(self, picture: MatLike) -> NDArray[np.float32]:
        """How likely each pixel is to lie in the core of a line. Sides are multiples of 32."""
        return np.squeeze(self._run(self._finder, picture))

    def is_upside_down(self, strip: MatLike) -> bool:
        width = min(strip.shape[1], _TURNING_WIDTH)
        padded = np.full((STRIP_HEIGHT, _TURNING_WIDTH, 3), 128, np.uint8)
        padded[:, :width] = strip[:, :width]
        return bool(self._run(self._turner, padded).argmax())

    def read(self, strip: MatLike) -> list[tuple[str, float]]:
        """The letters of one upright line, each with the confidence in it."""
        chances = self._run(self._reader, strip)[0]
        likeliest = chances.argmax(axis=1)
        # A letter spans several steps, and a blank parts the two halves of a double letter.
        steps = np.flatnonzero((np.diff(likeliest, prepend=0) != 0) & (likeliest != 0))
        return [(self._alphabet[likeliest[step]], float(chances[step].max())) for step in steps]

    def _run(self, model: "InferenceSession", picture: MatLike) -> NDArray[np.float32]:
        batch = cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
        return self._thread.submit(model.run, None, {"x": batch}).result()[0]


def _load(task: str) -> "InferenceSession":
    # ONNX Runtime reports to Microsoft, and keeps an id on disk, unless told before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS)
    options.enable_cpu_mem_arena = False  # it would keep the largest photo's memory for good
    # Three models take turns, and the idle threads of one must not hold up the next.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The finder meets floats so near zero that Intel's processors take three times as long.
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    folder = files("rapidocr") / "models"
    model = max(str(each) for each in folder.iterdir() if f"_{task}_" in each.name)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
