"""`companion` with no further command: serve, and say where."""

import signal
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path, PurePath
from threading import Thread

import click
import qrcode

from companion.commands import shared
from companion.db.keys import Keys
from companion.server import data_folder, listener, run
from companion.server.data_folder import AlreadyRunning, claim
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation, household_link, is_this_computer
from companion.server.watchdog import Alarms

# With no screen, Python falls back on these, and they would take over the terminal's QR code.
_TEXT_BROWSERS = frozenset({"elinks", "links", "lynx", "w3m", "www-browser"})
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def serve(
    folder: Path,
    *,
    host: str,
    port: int | None,
    public_url: str | None,
    trust_proxy: str | None,
    no_browser: bool,
) -> None:
    """Serve a data folder until Ctrl-C."""
    # systemd stops it with SIGTERM, and a script's background job starts with SIGINT ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), claim(folder), listener.listen(host, port) as socket:
            location = ServerLocation(host, socket.getsockname()[1], public_url)
            data_folder.sweep_data_folder(folder)
            with closing(Laptop.open(folder, location)) as laptop:
                listener.note_location(folder, location)
                print_link(location, laptop.keys)
                click.echo(f"Games are kept in {folder}\nPress Ctrl-C to stop.")
                if not no_browser:
                    _open_home(laptop)
                run.run(laptop, socket, trust_proxy, _alarms(laptop, no_browser))
    except AlreadyRunning:
        first = listener.last_location(folder)
        where = f" at {first.origin()}" if first else ""
        raise click.ClickException(
            f"A companion is already running on this data folder{where}"
            f" (`{shared.suggestion('link')}` shows its QR code)."
        ) from None
    except listener.CannotListen as error:
        raise click.ClickException(str(error)) from None


def print_link(location: ServerLocation, keys: Keys) -> None:
    """Print the household's link, its QR code and the short code."""
    _let_the_console_show_colour()
    link = household_link(location.origin(), keys.household)
    click.echo(f"\nScan this with a phone on the same Wi-Fi, or open\n{link}\n")
    with suppress(UnicodeEncodeError):  # an old console cannot draw it, but the home page can
        click.echo(qr_code(link))
    click.echo(f"No camera? Open the address without its key, and type {keys.short_code}")
    if not location.public_url and is_this_computer(location.addresses()[0].host):
        click.echo("Only this computer can open that address. Phones need it to be on a network.")


def qr_code(text: str) -> str:
    """Draw a QR code with two rows to a line, in fixed colours so that it scans in any theme."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=3)
    code.add_data(text)
    rows = code.get_matrix()
    rows.append([False] * len(rows))
    return "\n".join(
        _BLACK_ON_WHITE + "".join(_HALVES[pair] for pair in zip(top, bottom, strict=True)) + _PLAIN
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    )


def open_in_browser(link: str) -> None:
    """Open a link in this computer's browser, unless that would run in the terminal."""
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if PurePath(browser.name).name not in _TEXT_BROWSERS:
            browser.open(link)


def _alarms(laptop: Laptop, no_browser: bool) -> Alarms:
    return Alarms(
        new_address=lambda: _tell_of_address(laptop),
        new_key=lambda: _tell_of_key(laptop, no_browser),
        trouble=lambda message: click.echo(f"\n{message}", err=True),
    )


def _tell_of_address(laptop: Laptop) -> None:
    click.echo("\nThis computer's address has changed.")
    print_link(laptop.location, laptop.keys)


def _tell_of_key(laptop: Laptop, no_browser: bool) -> None:
    """Show the new code. This computer's browser was signed out too, and phones look there."""
    click.echo("\nThe key was renewed, so the code above no longer works.")
    print_link(laptop.location, laptop.keys)
    if not no_browser:
        _open_home(laptop)


def _open_home(laptop: Laptop) -> None:
    link = household_link(laptop.location.local_origin(), laptop.keys.household)
    # Some browsers do not return until they are closed.
    Thread(target=open_in_browser, args=(link,), daemon=True).start()


def _let_the_console_show_colour() -> None:
    """Turn colour on in old Windows consoles, where the QR code would otherwise not scan."""
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
