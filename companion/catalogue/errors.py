"""What can go wrong. Every message is for a parent to read."""

from companion.language import phrase


class CardError(Exception):
    """Its message may be a phrase, which is worded only when it is shown."""


class NoCatalogue(CardError):
    def __init__(self) -> None:
        super().__init__(
            phrase('There is no card catalogue yet. Choose "Get the cards" under Grown-ups.')
        )


class DownloadFailed(CardError):
    pass


class BadDeckList(CardError):
    pass


class CountNeeded(BadDeckList):
    def __init__(self) -> None:
        super().__init__(phrase("Say how many."))


class NoEstimate(CardError):
    pass


class DeckFull(CardError):
    pass


class BadPhoto(CardError):
    pass
