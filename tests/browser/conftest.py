import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium, lag, pocket
from tests.browser.table import button, wait_while_tables_wake
from tests.pocket.sites import FileHost
from tests.programs import require
from tests.visitor import Visitor


# Not for the whole session: Playwright holds the thread's event loop while it runs.
@pytest.fixture(scope="package")
def playwright():
    require(chromium.find(), "no Chromium: put it on PATH, or name it in COMPANION_CHROMIUM")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with closing(chromium.launch(playwright, chromium.find_lightest())) as launched:
        yield launched


@pytest.fixture
def device(browser, server, pytestconfig):
    """Opens a new device at a path: a small phone in the household, unless told otherwise.

    A guest comes to a game by its shared link.
    The test fails on any script error, broken security policy or request to another host.
    """
    origin, contexts, faults = f"http://{chromium.HOST}:{server.port}", [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_device(path="/", *, household=True, real_waits=False, **options):
        options = {**chromium.PHONE, "reduced_motion": "reduce", "base_url": origin, **options}
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(15_000)
        wait_while_tables_wake(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note)
        own = origin, f"blob:{origin}", "data:"
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page = context.new_page()
        late = pytestconfig.option.lag
        if not real_waits and options["reduced_motion"] == "reduce":
            lag.change_holds(page, are_late=late == "holds")
        if late and late != "holds":
            lag.slow_down(page, late)
        if household:
            page.goto(f"/?key={server.key}")
        elif path.startswith("/g/") and "?" not in path:
            with closing(Visitor.of_server(server)) as sharer:
                path = sharer.link_to(path)
        if path != "/" or not household:
            page.goto(path)
        return page

    yield open_device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def parent(served_parent):
    return served_parent


@pytest.fixture
def host(pocket_site):
    """Where the pocket app is published."""
    with closing(FileHost(pocket_site)) as serving:
        yield serving


@pytest.fixture
def new_phone(playwright, tmp_path, host):
    """It has never been to `host`."""
    with _phone(playwright, tmp_path / "profile", host.url) as made:
        yield made


@pytest.fixture(scope="package")
def first_visit(playwright, tmp_path_factory, pocket_site):
    """A phone that has installed the app, and is switched off."""
    with (
        closing(FileHost(pocket_site)) as host,
        _phone(playwright, tmp_path_factory.mktemp("profile"), host.url) as made,
    ):
        button(pocket.install(made.new_tab(), host.url), "Start game").wait_for()
    return made


@pytest.fixture
def phone(playwright, tmp_path, first_visit):
    """It has the app, and no signal."""
    profile = shutil.copytree(first_visit.profile, tmp_path / "profile", symlinks=True)
    with _phone(playwright, profile, first_visit.url) as made:
        yield made


@contextmanager
def _phone(playwright, profile, url):
    with closing(pocket.Phone(playwright, profile, url)) as made:
        yield made
    assert made.faults == []
