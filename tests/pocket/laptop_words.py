"""What no page of the pocket app may say. Its winner screen does have a code for another phone."""

import re

LAPTOP_WORDS = re.compile(
    r"laptop|computer\b(?! Search)|wi-fi|QR code(?! of the winner)|terminal|data-dir|catalogue"
    r"|get the cards|(?<!show this on )\b(?:an)?other phone|phone each|add a phone|take a photo"
    r"|paste a list",
    re.IGNORECASE,
)
