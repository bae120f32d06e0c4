"""What a family does with photos."""

import re
from io import BytesIO

from PIL import Image

from companion.photos.reader import CROP_SIZE
from tests.people.pages import form_on
from tests.visitor import text_of


def photograph(parent, photo, page="/decks", middle=None, **fields):
    """Use the camera on a page, and give the draft's path."""
    form = re.search(r'action="([^"]+/upload)".*?</form>', parent.get(page).text, re.S)
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)', form[0])) | fields
    files = {"photo": photo} | ({"middle": middle} if middle else {})
    response = parent.post(form[1], data=fields, files=files)
    assert response.status_code == 303, text_of(response)
    return response.headers["location"]


def item_pages(parent, draft):
    """The path of each card's page, in the order of the photo."""
    return list(dict.fromkeys(re.findall(rf"{draft}/cards/\w+", parent.get(draft).text)))


def keep(parent, draft, **changes):
    """Give the path of the page that follows."""
    drawn = form_on(parent, draft).fields
    fields = {name: drawn[name] for name in ("fingerprint", "boxed", "same") if name in drawn}
    return parent.submit(draft, fields | changes).headers["location"].partition("?")[0]


def chips(hp=90, first=20, second=-1, **more):
    fields = {"hp": hp, "first": first, "second": second, **more}
    return {"card_id": "own"} | {f"own-{k}": v for k, v in fields.items() if v is not None}


def middle_of_a_photo(size=CROP_SIZE):
    """As a browser makes it, with metadata."""
    exif = Image.Exif()
    exif[270] = "12 Home Street"
    Image.new("RGB", size, "gold").save(made := BytesIO(), "JPEG", exif=exif, comment="Home Street")
    return made.getvalue()


def pictures_on(parent, page):
    """What each card's picture on a page holds."""
    addresses = re.findall(r'src="([^"]*/pictures/[^"]+)', parent.get(page).text)
    return [parent.get(each).content for each in addresses]
