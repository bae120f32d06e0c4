"""The Pages workflow's own steps, run in bash against a card service and a site on loopback."""

import gzip
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from companion.catalogue.catalogue import Catalogue
from tests.pocket.sites import FileHost
from tests.programs import require

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
BUILD = yaml.safe_load((ROOT / ".github/workflows/pocket.yml").read_text("utf-8"))["jobs"]["build"]
COPY = BUILD["env"]["COPY"]
# The real command, but for the build itself, which only notes the cards that it was given.
COMPANION = f"""#!/bin/sh
[ "$1" = pocket ] || exec "{sys.executable}" -m companion "$@"
mkdir "$2" && cp -R "$COMPANION_DATA_DIR" "$2/given"
"""


@pytest.fixture
def published(tmp_path):
    (folder := tmp_path / "published").mkdir()
    with closing(FileHost(folder)) as host:
        yield host


@pytest.fixture
def publish(tmp_path_factory, published, service):
    """Runs the job on a fresh machine. Gives whether the site got cards, and what was printed."""
    require(all(map(shutil.which, ("bash", "curl", "timeout"))), "needs bash, curl and timeout")

    def run(**changes):
        runner = tmp_path_factory.mktemp("runner")
        (runner / "companion").write_text(COMPANION)
        (runner / "companion").chmod(0o755)
        environment = os.environ | BUILD["env"] | changes
        environment |= {
            "PATH": f"{runner}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "RUNNER_TEMP": str(runner),
            "SITE": published.url.rstrip("/"),
            "COMPANION_CARD_SOURCE": service.source,
            "no_proxy": "127.0.0.1",
        }
        scripts = [step["run"] for step in BUILD["steps"] if "run" in step]
        script = "\n".join(each for each in scripts if not each.startswith("pip "))
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=runner,
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        published.folder = runner / "site"
        return Catalogue(runner / "site/given").exists(), done.stdout

    return run


def test_the_last_cards_are_published_again_while_the_service_hangs(publish, published, service):
    has_cards, printed = publish()
    assert (has_cards, "::warning::" in printed) == (True, False)
    assert len(Catalogue(published.folder / "given").languages()) == 5
    first = (published.folder / COPY).read_bytes()
    service.fault = lambda handler: service.released.wait(60)
    has_cards, printed = publish(CARD_SERVICE_LIMIT="1s")
    assert (has_cards, "::warning::" in printed) == (True, True)
    assert (published.folder / COPY).read_bytes() == first


def test_with_no_service_and_no_usable_copy_it_publishes_without_cards(publish, published, service):
    (published.folder / COPY).write_bytes(gzip.compress(b"not a catalogue"))
    service.fault = lambda handler: handler.send_error(403) or True
    has_cards, printed = publish()
    assert (has_cards, "::warning::" in printed) == (False, True)
    assert not (published.folder / COPY).exists()
