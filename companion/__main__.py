"""Where the command starts."""


def main() -> None:
    try:
        from companion import cli
        from companion.commands import shared
    except KeyboardInterrupt:  # click only answers Ctrl-C once it is loaded
        raise SystemExit(1) from None
    cli.main(prog_name=shared.program())  # click suggests it after a mistake


if __name__ == "__main__":
    main()
