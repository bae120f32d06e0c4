"""Whether this computer can read photos, and what to tell a parent where it cannot."""

import os
import platform
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from companion.language import Words, phrase

# The markers of the `photos` extra in pyproject.toml say the same, and a test compares the two.
_MACHINES = {"linux": ("x86_64", "aarch64"), "win32": ("AMD64",), "darwin": ("arm64",)}
_OLDEST_DARWIN = 24  # macOS 15
_NEWEST_PYTHON = (3, 14)

_MODULES = ("cv2", "numpy", "onnxruntime", "PIL", "pillow_heif", "rapidocr")
_CHECKOUT = Path(__file__).parents[2]

_RUN_IN_CHECKOUT = phrase(
    "Reading photos is an extra of about 400 MB. On the computer, in the app’s folder, "
    "run: {command}"
)
_RUN_IN_SOURCE = phrase(
    "Reading photos is an extra of about 400 MB. On the computer, in the folder that the app was "
    "installed from, run: {command}"
)
_START_WITH_UV = phrase(
    "Reading photos is an extra of about 400 MB. Stop the app on the computer, and start it again "
    "in its folder with: uv run companion"
)
_NO_BUILD_FOR_MACHINE = phrase("The photo reader has no build for this kind of computer.")
_NO_BUILD_FOR_MAC = phrase("The photo reader needs a Mac with Apple silicon and macOS 15 or newer.")
_NO_BUILD_FOR_MUSL = phrase("The photo reader has no build for this kind of Linux.")
_NO_BUILD_FOR_PYTHON = phrase(
    "The photo reader has no build for Python {running} yet. "
    "To read photos here, install the app with Python {newest}."
)
_USE_THE_POCKET_APP = phrase(
    "The pocket app reads photos on a phone, and a backup brings its decks to this computer."
)


def why_off() -> str:
    """Say why the camera is off on this computer. It is empty when the reader can run."""
    if all(map(find_spec, _MODULES)):
        return ""
    if no_build := _why_no_build():
        return f"{no_build} {_USE_THE_POCKET_APP}"
    return _how_to_install()


def _why_no_build() -> Words:
    has_build = platform.machine() in _MACHINES.get(sys.platform, ())
    if sys.platform == "darwin":
        darwin = int(platform.release().partition(".")[0])
        if not has_build or darwin < _OLDEST_DARWIN:
            return _NO_BUILD_FOR_MAC
    if not has_build:
        return _NO_BUILD_FOR_MACHINE
    if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
        return _NO_BUILD_FOR_MUSL
    if (running := sys.version_info[:2]) > _NEWEST_PYTHON:
        return _NO_BUILD_FOR_PYTHON.format(
            running="{}.{}".format(*running), newest="{}.{}".format(*_NEWEST_PYTHON)
        )
    return ""


def _how_to_install() -> str:
    """Give the command that fits the way in which this copy was installed."""
    is_checkout = (_CHECKOUT / "pyproject.toml").is_file()
    has_pip = find_spec("pip") is not None  # uv's environments have none
    if is_checkout and ("UV" in os.environ or not has_pip):
        return str(_START_WITH_UV)
    python = Path(sys.executable)
    if is_checkout and python.is_relative_to(_CHECKOUT):
        python = python.relative_to(_CHECKOUT)
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    quoted = quote([str(python)])
    install = f"{quoted} -m pip install" if has_pip else f"uv pip install --python {quoted}"
    if is_checkout:
        return _RUN_IN_CHECKOUT.format(command=f'{install} -e ".[photos]"')
    return _RUN_IN_SOURCE.format(command=f'{install} ".[photos]"')
