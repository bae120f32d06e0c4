"""Form fields that read what people mean, and say plainly what they cannot read."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import msgspec
from flask import abort
from wtforms import (
    Field,
    HiddenField,
    RadioField,
    SelectChoice,
    SelectField,
    StringField,
    ValidationError,
)
from wtforms.form import BaseForm
from wtforms.widgets import TextInput

from companion.language import Words, _, phrase, pphrase
from companion.rules.text import normalised, tidy
from companion.rules.types import TYPES
from companion.web.words import type_name

T = TypeVar("T")

_LONGEST_READ = 2000  # more than this is refused unread, even if most of it is spaces
_HP = "(?:hp|pv|kp|ps)"
_UNITS = "cards?|cartes?|karten?|cartas?|damage|dégâts|schaden|de daño"
_NUMBER = re.compile(rf"(?:{_HP} ?)?(\d{{1,9}}) ?(?:{_HP}|{_UNITS}|[-+−×x*])?", re.IGNORECASE)
_CHOOSE_ONE = phrase("Choose one of these.")
_NONE = pphrase("no type", "None")


def read_number(typed: str) -> int | None:
    """Read 60 from " 60 ", "60 HP" or "60+". Return None if it is no number."""
    if len(typed) > _LONGEST_READ:
        return None
    found = _NUMBER.fullmatch(normalised("NFKC", tidy(typed)))
    return int(found[1]) if found else None


class TextField(StringField):
    """One line. It may be left empty unless there is a `missing` message."""

    def __init__(self, label: Words, *, longest: int, missing: Words | None = None, **options: Any):
        super().__init__(label, **options)
        self._longest, self._missing = longest, missing

    def process_formdata(self, valuelist: list[Any]) -> None:
        typed = str(valuelist[0]) if valuelist else ""
        self.data = typed[:_LONGEST_READ] if len(typed) > _LONGEST_READ else tidy(typed)

    def pre_validate(self, form: BaseForm) -> None:
        if self._missing and not self.data:
            raise ValidationError(str(self._missing))
        if len(self.data or "") > self._longest:
            raise ValidationError(
                _("That is too long. Use at most {most} letters.", most=self._longest)
            )


class NumberField(Field):
    """A whole number in a range. An `optional` one reads as None when it is left empty."""

    widget = TextInput()  # type="number" would throw away "60 HP" before we could read it
    data: int | None

    def __init__(
        self, label: Words, *, low: int, high: int, optional: bool = False, **options: Any
    ):
        super().__init__(label, render_kw={"inputmode": "numeric"}, **options)
        self._low, self._high, self._optional = low, high, optional

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = read_number(str(valuelist[0])) if valuelist else None

    def pre_validate(self, form: BaseForm) -> None:
        if self._optional and not self._value().strip():
            return
        if self.data is None or not self._low <= self.data <= self._high:
            raise ValidationError(
                _("Type a number from {low} to {high}.", low=self._low, high=self._high)
            )


def type_choices(none: Words) -> list[SelectChoice]:
    """List the Pokémon types as choices, after an empty one that is labelled `none`."""
    return [choice("", none), *(choice(each, type_name(each)) for each in TYPES)]


def type_field(label: Words, none: Words = _NONE) -> SelectField:
    """Make a field that takes a Pokémon type, or none."""
    return MenuField(label, choices=type_choices(none), default="")


class MenuField(SelectField):
    """One of many values, from a menu."""

    def __init__(self, label: Words, **options: Any):
        super().__init__(label, **options)

    def gettext(self, string: str) -> str:
        return str(_CHOOSE_ONE)


def choice(value: Any, label: Any) -> SelectChoice:
    """WTForms takes a phrase for a label, though its types know only of text."""
    return SelectChoice(value, label)


class ChoiceField(RadioField):
    """One of a few values, each with a label."""

    def __init__(
        self,
        label: Words,
        options: Collection[tuple[Any, Words]] = (),
        coerce: Callable[[Any], Any] = str,
        *,
        missing: Words = _CHOOSE_ONE,
        **more: Any,
    ):
        super().__init__(label, coerce=coerce, **more)
        self._missing = missing
        self.offer(options)

    def offer(self, options: Collection[tuple[Any, Words]]) -> None:
        """Set the options, where they are only known once the form is made."""
        self.choices = [choice(value, label) for value, label in options]

    def gettext(self, string: str) -> str:
        return str(self._missing)  # in place of each of WTForms' own messages


class ShownField(HiddenField):
    """What a form was drawn with, so that a page left open changes only what was changed on it.

    Every page sends it back as it came. Any other post is refused.
    """

    def pre_validate(self, form: BaseForm) -> None:
        if not self.raw_data:
            abort(400)

    def read(self, kind: type[T]) -> T:
        """Decode a value that was drawn as JSON."""
        try:
            return msgspec.json.decode(self.data or "", type=kind)
        except (msgspec.DecodeError, RecursionError):
            abort(400)
