"""What no page of the pocket app may say."""

import re

LAPTOP_WORDS = re.compile(
    r"laptop|computer\b(?! Search)|wi-fi|QR code|terminal|data-dir|catalogue|get the cards"
    r"|(?:an)?other phone|phone each|add a phone|take a photo|paste a list",
    re.IGNORECASE,
)
