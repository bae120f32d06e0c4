"""`companion pocket`."""

from pathlib import Path

import click

from companion.commands.options import data_dir_option

_AS_IT_WAS = "Any earlier site is as it was."


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_dir_option
def pocket(folder: Path) -> None:
    """Write the app to FOLDER as a static site, which runs on a phone alone."""
    from companion.pocket.builder import BuildFailed, site

    try:
        size = site.build(folder, click.echo)
    except BuildFailed as error:
        raise click.ClickException(f"{error}\n{_AS_IT_WAS}") from None
    except OSError as error:
        place = error.filename or folder
        raise click.ClickException(f"Cannot use {place}: {error.strerror}.\n{_AS_IT_WAS}") from None
    click.echo(f"Wrote {folder}. A phone downloads {size / 1e6:.1f} MB of it, once.")
    click.echo("Put it on any HTTPS file host, and open its address on the phone.")
