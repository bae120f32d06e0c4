"""The app as a family gets it: installed, and run far from the checkout."""

import re
import shutil
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

import pytest

from tests.programs import require
from tests.serving import Server
from tests.visitor import Visitor, text_of

pytestmark = [pytest.mark.slow, pytest.mark.release]

ROOT = Path(__file__).parent.parent
SHIPPED = ("companion", "templates", "static", "pyproject.toml", "README.md", "LICENSE")


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "source").mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    call(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent, cwd=source)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    require(shutil.which("git"), "needs git")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        call("git", *author, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_it_installs_and_plays_outside_the_checkout(tmp_path, source, package):
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    call(scripts / "python", "-m", "pip", "install", package(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    with (
        Server(tmp_path, command=[scripts / "companion"], cwd=tmp_path) as server,
        closing(Visitor.of_server(server)) as parent,
    ):
        game = parent.start()
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', parent.get(game).text)
        assert {parent.get(path).status_code for path in assets} == {200}
        assert "Red wins" in text_of(parent.play(game, 20, {"do": "finish"}))
