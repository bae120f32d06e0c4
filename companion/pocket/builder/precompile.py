"""Runs inside Pyodide. It leaves bytecode in place of every module and template under /work."""

import py_compile
import shutil
import sys
from pathlib import Path

_WORK = Path("/work")


def _compile_modules(folder: Path) -> None:
    for source in list(folder.rglob("*.py")):
        py_compile.compile(
            str(source),
            f"{source}c",
            dfile=source.relative_to(folder).as_posix(),
            doraise=True,
            optimize=2,  # without docstrings
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


def _compile_templates() -> None:
    """Have the app compile its templates, which also shows that it starts on a phone's Python."""
    sys.path[:0] = [str(_WORK / "app"), str(_WORK / "libraries")]
    from companion.pocket.bridge import Bridge
    from companion.pocket.host import COMPILED_TEMPLATES, TabState

    bridge = Bridge("/tmp/data", "https://localhost", TabState(Path("/tmp/keys")))
    bridge.app.jinja_env.compile_templates(COMPILED_TEMPLATES, zip=None, ignore_errors=False)
    shutil.rmtree(_WORK / "app/companion/templates")
    _compile_modules(COMPILED_TEMPLATES)


if __name__ == "__main__":
    for name in ("stdlib", "libraries", "app", "cards", "reader"):
        _compile_modules(_WORK / name)
    _compile_templates()
