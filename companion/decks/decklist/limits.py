"""How long a list may be, and what is said of one that is longer."""

MAX_BYTES = 100 * 1024
MAX_TABLE_BYTES = 2_000_000  # collection apps write some twenty columns
MAX_LINES = 5_000
MAX_LINE = 500
TOO_LARGE = "That is over 100 KB, which is far too long for a deck list."
TABLE_TOO_LARGE = "That is over 2 MB, which is far too long even for a collection."
TOO_MANY_LINES = "That list has over {most:,} lines. Send a part of it."
