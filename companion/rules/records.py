"""Game records: settings and the moves that stand, as JSON. See docs/records.md."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from companion.language import Phrase, Words, phrase
from companion.rules import formats, text
from companion.rules.core import IllegalMove, Move, Ruleset
from companion.rules.d20 import D20
from companion.rules.official import OFFICIAL

MAX_RECORD_BYTES = 2_000_000
MAX_DEPTH = 16
RULESETS: dict[str, Ruleset[Any, Any]] = {ruleset.name: ruleset for ruleset in (D20, OFFICIAL)}

TOO_LARGE = phrase("A record is at most {size} MB.", size=MAX_RECORD_BYTES // 1_000_000)
_TOO_DEEP = phrase("The record is nested too deeply: it may have {most} levels.", most=MAX_DEPTH)
_ID = re.compile(r"[\w-]{16,64}", re.ASCII)


class BadRecord(Exception):
    """A record that cannot be read or played. `move` counts from 0."""

    def __init__(self, message: Words, move: int | None = None) -> None:
        super().__init__(message)
        self.move = move


class NotARecord(BadRecord):
    def __init__(self) -> None:
        super().__init__(
            phrase(
                "This is not a game record, which is a text file that begins with {brace}.",
                brace="{",
            )
        )


class Record(NamedTuple):
    ruleset: Ruleset[Any, Any]
    settings: Any
    moves: Sequence[Move]
    game_id: str | None = None
    person_ids: Sequence[str | None] = (None, None)


class _Envelope(msgspec.Struct):
    format: int
    game: str
    moves: list[Any]


class _Skimmed(msgspec.Struct):
    """Counts the moves without building them."""

    moves: list[msgspec.Raw]


def read(data: bytes, check_length: Callable[[int], None] = lambda _: None) -> tuple[Record, Any]:
    """The record in a file, and the state that it ends in. `check_length` gets its move count."""
    return _play(_parse(data, check_length), check_length)


def summarise(data: bytes) -> dict[str, Any]:
    """Where the record in a file ends, in as much detail as its format has."""
    document = _parse(data, lambda _: None)
    record, state = _play(document, lambda _: None)
    full_summary = record.ruleset.full_summary if document["format"] > formats.OLDEST else None
    return (full_summary or record.ruleset.summary)(state)


def _play(document: Any, check_length: Callable[[int], None]) -> tuple[Record, Any]:
    ruleset, settings, written_moves = _unpack(document)
    check_length(len(written_moves))  # skimming gives up on some JSON that can be read, such as NaN
    state, moves = ruleset.start(settings), []
    for index, written in enumerate(written_moves):
        try:
            moves.append(msgspec.convert(written, ruleset.move_type))
            needs = formats.needs(ruleset, written, moves[-1], f"moves[{index}]")
            _check_format(document["format"], needs, index)
            state, _ = ruleset.play(state, moves[-1])
        except msgspec.ValidationError as error:
            raise BadRecord(_explain(error, f"moves[{index}]"), index) from None
        except IllegalMove as error:
            raise BadRecord(str(error), index) from None
    person_ids = [_id_in(player, "person_id") for player in document["players"]]
    return Record(ruleset, settings, moves, _id_in(document, "game_id"), person_ids), state


def _id_in(holder: dict[str, Any], name: str) -> str | None:
    """Anything else under that name is somebody's own note, which records have always allowed."""
    written = holder.get(name)
    return written if isinstance(written, str) and _ID.fullmatch(written) else None


def write(record: Record) -> bytes:
    """JSON with one move to a line, so that people can read and compare records."""
    settings = msgspec.to_builtins(record.settings)
    for holder in (settings, *settings["players"]):
        for name in holder.keys() & record.ruleset.since_format.keys():
            if not holder[name]:
                del holder[name]
    for player, person_id in zip(settings["players"], record.person_ids, strict=True):
        player.update({"person_id": person_id} if person_id else {})
    identity = {"game_id": record.game_id} if record.game_id else {}
    head = {"format": _format_of(record), "game": record.ruleset.name, **identity, **settings}
    moves = b",\n".join(b"  " + msgspec.json.encode(move) for move in record.moves)
    return msgspec.json.encode(head)[:-1] + b',\n "moves":[\n' + moves + b"\n]}\n"


def _format_of(record: Record) -> int:
    """The oldest that holds it."""
    game = (record.settings, *record.moves)
    needs = formats.needs(record.ruleset, msgspec.to_builtins(game), game)
    return max((need.since_format for need in needs), default=formats.OLDEST)


