"""Opening the pocket app in a browser. Its pages lie in a frame, which the table's helpers take."""

from tests.browser.table import button

START_MS = 90_000  # Python starts slowly beside other tests


def install(page, url):
    """A first visit, as far as Home."""
    page.goto(url)
    button(page, "Play").click(timeout=START_MS)
    return app_in(page)


def app_in(page):
    page.locator(".playing iframe").wait_for(timeout=START_MS)
    return page.main_frame.child_frames[-1]


def visit(app, path):
    app.goto(app.evaluate("location.href.match(/.*?\\/app\\/[^/]+/)[0]") + path)
