"""Brings the catalogues up to date with the app's sentences, and compiles them.

    python -m scripts.translations

It lists what is still missing or wrong, and then exits with 1.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, extract, mofile, pofile

from companion.language import ENGLISH, LANGUAGES
from companion.web.household_language import FOLDER

ROOT = Path(__file__).parent.parent
CODES = [code for code in LANGUAGES if code != ENGLISH.code]

_SOURCES = {"companion": ("**.py", "python"), "templates": ("**.*", "jinja2.ext:babel_extract")}
_KEYWORDS = {
    **dict.fromkeys(("_", "phrase")),
    **dict.fromkeys(("ngettext", "nphrase"), (1, 2)),
    **dict.fromkeys(("pgettext", "pphrase"), ((1, "c"), 2)),
}


def sentences() -> Catalog:
    """Collect every sentence that the code and the templates mark."""
    found = Catalog()
    for folder, (pattern, method) in _SOURCES.items():
        options = {pattern: {"silent": "false"}}
        marked = extract.extract_from_dir(ROOT / folder, [(pattern, method)], options, _KEYWORDS)
        for path, _line, text, _comments, meaning in marked:
            place = f"{folder}/{Path(path).as_posix()}"
            found.add(text, locations=[(place, None)], context=meaning)
    return found


def read(code: str) -> Catalog:
    """Read a language's catalogue, or begin one."""
    path = FOLDER / f"{code}.po"
    return pofile.read_po(io.BytesIO(path.read_bytes())) if path.exists() else _empty(code)


def compiled(catalogue: Catalog) -> bytes:
    """Return the .mo file that the app reads."""
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Name each sentence that a catalogue lacks, gives other blanks, or no longer needs."""
    for english in filter(_is_a_sentence, wanted):
        message = catalogue.get(english.id, english.context)
        if (
            message is None
            or message.id != english.id
            or message.fuzzy
            or not all(_forms(message.string))
        ):
            yield f"missing: {english.id!r}"
        elif not _has_same_blanks(message):
            yield f"other blanks: {english.id!r}"
    for message in filter(_is_a_sentence, catalogue):
        if wanted.get(message.id, message.context) is None:
            yield f"no longer used: {message.id!r}"


def write(code: str, catalogue: Catalog) -> None:
    """Save a catalogue, and its compiled file beside it."""
    with (FOLDER / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (FOLDER / f"{code}.mo").write_bytes(compiled(read(code)))


def _empty(code: str) -> Catalog:
    return Catalog(code, header_comment="", project="D20 companion", version="", fuzzy=False)


def _is_a_sentence(message: Message) -> bool:
    return bool(message.id)  # the header is not


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _blanks(text: str) -> tuple[set[tuple[str | None, ...]], int]:
    """Stars count too, since a pair of them makes words bold."""
    named = {(name, *rest) for _text, name, *rest in Formatter().parse(text) if name is not None}
    return named, text.count("*")


def _has_same_blanks(message: Message) -> bool:
    """A language may have more forms than English, and those are like its plural."""
    english = _forms(message.id)
    try:
        return all(
            _blanks(form) == _blanks(english[min(index, len(english) - 1)])
            for index, form in enumerate(_forms(message.string))
        )
    except ValueError:  # a brace is left open
        return False


def main() -> int:
    wanted, found = sentences(), []
    for code in CODES:
        catalogue = read(code)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)
        found += [f"{code}.po: {fault}" for fault in faults(catalogue, wanted)]
    print("\n".join(found) or "The catalogues are complete, and compiled.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
