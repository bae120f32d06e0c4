import shutil
import time
from contextlib import ExitStack, closing

import pytest

from companion.server.laptop import Laptop
from companion.server.network import Reach
from tests.visitor import Visitor, text_of

DAY = 24 * 60 * 60


@pytest.fixture
def second_companion(parent):
    """Opens another companion on the same computer, in the parent's browser."""
    with ExitStack() as stack:

        def visit(folder):
            laptop = stack.enter_context(closing(Laptop.open(folder, Reach("127.0.0.1", 2021))))
            visitor = stack.enter_context(Visitor.of_app(laptop.create_app()))
            visitor.cookies.jar = parent.cookies.jar
            return visitor.sign_in(laptop.keys.household)

        yield visit


@pytest.mark.parametrize(("ahead", "status"), [(60, 200), (30 * DAY, 200), (-401 * DAY, 403)])
def test_a_clock_that_steps_back_signs_nobody_out(stranger, laptop, ahead, status):
    then = time.time() + ahead
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(then))
        stranger.sign_in(laptop.keys.household)
    assert stranger.get("/").status_code == status


def test_two_companions_on_one_computer_keep_their_own_cookies(parent, second_companion, tmp_path):
    other = second_companion(tmp_path / "other")
    for visitor in (parent, other, parent, other):
        visitor.play(visitor.start(), "throw")
        assert visitor.get("/").status_code == 200


def test_so_does_a_copy_of_the_folder_with_a_new_key(parent, laptop, second_companion, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(laptop.database.folder / "cookie.key", copy)
    other = second_companion(copy)
    assert [each.get("/").status_code for each in (parent, other, parent)] == [200] * 3


def test_a_moved_data_folder_signs_nobody_out(parent, laptop, tmp_path):
    moved = tmp_path / "moved"
    shutil.copytree(laptop.database.folder, moved, ignore=shutil.ignore_patterns("*.db*"))
    with (
        closing(Laptop.open(moved, Reach("127.0.0.1", 2020))) as reopened,
        Visitor.of_app(reopened.create_app()) as visitor,
    ):
        visitor.cookies.jar = parent.cookies.jar
        assert visitor.get("/").status_code == 200


def test_a_device_with_the_old_key_is_told_where_the_new_code_is(parent, stranger, laptop):
    laptop.keys.renew()
    assert "The key was renewed" in text_of(parent.get("/"))
    assert "renewed" not in text_of(stranger.get("/"))
