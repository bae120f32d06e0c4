"""The `companion` command, and its short subcommands. The longer ones are in commands/."""

import gc
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import FILE_NAME
from companion.catalogue.errors import CardError, NoCatalogue
from companion.commands.backups import backup, restore
from companion.commands.cards import cards
from companion.commands.decks import decks
from companion.commands.shared import data_dir, data_dir_option, suggestion
from companion.db.errors import DamagedDatabase, StorageError
from companion.db.keys import Keys
from companion.rules import records

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/*", re.ASCII)
_AS_IT_WAS = "Any earlier site is as it was."
_EXTRAS = "It gets the cards ({cards:.1f} MB) and the photo reader ({reader:.1f} MB) when wanted."
_LANGUAGES = "It knows the cards' names in: {}. To add a language, run this and build again:\n  {}"
_NO_CARDS = (
    "This site has no cards, so it cannot search, or read lists or photos. "
    "To add them, run this and then build again:\n  {command}"
)


class _Commands(click.Group):
    """A group that reports the data folder's and the catalogue's errors without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DamagedDatabase as error:
            raise click.ClickException(
                f"{error} With the companion stopped, put a backup in its place with "
                f"`{suggestion('restore FILE')}`, or use another --data-dir. "
                f"(Data folder: {data_dir()})"
            ) from None
        except NoCatalogue as error:
            raise click.ClickException(f"{error} Or run: {suggestion('cards update')}") from None
        except CardError as error:
            raise click.ClickException(str(error)) from None
        except StorageError as error:
            raise click.ClickException(f"{error} (Data folder: {data_dir()})") from None


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and parts.port != 0 and _PLAIN_PATH.fullmatch(parts.path)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in ("http", "https") or parts.query:
        raise click.BadParameter(
            "give an address such as https://cards.example.org, with no path or a plain one, "
            "such as /family"
        )
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


@click.group(cls=_Commands, invoke_without_command=True)
@click.option("--host", default="0.0.0.0", help="The address to listen on. Default: all of them.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 2020, or the next free one.")
@click.option(
    "--public-url", callback=_public_url, help="The address to put in links and QR codes."
)
@click.option("--trust-proxy", metavar="IP", help="Believe X-Forwarded headers from this address.")
@click.option("--no-browser", is_flag=True, help="Do not open the home page.")
@data_dir_option
@click.version_option(package_name="d20-companion", prog_name="companion")
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """A referee for Pokémon played with real cards. With no command, it serves the app."""
    if context.invoked_subcommand is None:
        gc.disable()  # until `run` is ready: loading makes many objects, and no garbage
        from companion.commands.serve import serve  # the other commands need no web server

        serve(data_dir(), **options)


@main.command()
@click.option("--renew", is_flag=True, help="Make a new key first, which signs everyone out.")
@click.option("--close-links", is_flag=True, help="Close every link that a guest was given.")
@data_dir_option
def link(renew: bool, close_links: bool) -> None:
    """Print the phones' link and QR code again."""
    from companion.commands.serve import print_link
    from companion.server.listener import last_location

    location = last_location(data_dir())
    if location is None:
        raise click.ClickException("No companion has served this data folder yet.")
    keys = Keys(data_dir())
    if renew:
        keys.renew()
    elif close_links:
        keys.close_links()
    if renew or close_links:
        click.echo("The old links to games are closed.")
    print_link(location, keys)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_dir_option
def pocket(folder: Path) -> None:
    """Write the app to FOLDER as a static site, which runs on a phone alone.

    It carries the data folder's card catalogue, and nothing else of that folder.
    """
    from companion.pocket.builder import BuildFailed, site

    has_cards = Catalogue(data_dir()).count()
    try:
        sizes = site.build(folder, data_dir() / FILE_NAME if has_cards else None, click.echo)
    except BuildFailed as error:
        raise click.ClickException(f"{error}\n{_AS_IT_WAS}") from None
    except OSError as error:
        place = error.filename or folder
        raise click.ClickException(f"Cannot use {place}: {error.strerror}.\n{_AS_IT_WAS}") from None
    click.echo(f"Wrote {folder}. A phone downloads {sizes.first_visit / 1e6:.1f} MB of it, once.")
    if has_cards:
        click.echo(_EXTRAS.format(cards=sizes.cards / 1e6, reader=sizes.reader / 1e6))
        spoken = ", ".join(("en", *Catalogue(data_dir()).languages()))
        click.echo(_LANGUAGES.format(spoken, suggestion("cards update --language fr")))
    else:
        click.echo(_NO_CARDS.format(command=suggestion("cards update")))
    click.echo("Put it on any HTTPS file host, and open its address on the phone.")


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@data_dir_option
def replay(files: tuple[Path, ...]) -> None:
    """Play game records, and print one JSON line for each."""
    failed = False
    for file in files:
        outcome = _outcome(file)
        failed = failed or "error" in outcome
        click.echo(json.dumps(outcome))
    if failed:
        raise SystemExit(1)


def _outcome(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            return records.summarise(stream.read(records.MAX_RECORD_BYTES + 1))
    except OSError as error:
        return {"error": f"Cannot read {file}: {error.strerror}.", "move": None}
    except records.BadRecord as error:
        return {"error": str(error), "move": error.move}


for command in (backup, cards, decks, restore):
    main.add_command(command)
