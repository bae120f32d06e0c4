"""The `companion` command."""

import gc
import re
from typing import Any
from urllib.parse import urlsplit

import click

from companion.catalogue.errors import CardError, NoCatalogue
from companion.commands import advice
from companion.commands.backups import backup, restore
from companion.commands.cards import cards
from companion.commands.decks import decks
from companion.commands.link import link
from companion.commands.options import data_dir, data_dir_option
from companion.commands.pocket import pocket
from companion.commands.replay import replay
from companion.db.errors import DamagedDatabase, StorageError

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/*", re.ASCII)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DamagedDatabase as error:
            raise click.ClickException(
                f"{error} With the companion stopped, put a backup in its place with "
                f"`{advice.command('restore FILE')}`, or use another --data-dir. "
                f"(Data folder: {data_dir()})"
            ) from None
        except NoCatalogue as error:
            raise click.ClickException(
                f"{error} Or run: {advice.command('cards update')}"
            ) from None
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


for command in (backup, cards, decks, link, pocket, replay, restore):
    main.add_command(command)
