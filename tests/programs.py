"""Programs that some tests need beside Python."""

import os
import shutil
import subprocess

import pytest

from companion.server import photo_extra


def require(found, reason):
    """Skip for want of a program, except in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


def require_photos():
    require(not photo_extra.why_off(), "needs the photos extra")


def make_certificate(folder):
    require(shutil.which("openssl"), "needs openssl")
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    names = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = ["openssl", *options.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
