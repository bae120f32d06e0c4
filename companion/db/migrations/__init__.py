"""The database's layout, as an append-only list of steps. `user_version` counts those applied."""

import sqlite3
from collections.abc import Callable

from companion.db.migrations import (
    v1_games,
    v2_people,
    v3_taps,
    v4_pace,
    v5_together,
    v6_own_pictures,
    v7_ties,
    v8_travel,
    v9_ids,
    v10_order,
    v11_boxes,
    v12_pictures,
    v13_help_and_counts,
    v14_languages,
    v15_deck_names,
)

Step = str | Callable[[sqlite3.Connection], None]  # SQL, or a function where SQL is not enough

MIGRATIONS: tuple[Step, ...] = (
    v1_games.LAYOUT,
    v2_people.upgrade,
    v3_taps.LAYOUT,
    v4_pace.LAYOUT,
    v5_together.LAYOUT,
    v6_own_pictures.LAYOUT,
    v7_ties.LAYOUT,
    v8_travel.upgrade,
    v9_ids.upgrade,
    v10_order.upgrade,
    v11_boxes.upgrade,
    v12_pictures.LAYOUT,
    v13_help_and_counts.upgrade,
    v14_languages.upgrade,
    v15_deck_names.upgrade,
)
