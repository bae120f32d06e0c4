"""What can go wrong. Every message is for a parent to read."""


class CardError(Exception):
    pass


class NoCatalogue(CardError):
    def __init__(self) -> None:
        super().__init__('There is no card catalogue yet. Choose "Get the cards" under Grown-ups.')


class DownloadFailed(CardError):
    pass


class BadDeckList(CardError):
    pass


class CountNeeded(BadDeckList):
    def __init__(self) -> None:
        super().__init__("Say how many.")


class NoEstimate(CardError):
    pass


class DeckFull(CardError):
    pass


class BadPhoto(CardError):
    pass
