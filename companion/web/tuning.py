"""Shortcuts inside Flask that the benchmarks need. docs/performance.md has what they save.

Each only overrides a method, so a release that renames one makes the app slower, never wrong.
"""

import re
from collections.abc import Callable, MutableMapping
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.runtime import Context
from werkzeug.routing import Rule

_REMEMBERED = type(cache(int))
_INDENTATION = re.compile(r"\n +")


class _LazyRule(Rule):
    """Werkzeug compiles two link builders for each route at start-up. Most are never used."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)


class _DirectCalls(Context):
    def call(self, function: Any, /, *arguments: Any, **values: Any) -> Any:
        """Jinja asks each function what it wants to be passed. A remembered one wants nothing."""
        if type(function) is _REMEMBERED and values.keys() <= {"_loop_vars"}:
            return function(*arguments)
        return super().call(function, *arguments, **values)


class _LeanTemplates(Environment):
    context_class = _DirectCalls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja chains each template's globals, and walks the chain at every include and import."""
        return super().make_globals(d) if d else self.globals

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for readers. It would travel with every board, to every phone."""
        return super().preprocess(_INDENTATION.sub("\n", source), name, filename)


class TunedFlask(Flask):
    url_rule_class = _LazyRule
    jinja_environment = _LeanTemplates

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """A board holds the same dozen links after every tap."""
        is_of_a_game = "game_id" in values and not endpoint.startswith(".")
        is_on_a_board = is_of_a_game or endpoint == "assets.file"
        return (self._remembered_url if is_on_a_board else super().url_for)(endpoint, **values)

    @cached_property
    def _remembered_url(self) -> Callable[..., str]:
        return remembered(super().url_for)


def remembered(draw: Callable[..., str]) -> Callable[..., str]:
    """For a macro whose text depends only on its arguments."""
    return lru_cache(maxsize=4096)(lambda *arguments, **values: draw(*arguments, **values))
