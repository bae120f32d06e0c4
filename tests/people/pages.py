"""What a parent does about people, in a browser without JavaScript."""

import html
import re
from html.parser import HTMLParser

from companion.db.things import Help


class Form(HTMLParser):
    """A page's fields as they were drawn. It can be sent at any later time."""

    def __init__(self, visitor, path):
        super().__init__()
        self.visitor, self.path, self.fields = visitor, path.partition("?")[0], {}
        self.feed(visitor.get(path).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
            self.fields[self._select] = ""
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.fields[attrs["name"]] = attrs.get("value", "")

    def __getitem__(self, name):
        return self.fields[name]

    def send(self, changes=None, **more):
        return self.visitor.submit(self.path, self.fields | (changes or {}) | more)


form_on = Form


def add(parent, name, colour="green", emblem="leaf", **more):
    response = form_on(parent, "/people/new").send(name=name, colour=colour, emblem=emblem, **more)
    assert response.status_code == 303, response.text
    return page_of(parent, name)


def everyone(parent):
    """The address of each person's page, by name."""
    listed = re.findall(
        r'href="(/people/\d+)".*?<bdi>(.*?)</bdi>', parent.get("/people").text, re.S
    )
    return {html.unescape(name): path for path, name in listed}


def names(parent):
    return list(everyone(parent))


def page_of(parent, name):
    return everyone(parent)[name]


def look_of(parent, name):
    form = form_on(parent, page_of(parent, name))
    return form["colour"], form["emblem"]


def help_of(parent, name):
    return Help(int(form_on(parent, page_of(parent, name)).fields.get("help", 0)))


def set_help(parent, name, level):
    assert form_on(parent, page_of(parent, name)).send(help=level.value).status_code == 303


def merge(parent, double, person):
    really = page_of(parent, person).rpartition("/")[2]
    return parent.submit(f"{page_of(parent, double)}/merge", {"really": really})


def seat(parent, place, name, *more):
    """Someone who is new is added. `more` are a colour, a face and a deck, as far as given."""
    changes = dict(zip(("colour", "emblem", "deck"), more, strict=False))
    if name not in names(parent):
        form_on(parent, f"/seats/{place}").send(changes, name=name)
    page = page_of(parent, name)
    assert form_on(parent, page).send(changes).status_code == 303
    parent.submit(f"/seats/{place}/person", {"person": page.rpartition("/")[2]})


def say_younger(parent, younger, older):
    field = "age-" + page_of(parent, older).rpartition("/")[2]
    return form_on(parent, page_of(parent, younger)).send({field: "younger"})


def save_options(parent, near=(), far=(), **changes):
    """After seating whoever `near` and `far` describe."""
    for place, person in enumerate((near, far)):
        if person:
            seat(parent, place, *person)
    response = form_on(parent, "/options").send(changes, save="yes")
    assert response.status_code == 303, response.text


def looks(written):
    return [(each["name"], each["colour"], each["emblem"]) for each in written["players"]]


def next_game(parent):
    return parent.record(parent.start())
