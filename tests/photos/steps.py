"""What a family does with photos."""

import re

from tests.catalogue.household import value_of
from tests.visitor import text_of


def photograph(parent, photo, page="/decks", **fields):
    """Use the camera on a page, and give the batch's path."""
    form = re.search(r'action="([^"]+/upload)".*?</form>', parent.get(page).text, re.S)
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)', form[0])) | fields
    response = parent.post(form[1], data=fields, files={"photo": photo})
    assert response.status_code == 303, text_of(response)
    return response.headers["location"]


def item_pages(parent, batch):
    """The path of each card's page, in the order of the photo."""
    return list(dict.fromkeys(re.findall(rf"{batch}/cards/\w+", parent.get(batch).text)))


def keep(parent, batch):
    """Give the path of the page that follows."""
    fingerprint = value_of(parent.get(batch), "fingerprint")
    return parent.submit(batch, {"fingerprint": fingerprint}).headers["location"].partition("?")[0]


def chips(hp=90, first=20, second=-1, **more):
    fields = {"hp": hp, "first": first, "second": second, **more}
    return {"card_id": "own"} | {f"own-{k}": v for k, v in fields.items() if v is not None}
