"""`companion link`."""

import click

from companion.commands.options import data_dir, data_dir_option
from companion.store.keys import Keys


@click.command()
@click.option("--renew", is_flag=True, help="Make a new key first, which signs everyone out.")
@data_dir_option
def link(renew: bool) -> None:
    """Print the phones' link and QR code again."""
    from companion.commands.serve import print_link
    from companion.server.instance import last_reach

    if (reach := last_reach(data_dir())) is None:
        raise click.ClickException("No companion has served this data folder yet.")
    keys = Keys(data_dir())
    if renew:
        keys.renew()
    print_link(reach, keys)
