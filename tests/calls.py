"""Calling a feature's functions as its views do."""


def read(database, function, *arguments, **options):
    with database.reading() as db:
        return function(db, *arguments, **options)


def change(database, function, *arguments, **options):
    with database.changing() as db:
        return function(db, *arguments, **options)
