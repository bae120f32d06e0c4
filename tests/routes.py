"""The app's list of routes."""

from collections import defaultdict
from unittest.mock import patch

from flask import Flask
from werkzeug.routing import AnyConverter, IntegerConverter, Map


def every_request(app, **values):
    """Each rule with a method and a path. Arguments not given get a value that fits."""
    adapter = app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        arguments = {
            name: values.get(name) or _any(kind) for name, kind in rule._converters.items()
        }
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule, method, adapter.build(rule.endpoint, arguments, method=method)


def _any(converter):
    if isinstance(converter, AnyConverter):
        return min(converter.items)
    return 1 if isinstance(converter, IntegerConverter) else "x"


class _SharedRoutes(Map):
    def __init__(self):
        super().__init__()
        self.known = set()

    def add(self, rule):
        if (key := (rule.rule, rule.endpoint)) not in self.known:
            self.known.add(key)
            super().add(rule)


_MAPS = defaultdict(_SharedRoutes)


def shared_with(kind):
    """Apps made in the block share one map with the others of their kind.

    Compiling the routes is nearly all of making an app.
    """
    return patch.object(Flask, "url_map_class", lambda *_, **__: _MAPS[kind])
