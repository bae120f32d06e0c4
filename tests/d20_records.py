"""Short ways to write D20 moves and records. A number is a roll."""

TWO = {"do": "answer", "kind": "two"}
YES = {"do": "answer", "enough": True}
NO = {"do": "answer", "enough": False}
WEAK, NOT_WEAK = ({"do": "answer", "weak": said} for said in (True, False))
RETREAT, SWAP, FINISH, UNDO = ({"do": name} for name in ("retreat", "swap", "finish", "undo"))
TAP = (8, TWO, NO)  # an unknown card's first turn, which taps the defender


def card(hp, *damages, name="Card", mighty=False, **more):
    attacks = [{"name": f"Move {n}", "damage": str(d)} for n, d in enumerate(damages, 1)]
    return {"name": name, "hp": hp, "attacks": attacks, "mighty": mighty, **more}


def kind(player, which="two"):
    return {"do": "set_kind", "player": player, "kind": which}


def pick(player, index=None):
    return {"do": "pick", "player": player, "index": index}


def number(player, of, value):
    return {"do": "set_number", "player": player, "of": of, "value": value}


def identify(player, *numbers, **options):
    return {"do": "identify", "player": player, "card": card(*numbers, **options)}


def record(*moves, sizes=(20, 20), names=("Mia", "Dad"), decks=((), ()), **settings):
    return {
        "format": 1,
        "game": "d20",
        "players": [
            {"name": name, "deck_size": size, "deck": list(deck)}
            for name, size, deck in zip(names, sizes, decks, strict=True)
        ],
        "moves": [{"do": "roll", "value": m} if type(m) is int else m for m in moves],
        **settings,
    }


def house(*moves, shields=(0, 0), **settings):
    """A record that may use house rules."""
    written = record(*moves, **settings) | {"format": 2}
    for player, count in zip(written["players"], shields, strict=True):
        player["shields"] = count
    return written
