"""`companion pocket`: fetches Pyodide and the wheels, compiles the app, and writes the site."""


class BuildFailed(Exception):
    """The site could not be built. The message is for whoever ran the command."""
