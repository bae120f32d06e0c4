"""Serving the app under a path, such as /family."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask


def mount(app: Flask, path: str) -> None:
    """The proxy may pass the path on, or strip it. Links and cookies carry it either way."""
    app.config["APPLICATION_ROOT"] = path
    inner = app.wsgi_app

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        place = {"SCRIPT_NAME": path, "PATH_INFO": within(path, environ["PATH_INFO"])}
        return inner(environ | place, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]


def within(path: str, asked: str) -> str:
    """What is asked for, as the app's own routes name it."""
    is_under = f"{asked}/".startswith(f"{path}/")
    return (asked.removeprefix(path) or "/") if is_under else asked
