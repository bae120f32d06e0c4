"""The real cards, which are kept beside the project rather than in it."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

SHARED_CARDS = Path(__file__).resolve().parents[3] / "shared" / "cards"
STANDIN = SHARED_CARDS / "standin.py"


@contextmanager
def standin():
    """Serve the full data on loopback, and give its address."""
    with subprocess.Popen([sys.executable, STANDIN], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def every_printing(catalogue):
    with catalogue.reading() as (database, _):
        listings = [x for name, kind, _ in database.names() for x in database.named(name, kind)]
        return database.printings(listings)
