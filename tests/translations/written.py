"""Finding the words in a page, for the tests that look for untranslated ones."""

from html.parser import HTMLParser

WORDED = ("alt", "aria-label", "label", "placeholder", "title", "data-say")


class Written(HTMLParser):
    """Collects the words that a page would show or say."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.texts += [value or "" for name, value in attrs if name in WORDED]

    def handle_data(self, data):
        self.texts.append(data)
