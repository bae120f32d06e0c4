"""`companion link`."""

import click

from companion.commands.options import data_dir, data_dir_option
from companion.db.keys import Keys


@click.command()
@click.option("--renew", is_flag=True, help="Make a new key first, which signs everyone out.")
@click.option("--close-links", is_flag=True, help="Close every link that a guest was given.")
@data_dir_option
def link(renew: bool, close_links: bool) -> None:
    """Print the phones' link and QR code again."""
    from companion.commands.serve import print_link
    from companion.server.listener import last_reach

    if (reach := last_reach(data_dir())) is None:
        raise click.ClickException("No companion has served this data folder yet.")
    keys = Keys(data_dir())
    if renew:
        keys.renew()
    elif close_links:
        keys.close_links()
    if renew or close_links:
        click.echo("The old links to games are closed.")
    print_link(reach, keys)
