"""The phone alone: a host for the app inside a browser, and the builder of its static site."""
