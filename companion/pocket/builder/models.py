"""What a browser's ONNX Runtime cannot do for a model, done to its file beforehand.

The file is a protocol buffer. The `onnx` package would bring NumPy and more to every build.
"""

from collections.abc import Iterator

# The fields' numbers in onnx.proto
_GRAPH, _METADATA, _INITIALIZER, _KEY, _VALUE = 7, 14, 5, 1, 2
_DATA_TYPE, _FLOAT_DATA, _RAW_DATA, _FLOAT = 2, 4, 9, 1
_NUMBER, _BYTES = 0, 2  # the two ways in which those messages write a field
_NEGLIGIBLE = 1e-15


def letters_of(model: bytes) -> bytes:
    """Return the letters that a reading model knows, from its metadata."""
    entries = (dict(_fields(entry)) for entry in _all(memoryview(model), _METADATA))
    return next(bytes(each[_VALUE]) for each in entries if bytes(each[_KEY]) == b"character")


def without_tiny_weights(model: bytes) -> bytes:
    """Return a model with zeros for its weights that are next to nothing.

    WebAssembly cannot be told to round them, and some processors take many times as long on them.
    """
    edited = bytearray(model)
    (graph,) = _all(memoryview(edited), _GRAPH)
    for tensor in map(dict, map(_fields, _all(graph, _INITIALIZER))):
        content = tensor.get(_RAW_DATA) or tensor.get(_FLOAT_DATA)
        if content and tensor[_DATA_TYPE][0] == _FLOAT:
            weights = content.cast("f")
            for place, weight in enumerate(weights):
                if -_NEGLIGIBLE < weight < _NEGLIGIBLE:
                    weights[place] = 0
    return bytes(edited)


def _all(message: memoryview, wanted: int) -> Iterator[memoryview]:
    return (content for number, content in _fields(message) if number == wanted)


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(message):
        tag, start = _number_at(message, at)
        value, at = _number_at(message, start)
        number, kind = divmod(tag, 8)
        if kind == _BYTES:
            start, at = at, at + value
        elif kind != _NUMBER:
            raise ValueError(f"Field {number} of the model is written in an unknown way")
        yield number, message[start:at]


def _number_at(message: memoryview, at: int) -> tuple[int, int]:
    """A number, seven bits to a byte, and where the next thing begins."""
    number = shift = 0
    while message[at] & 0x80:
        number, shift, at = number | (message[at] & 0x7F) << shift, shift + 7, at + 1
    return number | message[at] << shift, at + 1
