"""Running the reader's models on a laptop, with ONNX Runtime."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import TYPE_CHECKING, get_args

from companion.photos.reader.ocr import Task, Tensor

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_MOST_THREADS = 4
_FATAL_ONLY = 4


class LaptopModels:
    """The three models that RapidOCR installs."""

    def __init__(self) -> None:
        # Loading changes how a thread rounds floats for good, so the models have their own.
        self._thread = ThreadPoolExecutor(1)
        tasks = get_args(Task)
        self._models = dict(zip(tasks, self._thread.map(_load, tasks), strict=True))
        self.letters = self._models["rec"].get_modelmeta().custom_metadata_map["character"]

    async def run(self, task: Task, batch: Tensor) -> Tensor:
        """Return a model's output."""
        return self._thread.submit(self._models[task].run, None, {"x": batch}).result()[0]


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
