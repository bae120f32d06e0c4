"""Making a family's own card from its photo and a few numbers, and keeping that picture."""

from collections.abc import Iterable

from companion.cards import own
from companion.cards.errors import BadPhoto
from companion.cards.printing import PrintedAttack, Printing
from companion.store import own_pictures
from companion.store.database import Database

MOST_PICTURES = 500  # about 12 MB, so that a backup can still be restored from a phone
_UNNAMED = "My card"
_TOO_MANY = f"At most {MOST_PICTURES} cards can have their own photo. Type this one by hand."


def own_card(picture: bytes, name: str, hp: int, damage: Iterable[int], mighty: bool) -> Printing:
    return Printing(
        id=own.id_for(picture),
        name=name or _UNNAMED,
        hp=hp,
        attacks=tuple(PrintedAttack(damage=str(points)) for points in damage),
        mighty=mighty,
        has_picture=True,
    )


class OwnPictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, card_id: str) -> bytes | None:
        with self._database.reading() as db:
            return own_pictures.find(db, card_id)

    def keep(self, *pictures: bytes) -> None:
        """In one transaction with the deck or the move that names them. Raises BadPhoto."""
        with self._database.writing() as db:
            for picture in pictures:
                own_pictures.add(db, picture)
            if own_pictures.count(db) > MOST_PICTURES:
                raise BadPhoto(_TOO_MANY)
