"""Following every address that the app writes."""

import html
import re
from urllib.parse import urljoin, urlsplit

_ADDRESS = re.compile(r'\s(href|src|action|formaction|data-[\w-]+)="([/?][^"]*)"')
_NOT_PAGES = ("action", "formaction", "data-stream", "data-assets")
_MOST_PAGES = 600


def crawl(visitor, root=""):
    """Each page that can be reached from Home, by path. Every address must be under `root`."""
    pages, waiting = {}, [f"{root}/"]
    while waiting:
        address = waiting.pop()
        if (path := urlsplit(address).path) in pages:
            continue
        pages[path] = page = visitor.get(address, follow_redirects=True)
        assert page.is_success, address
        assert page.url.path.startswith(f"{root}/"), address
        assert len(pages) <= _MOST_PAGES
        if "html" in page.headers.get("content-type", ""):
            for attribute, written in _ADDRESS.findall(page.text):
                found = urljoin(path, html.unescape(written))
                assert found.startswith(f"{root}/"), (address, found)
                waiting += [] if attribute in _NOT_PAGES else [found]
    return pages
