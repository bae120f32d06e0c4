"""Choices that the household made last time."""

import sqlite3
from typing import TypeVar

import msgspec

from companion.rules.text import as_json

T = TypeVar("T")

LANGUAGE = "language"


def recall(db: sqlite3.Connection, name: str, default: T) -> T:
    """Return a remembered value as the default's type, or else the default."""
    row = db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    try:
        return msgspec.json.decode(row["value"], type=type(default)) if row else default
    except msgspec.DecodeError:
        return default


def remember(db: sqlite3.Connection, name: str, value: object) -> None:
    """Save a value under a name, as JSON."""
    db.execute(
        "INSERT OR REPLACE INTO preferences (name, value) VALUES (?, ?)",
        (name, as_json(value)),
    )
