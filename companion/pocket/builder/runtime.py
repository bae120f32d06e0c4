"""Python for the phone: Pyodide, and the libraries and the app compiled by that same Pyodide."""

import io
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path

from companion.pocket.builder import BuildFailed
from companion.pocket.builder.extras import Sources
from companion.web import assets, household_language

_PACKAGE = Path(__file__).parents[2]
_OLDEST_NODE = 18
_COMPILE_SECONDS = 900
_SERVED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LAPTOP_ONLY = ("__main__.py", "cli.py", "commands", "server", "builder", "browser")
_IN_EXTRAS = ("translations",)
_UNUSED_STDLIB = (
    *("_pyrepl/*", "multiprocessing/*", "unittest/*", "xml/*", "xmlrpc/*", "tomllib/*"),
    *("_pydatetime.py", "_pyio.py", "bdb.py", "doctest.py", "ftplib.py", "imaplib.py"),
    *("mailbox.py", "modulefinder.py", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py"),
    *("poplib.py", "profile.py", "pstats.py", "pydoc.py", "smtplib.py", "tarfile.py", "trace.py"),
    *("argparse.py", "compileall.py", "configparser.py", "filecmp.py", "fileinput.py", "wave.py"),
    *("cProfile.py", "pyclbr.py", "symtable.py", "tabnanny.py", "timeit.py", "zipapp.py"),
    *("http/cookiejar.py", "logging/config.py", "logging/handlers.py", "*/__main__.py"),
    *("asyncio/proactor_events.py", "asyncio/tools.py", "asyncio/windows_*", "json/tool.py"),
    *("concurrent/futures/process.py", "concurrent/interpreters/*", "urllib/robotparser.py"),
    *("ctypes/_aix.py", "ctypes/macholib/*", "ctypes/wintypes.py", "pyodide/console.py"),
    *("email/_header_value_parser.py", "email/contentmanager.py", "email/generator.py"),
    *("email/headerregistry.py", "email/mime/*", "email/policy.py"),
    *("wsgiref/handlers.py", "wsgiref/simple_server.py", "wsgiref/validate.py"),
    *("cmd.py", "getopt.py", "netrc.py", "rlcompleter.py", "shelve.py", "tracemalloc.py"),
    *(
        "encodings/mac_[!r]*",
        "encodings/iso2022*",
        "encodings/cp[5-7]*",
        "encodings/cp8[56]*",
        "encodings/cp1[01]*",
    ),
)
_UNUSED_IN_WHEELS = (
    *("*.dist-info/*", "*.pyd", "*.dll", "*.c", "*.pyi", "*.[mp]o", "*.pxd", "*.[ah]", "*/tests/*"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/random/*", "numpy/testing/*"),
    *("qrcode/console_scripts.py", "qrcode/*pil.py", "qrcode/*svg.py"),
    *("click/testing.py", "werkzeug/debug/*", "wcwidth/table_grapheme_overrides/_known_*"),
    *("click/_termui_impl.py", "click/_winconsole.py", "click/shell_completion.py"),
    *("jinja2/nativetypes.py", "jinja2/sandbox.py", "qrcode/*colormasks.py"),
    *("werkzeug/_reloader.py", "werkzeug/testapp.py", "werkzeug/middleware/[hl]*"),
)
_ONLY_FOR_READING = ("photos/reader/[!_]*", "pocket/reading.pyc")


def find_node() -> str:
    """Return the path of a Node.js that is new enough, or raise BuildFailed."""
    needed = f"Building the pocket app needs Node.js {_OLDEST_NODE} or newer, from nodejs.org."
    if not (node := shutil.which("node")):
        raise BuildFailed(f"{needed} No `node` command was found.")
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_NODE:
        raise BuildFailed(f"{needed} This one is {version or 'broken'}.")
    return node


def compiled(
    node: str, pyodide: bytes, wheels: Sequence[bytes], extras: Sources | None
) -> dict[str, bytes]:
    """Compile the libraries and the app, and return the files that the workers load, by name."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        unpack_pyodide(pyodide, work / "pyodide")
        stdlib = (work / "pyodide/python_stdlib.zip").read_bytes()
        _unpack(stdlib, work / "stdlib", _UNUSED_STDLIB)
        packs = {"libraries": wheels}
        if extras:
            packs |= {"cards": extras.card_wheels, "reader": [extras.numpy]}
            _unpack(stdlib, work / "cards", only="xml/*")  # for workbooks
        for name, its_wheels in packs.items():
            for wheel in its_wheels:
                _unpack(wheel, work / name, _UNUSED_IN_WHEELS)
        _copy_app(work / "app/companion")
        _compile(node, work)
        for pattern in _ONLY_FOR_READING:
            for path in list((work / "app").glob(f"companion/{pattern}")):
                moved = work / "reader" / path.relative_to(work / "app")
                moved.parent.mkdir(parents=True, exist_ok=True)
                path.rename(moved)
        lock = json.loads((work / "pyodide/pyodide-lock.json").read_bytes()) | {"packages": {}}
        return {
            **{name: (work / "pyodide" / name).read_bytes() for name in _SERVED},
            "pyodide-lock.json": json.dumps(lock).encode(),
            "python_stdlib.zip": _zipped(work / "stdlib"),
            **{f"{name}.pack": _packed(_files_in(work / name)) for name in (*packs, "app")},
        }


def language_pack(code: str) -> bytes:
    """Return the pack that puts a language's catalogue where the app looks for it."""
    catalogue = household_language.FOLDER / f"{code}.mo"
    return _packed({catalogue.relative_to(_PACKAGE.parent).as_posix(): catalogue.read_bytes()})


def licences(wheels: Iterable[bytes]) -> Iterable[tuple[str, str]]:
    """Yield the name and the text of each wheel's licence."""
    for wheel in wheels:
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            for name in archive.namelist():
                if fnmatch(name, "*.dist-info/*LICEN[CS]E*") and not name.endswith("/"):
                    yield name.partition(".dist-info")[0], archive.read(name).decode()


def unpack_pyodide(package: bytes, folder: Path) -> None:
    """Unpack Pyodide's npm package into a new, flat folder."""
    folder.mkdir()
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(file.read())


def _unpack(content: bytes, folder: Path, left_out: Sequence[str] = (), only: str = "*") -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = (name for name in archive.namelist() if fnmatch(name, only))
        archive.extractall(folder, [n for n in names if not any(fnmatch(n, x) for x in left_out)])


def _copy_app(folder: Path) -> None:
    left_out = shutil.ignore_patterns("__pycache__", ".*", *_LAPTOP_ONLY, *_IN_EXTRAS)
    shutil.copytree(_PACKAGE, folder, ignore=left_out)
    for name in ("static", "templates"):
        shutil.copytree(assets.folder(name), folder / name, ignore=left_out, dirs_exist_ok=True)


def _compile(node: str, work: Path) -> None:
    here = Path(__file__).parent
    try:
        done = subprocess.run(
            [node, here / "precompile.mjs", work, here / "precompile.py"],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_COMPILE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BuildFailed("Node.js took too long to compile the app.") from None
    if done.returncode:
        last_words = "".join(done.stderr.strip().splitlines()[-1:])[:300]
        raise BuildFailed(f"Node.js could not compile the app. {last_words}".strip())


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))


def _zipped(folder: Path) -> bytes:
    """Zip a folder without compression, or the phone would inflate each module at every start."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in _files_in(folder).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def _packed(files: Mapping[str, bytes]) -> bytes:
    """Join files behind a line of JSON with their sizes. Unzipping is far slower."""
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return b"".join((sizes.encode(), b"\n", *files.values()))
