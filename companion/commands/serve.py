"""`companion` with no further command: serve, and say where."""

import signal
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import click

from companion import qr
from companion.network import Reach, household_link, is_this_computer
from companion.server import instance, listener, run
from companion.server.laptop import Laptop
from companion.store.claim import AlreadyRunning, claim
from companion.store.keys import Keys


def serve(
    folder: Path,
    *,
    host: str,
    port: int | None,
    public_url: str | None,
    trust_proxy: str | None,
    no_browser: bool,
) -> None:
    # systemd stops it with SIGTERM, and a script's background job starts with SIGINT ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), claim(folder), listener.listen(host, port) as socket:
            reach = Reach(host, socket.getsockname()[1], public_url)
            with closing(Laptop.open(folder, reach)) as laptop:
                instance.note_reach(folder, reach)
                print_link(reach, laptop.keys)
                click.echo(f"Games are kept in {folder}\nPress Ctrl-C to stop.")
                if not no_browser:
                    _open_browser(household_link(reach.local_origin(), laptop.keys.household))
                run.run(laptop, socket, trust_proxy, lambda: _print_move(reach, laptop.keys))
    except AlreadyRunning:
        first = instance.last_reach(folder)
        where = f" at {first.origin()}" if first else ""
        raise click.ClickException(
            f"A companion is already running on this data folder{where}"
            " (`companion link` shows its QR code)."
        ) from None
    except listener.CannotListen as error:
        raise click.ClickException(str(error)) from None


def print_link(reach: Reach, keys: Keys) -> None:
    link = household_link(reach.origin(), keys.household)
    click.echo(f"\nScan this with a phone on the same Wi-Fi, or open\n{link}\n")
    with suppress(UnicodeEncodeError):  # an old console cannot draw it, but the home page can
        click.echo(qr.terminal(link))
    click.echo(f"No camera? Open the address without its key, and type {keys.short_code}")
    if not reach.public_url and is_this_computer(reach.addresses()[0].host):
        click.echo("Only this computer can open that address. Phones need it to be on a network.")


def _print_move(reach: Reach, keys: Keys) -> None:
    click.echo("\nThis computer's address has changed.")
    print_link(reach, keys)


def _open_browser(link: str) -> None:
    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=(link,), daemon=True).start()
