"""Keeps compiled templates between runs, since compiling them slows every start."""

from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache


class TemplateCache(FileSystemBytecodeCache):
    """Entries are checked against their source. A full disk or a damaged one only costs time."""

    def __init__(self, data_dir: Path) -> None:
        super().__init__(str(data_dir / "compiled"))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)
