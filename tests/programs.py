"""Programs that some tests need beside Python."""

import os

import pytest


def require(found, reason):
    """Skip for want of a program, except in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found
