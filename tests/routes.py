"""Every request that the app answers, from its own list of routes."""

from werkzeug.routing import AnyConverter, IntegerConverter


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
