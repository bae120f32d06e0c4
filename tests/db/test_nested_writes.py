from contextlib import closing, nullcontext, suppress

import pytest

from companion.db import preferences
from companion.db.database import Database


@pytest.mark.parametrize("is_a_request", [False, True])
def test_a_write_inside_another_is_saved_or_undone_with_it(tmp_path, is_a_request):
    with closing(Database(tmp_path)) as database:
        for name, fails in (("undone", True), ("saved", False)):
            request = database.one_transaction() if is_a_request else nullcontext()
            with request, suppress(ValueError), database.writing():
                with database.writing() as db:
                    preferences.remember(db, name, 1)
                if fails:
                    raise ValueError
        with database.reading() as db:
            assert [preferences.recall(db, name, 0) for name in ("undone", "saved")] == [0, 1]
