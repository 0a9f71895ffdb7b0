"""The one job of a linker that the engine needs: freeing its constants from a fixed address."""

from io import BytesIO
from typing import Final

_CUSTOM, _DATA, _DATA_COUNT = 0, 11, 12
_HEADER_BYTES: Final = 8


def loadable(code: bytes) -> bytes:
    """A WebAssembly object file, with its data moved into a custom section named `constants`.

    Left as it is, the data would be written at address 0, over Python's. The code is position
    independent, so whoever loads it puts the constants anywhere and passes `__memory_base`.
    """
    source, constants = BytesIO(code), bytearray()
    module = source.read(_HEADER_BYTES)
    while section := source.read(1):
        content = source.read(_read_number(source))
        if section[0] == _DATA:
            constants = _image(BytesIO(content))
        elif section[0] not in (_CUSTOM, _DATA_COUNT):
            module += section + _sized(content)
    return module + bytes([_CUSTOM]) + _sized(_sized(b"constants") + constants)


def _image(segments: BytesIO) -> bytearray:
    image = bytearray()
    for _ in range(_read_number(segments)):
        segments.read(2)  # The segment's kind, and the instruction `i32.const`.
        address = _read_number(segments)
        segments.read(1)  # The instruction `end`.
        image += bytes(address - len(image)) + segments.read(_read_number(segments))
    return image


def _read_number(source: BytesIO) -> int:
    """Seven bits a byte, lowest first (LEB128)."""
    byte = source.read(1)[0]
    return byte if byte < 128 else byte - 128 + (_read_number(source) << 7)


def _number(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _number(number >> 7)


def _sized(content: bytes | bytearray) -> bytes:
    return _number(len(content)) + content
