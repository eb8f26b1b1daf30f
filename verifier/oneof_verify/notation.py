"""Integers, texts, bit strings and transcripts (1)."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

ZERO = bytes(32)


def u8(number: int) -> bytes:
    return number.to_bytes(1)


def u16(number: int) -> bytes:
    return number.to_bytes(2)


def u32(number: int) -> bytes:
    return number.to_bytes(4)


def u64(number: int) -> bytes:
    return number.to_bytes(8)


def text(utf8: bytes) -> bytes:
    return u16(len(utf8)) + utf8


def byte_length(bits: int) -> int:
    return (bits + 7) // 8


def bits_of(string: bytes) -> list[int]:
    return [byte >> shift & 1 for byte in string for shift in range(7, -1, -1)]


def split(string: bytes, size: int) -> list[bytes]:
    return [string[start : start + size] for start in range(0, len(string), size)]


def xor(*strings: bytes) -> bytes:
    total = 0
    for string in strings:
        total ^= int.from_bytes(string)
    return total.to_bytes(len(strings[0]))


def frame(label: str, value: bytes | int) -> bytes:
    data = u64(value) if isinstance(value, int) else value
    return u8(len(label)) + label.encode() + u64(len(data)) + data


def transcript(purpose: str, *groups: Mapping[str, bytes | int | list[bytes]]) -> bytes:
    """`T(purpose; label: value, ...)`. Each value in a list has a frame of its own.

    Labels that take turns come in several groups, since a mapping holds each label once.
    """
    frames: list[bytes] = []
    for label, value in (field for fields in groups for field in fields.items()):
        values: Sequence[bytes | int] = value if isinstance(value, list) else [value]
        frames += (frame(label, each) for each in values)
    return sha256(frame("oneof", purpose.encode()) + b"".join(frames)).digest()
