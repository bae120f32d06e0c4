"""What a parent does with boxes, and what is in them."""

import html
import re
from collections import Counter

from companion.decks import boxes
from companion.people import store as people_store
from tests.people.pages import form_on
from tests.visitor import text_of


def held(host, name):
    """The copies in somebody's box, by the card's name."""
    counts = Counter()
    with host.database.reading() as db:
        for each in boxes.every(db, boxes.box_of(db, people_store.named(db, name).id)):
            counts[each.printing.name] += each.copies
    return dict(counts)


def shown(page):
    """The keys of a page's cards, by name and in order."""
    found = re.findall(r'id="more-(\w+)"[^>]*aria-label="One ([^"]*) more"', page.text)
    return {html.unescape(name): key for key, name in found}


def count(parent, binder, name, more):
    """Tap a card's + or −, as if that many times. Gives the page that follows."""
    key = shown(parent.get(binder))[name]
    fields = {"copies": f"{key}:{100 + more}", f"shown-{key}": 100}
    return parent.submit(binder, fields, follow_redirects=True)


def correct(parent, binder, card, **changes):
    return form_on(parent, f"{binder}/cards/{shown(parent.get(binder))[card]}").send(changes)


def unclaimed(parent):
    """The address of each old collection that is nobody's, by name."""
    found = re.findall(
        r'"(/boxes/unclaimed/\w+)".*?<bdi>(.*?)</bdi>', parent.get("/decks").text, re.S
    )
    return {name: path for path, name in found}


def deal(parent, size, **source):
    """Gives what the page then says."""
    response = form_on(parent, "/decks/fair").send(size=size, **source)
    return text_of(parent.get(response.headers["location"]))
