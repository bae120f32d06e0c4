import shutil
from pathlib import Path

import pytest

from companion.backups import command_line
from companion.db.files import FILE_NAME


def starting_from(version):
    """A fixture that puts an old database in the data folder, in each way that it can come."""
    path = Path(__file__).parent.parent / "fixtures" / version / FILE_NAME

    @pytest.fixture(autouse=True, params=["found in place", "restored"])
    def old_database(request, tmp_path):
        (folder := tmp_path / "data").mkdir()
        if request.param == "restored":
            command_line.restore_from(folder, path)
        else:
            shutil.copy(path, folder)

    return old_database
