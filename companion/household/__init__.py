"""What a family does around its games. Views call this, and it knows no Flask."""

from companion.cards.catalogue import Catalogue
from companion.games import Games
from companion.household.adding.service import Adding
from companion.household.backups import Backups
from companion.household.cups import Cups
from companion.household.d20_setup import D20Setup
from companion.household.deck_lists import DeckLists
from companion.household.decks import Decks, PictureKeeper
from companion.household.kept_pictures import KeptPictures
from companion.household.next_game import NextGame
from companion.household.official_setup import OfficialSetup
from companion.household.own_cards import OwnPictures
from companion.household.people import People
from companion.household.photo_decks import PhotoDecks
from companion.household.photos import Photos, ReadsPhotos
from companion.household.recently_deleted import RecentlyDeleted
from companion.household.scoreboard import Scoreboard
from companion.household.seats import Seats
from companion.household.taps import Taps
from companion.household.trophies import Trophies


class Household:
    def __init__(
        self,
        games: Games,
        catalogue: Catalogue,
        pictures: PictureKeeper | None,
        photo_reader: ReadsPhotos | None,
    ) -> None:
        self.people = People(games)
        self.seats = Seats(games)
        self.decks = Decks(games, catalogue, pictures)
        self.deck_lists = DeckLists(self.decks, catalogue)
        self.d20 = D20Setup(games)
        self.official = OfficialSetup(games)
        self.scoreboard = Scoreboard(games)
        self.next_game = NextGame(games)
        self.cups = Cups(games)
        self.trophies = Trophies(games)
        self.backups = Backups(games)
        self.adding = Adding(games)
        self.recently_deleted = RecentlyDeleted(games)
        self.taps = Taps(games.database)
        self.own_pictures = OwnPictures(games.database)
        self.kept_pictures = KeptPictures(games.database)
        self.photos = Photos(photo_reader, catalogue) if photo_reader else None
        self.photo_decks = PhotoDecks(games.database, self.decks, self.own_pictures, self.taps)
