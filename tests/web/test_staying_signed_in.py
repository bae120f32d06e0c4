import shutil
import time
from contextlib import ExitStack, closing

import pytest
from flask.sessions import SecureCookieSessionInterface

from companion.network import Reach
from companion.server.laptop import Laptop
from companion.web.app import create_app
from tests.visitor import Visitor, text_of

DAY = 24 * 60 * 60


@pytest.fixture
def second_companion(parent):
    """Opens another companion on the same computer, in the parent's browser."""
    with ExitStack() as stack:

        def visit(folder):
            laptop = stack.enter_context(closing(Laptop.open(folder, Reach("127.0.0.1", 2021))))
            visitor = stack.enter_context(Visitor.of_app(create_app(laptop)))
            visitor.cookies.jar = parent.cookies.jar
            return visitor.sign_in(laptop.keys.household)

        yield visit


@pytest.mark.parametrize(("ahead", "status"), [(60, 200), (30 * DAY, 200), (-401 * DAY, 403)])
def test_a_clock_that_steps_back_signs_nobody_out(stranger, services, ahead, status):
    then = time.time() + ahead
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(then))
        stranger.sign_in(services.keys.household)
    assert stranger.get("/").status_code == status


def test_two_companions_on_one_computer_keep_their_own_cookies(parent, second_companion, tmp_path):
    other = second_companion(tmp_path / "other")
    for visitor in (parent, other, parent, other):
        visitor.play(visitor.start(), "throw")
        assert visitor.get("/").status_code == 200


def test_so_does_a_copy_of_the_folder_with_a_new_key(parent, services, second_companion, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(services.database.folder / "cookie.key", copy)
    other = second_companion(copy)
    assert [each.get("/").status_code for each in (parent, other, parent)] == [200] * 3


def test_a_phone_signed_in_by_an_earlier_version_stays_in(
    app, parent, services, second_companion, tmp_path
):
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    domain = next(iter(parent.cookies.jar)).domain
    parent.cookies.clear()
    parent.cookies.set(
        "companion", signer.dumps({"household": services.keys.sign_in_token}), domain
    )
    second_companion(tmp_path / "other")
    assert parent.get("/").status_code == 200


def test_a_device_with_the_old_key_is_told_where_the_new_code_is(parent, stranger, services):
    services.keys.renew()
    assert "The key was renewed" in text_of(parent.get("/"))
    assert "renewed" not in text_of(stranger.get("/"))
