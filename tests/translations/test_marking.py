"""What can be told from the source alone: every sentence is marked, whole, and gets its blanks."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

from tests.translations.written import Written

ROOT = Path(__file__).parents[2]
TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*.*"))
MODULES = sorted(set((ROOT / "companion").rglob("*.py")) - {ROOT / "companion/language.py"})
# Where the texts stand among each function's arguments.
AT_ONCE = {"_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2)}
LATER = {"phrase": slice(0, 1), "nphrase": slice(0, 2), "pphrase": slice(1, 2)}
SAME_IN_ALL = re.compile(r'D20 companion|Pokémon|[\w-]+="[^"]*"')  # the last, of a macro in a tag
CLASSES = re.compile(r"{% block (kind|look) %}.*?{% endblock %}")


def unmarked(source):
    source = CLASSES.sub("", source)
    data = (each.data for each in Environment().parse(source).find_all(nodes.TemplateData))
    texts = Written(" ".join(data)).texts
    return [t.strip() for t in texts if re.search(r"[^\W\d]{2}", SAME_IN_ALL.sub("", t))]


def calls_in_template(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            texts = [each.value if isinstance(each, nodes.Const) else None for each in call.args]
            yield call.node.name, texts, [each.key for each in call.kwargs], bool(call.dyn_kwargs)


def calls_in_module(source):
    tree = ast.parse(source)
    # Before Python 3.12, Babel finds nothing inside an f-string.
    strings = (each for each in ast.walk(tree) if isinstance(each, ast.JoinedStr))
    hidden = {inner for each in strings for inner in ast.walk(each)}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            is_plain = [isinstance(each, ast.Constant) and call not in hidden for each in call.args]
            texts = [
                a.value if plain else None for a, plain in zip(call.args, is_plain, strict=True)
            ]
            given = [each.arg for each in call.keywords]
            yield call.func.id, texts, list(filter(None, given)), None in given


def faults(calls):
    for name, arguments, given, has_more in calls:
        if name not in AT_ONCE | LATER:
            continue
        texts = arguments[(AT_ONCE | LATER)[name]]
        if None in texts:
            yield f"{name}() has no plain text to extract"
            continue
        blanks = {blank for text in texts for _, blank, *_ in Formatter().parse(text)} - {None}
        if not all(blank.isidentifier() for blank in blanks):
            yield f"a blank has no plain name: {texts}"
        lacking = blanks - {*given, "count" if name == "ngettext" else ""}
        if lacking and name in AT_ONCE and not has_more:
            yield f"{sorted(lacking)} is never filled: {texts}"


def test_no_template_has_words_of_its_own():
    found = {path.relative_to(ROOT).as_posix(): unmarked(path.read_text()) for path in TEMPLATES}
    assert {path: texts for path, texts in found.items() if texts} == {}


def test_every_marked_sentence_can_be_extracted_and_filled():
    sources = {path: calls_in_template(path.read_text()) for path in TEMPLATES}
    sources |= {path: calls_in_module(path.read_text()) for path in MODULES}
    assert [f"{path.name}: {fault}" for path in sources for fault in faults(sources[path])] == []


@pytest.mark.parametrize(
    "source",
    ["<p>Roll</p>", '<a aria-label="Go {{ where }}"></a>', "{% if a %}{{ n }} cards{% endif %}"],
)
def test_words_in_a_template_are_found(source):
    assert unmarked(source)


@pytest.mark.parametrize(
    "source", ["_(text)", '_("Hi {name}")', '_("{a.b}", a=1)', "f\"{_('Hi')}\""]
)
def test_a_badly_marked_sentence_is_found(source):
    assert list(faults(calls_in_module(source)))
