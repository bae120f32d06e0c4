"""The part of a person's page that says who is younger or older."""

from itertools import pairwise
from typing import NamedTuple

from flask import request

from companion.household.ages import DoesNotFit
from companion.store.people import Person
from companion.web.host import household

_ANSWERS = {True: "younger", False: "older"}


class Row(NamedTuple):
    other: Person
    name: str  # of its field
    shown: str
    chosen: str


class AgeForm:
    """One row for each other person, so its fields are not known beforehand."""

    def __init__(self, person: Person) -> None:
        people = household().people
        known = {each: _ANSWERS[it] for each, it in people.ages_beside(person.id).items()}
        self.rows: list[Row] = []
        for other in people.every():
            if other.id != person.id:
                name = f"age-{other.id}"
                shown = request.form.get(f"shown-{name}", known.get(other.id, ""))
                self.rows.append(Row(other, name, shown, request.form.get(name, shown)))

    def changes(self) -> dict[int, bool]:
        """Only what was tapped, so that a page left open undoes nothing."""
        return {
            row.other.id: row.chosen == _ANSWERS[True]
            for row in self.rows
            if row.chosen != row.shown and row.chosen in _ANSWERS.values()
        }

    def refusal(self, misfit: DoesNotFit) -> list[str]:
        pairs = pairwise(misfit.chain)
        said = (f"{younger.name} is younger than {older.name}." for younger, older in pairs)
        return ["That age does not fit the others.", *said, "Change whichever is wrong."]
