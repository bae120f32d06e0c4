"""`companion link`."""

from contextlib import closing

import click

from companion.commands import advice
from companion.commands.options import data_dir, data_dir_option
from companion.store import links
from companion.store.database import Database
from companion.store.keys import Keys


@click.command()
@click.option("--renew", is_flag=True, help="Make a new key first, which signs everyone out.")
@click.option("--close-links", is_flag=True, help="Close the links to all games so far.")
@data_dir_option
def link(renew: bool, close_links: bool) -> None:
    """Print the phones' link and QR code again."""
    from companion.commands.serve import print_link
    from companion.server.instance import last_reach

    if (reach := last_reach(data_dir())) is None:
        raise click.ClickException("No companion has served this data folder yet.")
    keys = Keys(data_dir())
    if close_links:
        with closing(Database(data_dir())) as database, database.writing() as db:
            links.close_all(db)
        click.echo("The old links to games are closed.")
    if renew:
        keys.renew()
    print_link(reach, keys)
    if renew and not close_links:
        closing_them = advice.command("link --close-links")
        click.echo(
            f"\nA guest can still open any game through its link. `{closing_them}` ends that."
        )
