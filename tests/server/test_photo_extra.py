"""What installs on which computer, going by uv.lock, and what the camera then says."""

import sys
import tomllib
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from companion.server import photo_extra

ROOT = Path(__file__).parents[2]
PYTHONS = range(11, 16)
READER = {"onnxruntime", "opencv-python-headless", "rapidocr"}


class Computer(NamedTuple):
    system: str
    machine: str
    release: str
    platforms: tuple[str, ...]
    has_reader: bool = False


def mac(version, darwin, machine, has_reader=False):
    platforms = tuple(tags.mac_platforms((version, 0), machine))
    return Computer("darwin", machine, f"{darwin}.1.0", platforms, has_reader)


def linux(machine):
    kinds = ("manylinux1", "manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(5, 29)))
    platforms = tuple(f"{kind}_{machine}" for kind in kinds)
    return Computer("linux", machine, "6.8.0-51-generic", platforms, has_reader=True)


COMPUTERS = {
    "Intel, macOS 11": mac(11, 20, "x86_64"),
    "Intel, macOS 15": mac(15, 24, "x86_64"),
    **{f"macOS {version}": mac(version, version + 9, "arm64") for version in range(11, 15)},
    "macOS 15": mac(15, 24, "arm64", has_reader=True),
    "macOS 26": mac(26, 25, "arm64", has_reader=True),
    "Linux": linux("x86_64"),
    "Linux on ARM": linux("aarch64"),
    "Windows": Computer("win32", "AMD64", "11", ("win_amd64",), has_reader=True),
    "Windows on ARM": Computer("win32", "ARM64", "11", ("win_arm64",)),
}
on_every_computer = pytest.mark.parametrize("computer", COMPUTERS.values(), ids=COMPUTERS)


@cache
def locked():
    return tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]


def environment(computer, minor):
    return {
        "sys_platform": computer.system,
        "os_name": "nt" if computer.system == "win32" else "posix",
        "platform_system": {"win32": "Windows"}.get(computer.system, computer.system.title()),
        "platform_machine": computer.machine,
        "platform_release": computer.release,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }


def installed(computer, minor):
    """The packages of `uv run companion`, which holds those of every other command, by name."""
    found, extras_seen = {}, set()
    app = next(each for each in locked() if each["name"] == "d20-companion")
    waiting = list(app["dev-dependencies"]["dev"])
    while waiting:
        wanted = waiting.pop()
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(
            environment(computer, minor)
        ):
            continue
        name = wanted["name"]
        versions = {each["version"]: each for each in locked() if each["name"] == name}
        package = versions[wanted.get("version", min(versions))]
        if name not in found:
            waiting += package.get("dependencies", [])
        for extra in wanted.get("extra", []):
            if (name, extra) not in extras_seen:
                waiting += package["optional-dependencies"][extra]
            extras_seen.add((name, extra))
        found[name] = package
    del found["d20-companion"]
    return found


@cache
def tags_of(url):
    return parse_wheel_filename(url.rpartition("/")[2])[3]


def lacking_a_wheel(packages, computer, minor):
    python, name = (3, minor), f"cp3{minor}"
    fitting = {
        *tags.cpython_tags(python, [name], computer.platforms),
        *tags.compatible_tags(python, name, computer.platforms),
    }
    return {
        package["name"]
        for package in packages
        if not any(fitting & tags_of(wheel["url"]) for wheel in package.get("wheels", []))
    }


@pytest.fixture
def pretend(monkeypatch, tmp_path):
    """Makes this look like another computer, with a checkout that pip installed with no extra."""

    def become(computer=COMPUTERS["Linux"], minor=13, *, has=("pip",), libc="glibc", python=None):
        executable = python or str(tmp_path / ".venv/bin/python")
        system = SimpleNamespace(
            platform=computer.system, version_info=(3, minor, 0), executable=executable
        )
        machine = SimpleNamespace(
            machine=lambda: computer.machine,
            release=lambda: computer.release,
            libc_ver=lambda: (libc, ""),
        )
        monkeypatch.setattr(photo_extra, "sys", system)
        monkeypatch.setattr(photo_extra, "platform", machine)
        monkeypatch.setattr(photo_extra, "find_spec", lambda name: name in has or None)
        return photo_extra.why_off()

    (tmp_path / "pyproject.toml").touch()
    monkeypatch.setattr(photo_extra, "_CHECKOUT", tmp_path)
    monkeypatch.delenv("UV", raising=False)
    return become


@on_every_computer
def test_everything_installs_from_wheels_and_the_reader_only_where_it_has_them(computer):
    for minor in PYTHONS:
        packages = installed(computer, minor)
        # Only the tests and a linter need PyYAML there, and it builds with no compiler.
        pure = {"pyyaml"} if (computer.machine, minor) == ("ARM64", 11) else set()
        assert lacking_a_wheel(packages.values(), computer, minor) == pure, minor
        has_reader = computer.has_reader and minor < 15
        assert READER & packages.keys() == (READER if has_reader else set()), minor


@on_every_computer
def test_the_camera_suggests_an_install_just_where_pip_would_bring_the_reader(computer, pretend):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [Requirement(each) for each in project["optional-dependencies"]["photos"]]
    markers = [each.marker for each in wanted if each.name in READER]
    for minor in PYTHONS:
        has_reader = computer.has_reader and minor < 15
        assert [each.evaluate(environment(computer, minor)) for each in markers] == [has_reader] * 3
        why = pretend(computer, minor)
        assert ("[photos]" in why, "pocket app" in why) == (has_reader, not has_reader), minor


def test_each_kind_of_computer_is_told_its_own_reason(pretend):
    assert "macOS 15 or newer" in pretend(COMPUTERS["macOS 14"])
    assert "Apple silicon" in pretend(COMPUTERS["Intel, macOS 15"], 15)
    assert "this kind of computer" in pretend(COMPUTERS["Windows on ARM"])
    assert "this kind of Linux" in pretend(libc="")
    assert "no build for Python 3.15" in pretend(minor=15)


def test_a_reader_that_is_there_is_on_whatever_the_computer(pretend):
    modules = ("numpy", "onnxruntime", "PIL", "pillow_heif", "rapidocr")
    assert pretend(COMPUTERS["Intel, macOS 15"], has=(*modules, "cv2")) == ""
    assert pretend(has=modules) != ""


@pytest.mark.skipif(sys.platform == "win32", reason="the paths are a POSIX system's")
def test_the_command_fits_how_the_app_was_installed(pretend, monkeypatch, tmp_path):
    assert pretend().endswith('run: .venv/bin/python -m pip install -e ".[photos]"')
    assert pretend(has=()).endswith("with: uv run companion")
    monkeypatch.setenv("UV", "uv")
    assert pretend().endswith("with: uv run companion")
    (tmp_path / "pyproject.toml").unlink()
    python = "/opt/our app/bin/python"
    assert pretend(python=python).endswith(f"""'{python}' -m pip install ".[photos]\"""")
    assert f"uv pip install --python '{python}'" in pretend(python=python, has=())