def _parse(data: bytes, check_length: Callable[[int], None]) -> Any:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(TOO_LARGE)
    source = _as_text(data)
    if not source.strip():
        raise BadRecord(phrase("The file is empty."))
    with suppress(msgspec.DecodeError, RecursionError):  # the full reading will say what is wrong
        check_length(len(msgspec.json.decode(source, type=_Skimmed).moves))
    try:
        document = json.loads(source, object_hook=_with_composed_accents)
        _check_depth(document)
        msgspec.json.encode(document)  # JSON can spell half a character, which cannot be stored
    except json.JSONDecodeError as error:
        if not source.lstrip().startswith(("{", "[")):
            raise NotARecord from None
        raise BadRecord(_explain_syntax(error)) from None
    except RecursionError:
        raise BadRecord(_TOO_DEEP) from None
    except ValueError:
        raise BadRecord(
            phrase("The record holds a broken character, or an endless number.")
        ) from None
    return document


def _as_text(data: bytes) -> str:
    """JSON's own encodings, or Windows-1252. The pocket app has ftfy only with the cards."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _with_composed_accents(fields: dict[str, Any]) -> dict[str, Any]:
    """Some systems save ë as two characters, which must not count twice against a limit."""
    for key, value in fields.items():
        if isinstance(value, str) and not value.isascii():
            fields[key] = min(value, text.normalised("NFC", value), key=len)
    return fields


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
    if any(isinstance(each, dict | list) for each in level):
        raise BadRecord(_TOO_DEEP)


def _unpack(document: Any) -> tuple[Ruleset[Any, Any], Any, list[Any]]:
    written_format = document.get("format") if isinstance(document, dict) else None
    if isinstance(written_format, int) and not formats.OLDEST <= written_format <= formats.NEWEST:
        raise BadRecord(
            phrase(
                "The record has format {written}, and this version reads formats "
                "{oldest} to {newest}. A newer companion may open it.",
                written=written_format,
                oldest=formats.OLDEST,
                newest=formats.NEWEST,
            )
        )
    try:
        envelope = msgspec.convert(document, _Envelope)
        if envelope.game not in RULESETS:
            raise BadRecord(
                phrase(
                    "In `game`: expected {one} or {another}.", one=D20.name, another=OFFICIAL.name
                )
            )
        ruleset = RULESETS[envelope.game]
        settings = msgspec.convert(document, ruleset.settings_type)
        _check_rules_are_known(ruleset, document, settings)
        _check_format(envelope.format, formats.needs(ruleset, document, settings))
        return ruleset, settings, envelope.moves
    except msgspec.ValidationError as error:
        raise BadRecord(_explain(error)) from None


def _check_format(written: int, needs: Iterable[formats.Need], move: int | None = None) -> None:
    for need in needs:
        if need.since_format > written:
            raise BadRecord(
                phrase(
                    "In `{place}`: format {written} has no `{name}`. "
                    "Change the record’s `format` to {needed}, or take that out.",
                    place=need.place,
                    written=written,
                    name=need.name,
                    needed=need.since_format,
                ),
                move,
            )


def _check_rules_are_known(
    ruleset: Ruleset[Any, Any], document: dict[str, Any], settings: Any
) -> None:
    """An unknown setting is a note, unless it is a rule by name or, from format 2 on, looks it."""
    holders = [(document, settings), *zip(document["players"], settings.players, strict=True)]
    for written, read_as in holders:
        known = {*_Envelope.__struct_fields__, *read_as.__struct_fields__}
        for name, value in written.items():
            looks_like_a_rule = document["format"] > formats.OLDEST and isinstance(value, int)
            is_rule = looks_like_a_rule or name in ruleset.since_format
            if value and is_rule and name not in known:
                raise BadRecord(
                    phrase(
                        "The record uses `{name}`, which this version does not know. "
                        "A newer companion may open it.",
                        name=name[:40],
                    )
                )


def _explain(error: msgspec.ValidationError, within: str = "") -> Phrase:
    """The problem stays in msgspec's English, like the names of the record's own fields."""
    problem, _, path = str(error).partition(" - at `$")
    place = (within + path.rstrip("`")).lstrip(".")
    if place:
        return phrase("In `{place}`: {problem}.", place=place, problem=problem[:200])
    return phrase("In the record: {problem}.", problem=problem[:200])


def _explain_syntax(error: json.JSONDecodeError) -> Phrase:
    end = json.JSONDecodeError("", error.doc, len(error.doc))
    if error.pos == end.pos or error.msg.startswith("Unterminated"):
        return phrase(
            "The record is cut short at line {line}, column {column}.",
            line=end.lineno,
            column=end.colno,
        )
    return phrase(
        "This is not a game record. {problem}: line {line}, column {column}.",
        problem=error.msg,
        line=error.lineno,
        column=error.colno,
    )
