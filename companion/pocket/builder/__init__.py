"""`companion pocket`: fetches Pyodide and the wheels, compiles the app, and writes the site."""
