from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

class SessionOptions:
    intra_op_num_threads: int
    enable_cpu_mem_arena: bool
    def add_session_config_entry(self, key: str, value: str) -> None: ...

class ModelMetadata:
    custom_metadata_map: dict[str, str]

class InferenceSession:
    def __init__(self, path: str, options: SessionOptions, providers: Sequence[str]) -> None: ...
    def get_modelmeta(self) -> ModelMetadata: ...
    def run(self, outputs: None, inputs: Mapping[str, object]) -> list[NDArray[np.float32]]: ...

def disable_telemetry_events() -> None: ...
def set_default_logger_severity(severity: int) -> None: ...
