"""An empty database, made once. Most tests are shorter than its migrations."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.db.database import Database
from companion.db.files import FILE_NAME


def put_in(folder):
    """A folder that has a database keeps it."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not (path := folder / FILE_NAME).exists():
        path.write_bytes(_content())


@cache
def _content():
    with TemporaryDirectory() as folder:
        Database(Path(folder)).close()
        return Path(folder, FILE_NAME).read_bytes()
