"""What no page of the pocket app may say. Its winner screen does have a code for another phone."""

import re

LAPTOP_WORDS = re.compile(
    r"laptop|computer\b(?! Search)|wi-fi|QR code(?! of the winner)|terminal|data-dir"
    r"|(?<!show this on )\b(?:an)?other phone|phone each|add a phone",
    re.IGNORECASE,
)
# Nor, on a site that was built without cards, may it offer them.
CARD_WORDS = re.compile("catalogue|get the cards|paste a list", re.IGNORECASE)
