"""Deck lists as text: reading those of other apps and of parents, and writing our own.

This file has their limits. `reader` and `writer` compile many patterns, which would slow every
start, so the app imports them inside the functions that use them.
"""

from companion.language import phrase

MAX_BYTES = 100 * 1024
MAX_TABLE_BYTES = 2_000_000  # collection apps write some twenty columns
MAX_LINES = 5_000
MAX_LINE = 500
TOO_LARGE = phrase("That is over 100 KB, which is far too long for a deck list.")
TABLE_TOO_LARGE = phrase("That is over 2 MB, which is far too long even for a collection.")
TOO_MANY_LINES = phrase("That list has over {most} lines. Send a part of it.")
