"""Putting a sentence into the language that is being spoken, which is English outside the app.

`_`, `ngettext` and `pgettext` do it at once. What is made before it is shown, such as a constant
or a rule's refusal, is a phrase instead.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from gettext import NullTranslations
from typing import Any, NamedTuple

from markupsafe import Markup, escape

# Each by its own name. All but English have a catalogue in translations/.
LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch", "es": "Español"}


class Language(NamedTuple):
    code: str
    catalogue: NullTranslations


ENGLISH = Language("en", NullTranslations())
spoken = ContextVar("spoken", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Speak this language within the block."""
    token = spoken.set(language)
    try:
        yield
    finally:
        spoken.reset(token)


def _(text: str, /, **blanks: object) -> str:
    """Translate a sentence, and fill its {blanks}."""
    return _filled(spoken.get().catalogue.gettext(text), blanks)


def ngettext(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translate a sentence that depends on a number, which fills {count}."""
    text = spoken.get().catalogue.ngettext(one, many, count)
    return _filled(text, {"count": grouped(count), **blanks})


def pgettext(meaning: str, text: str, /, **blanks: object) -> str:
    """Translate words that English also uses with another meaning."""
    return _filled(spoken.get().catalogue.pgettext(meaning, text), blanks)


def grouped(amount: int) -> str:
    """Write a number with its thousands set apart."""
    if amount < 1000:
        return str(amount)
    return f"{amount:,}".replace(",", pgettext("between thousands", ","))


@dataclass(frozen=True)
class Phrase:
    """A sentence that is translated only when it is shown: by `str`, a template or `format`."""

    text: str
    blanks: Mapping[str, Any] = field(default_factory=dict, hash=False)
    many: str = ""
    meaning: str = ""

    def about(self, **more: object) -> "Phrase":
        """Fill further blanks, and still leave it untranslated."""
        return replace(self, blanks={**self.blanks, **more})

    def format(self, **more: Any) -> str:
        """Translate it, with further blanks."""
        blanks = {**self.blanks, **more}
        if self.many:
            return ngettext(self.text, self.many, blanks.pop("count"), **blanks)
        if self.meaning:
            return pgettext(self.meaning, self.text, **blanks)
        return _(self.text, **blanks)

    def __str__(self) -> str:
        return self.format()

    # WTForms asks these two of a label that is translated late.

    def __html__(self) -> str:
        return escape(self.format())

    def __mod__(self, blanks: Mapping[str, Any]) -> str:
        return self.format(**blanks)


Words = str | Phrase


def phrase(text: str, /, **blanks: object) -> Phrase:
    """Keep a sentence for `_` to translate later."""
    return Phrase(text, blanks)


def nphrase(one: str, many: str, /, **blanks: object) -> Phrase:
    """Keep a sentence for `ngettext` to translate later. Its number is the blank `count`."""
    return Phrase(one, blanks, many=many)


def pphrase(meaning: str, text: str, /, **blanks: object) -> Phrase:
    """Keep words for `pgettext` to translate later."""
    return Phrase(text, blanks, meaning=meaning)


def _filled(text: str, blanks: Mapping[str, object]) -> str:
    """A catalogue holds no HTML. Only a blank can bring some, and then the rest is escaped."""
    if any(isinstance(each, Markup) for each in blanks.values()):
        return Markup(str(escape(text)).format_map({k: escape(v) for k, v in blanks.items()}))
    return text.format_map(blanks)
