"""Takes bytes, integers and texts from the front of a binary form (1, 3)."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from .failure import Code, Failure, require
from .limits import check_limit
from .notation import byte_length

Item = TypeVar("Item")


class Cursor:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, length: int) -> bytes:
        start, self.at = self.at, self.at + length
        require(self.at <= len(self.data), Code.MALFORMED, "it ends early")
        return self.data[start : self.at]

    def number(self, bits: int) -> int:
        return int.from_bytes(self.take(bits // 8))

    def digest(self) -> bytes:
        return self.take(32)

    def sized(self, bits: int) -> bytes:
        """Bytes that follow their length."""
        return self.take(self.number(bits))

    def text(self) -> str:
        try:
            return self.sized(16).decode()
        except UnicodeDecodeError:
            raise Failure(Code.MALFORMED, "a text in it is not valid UTF-8") from None

    def count(self, limit: int, what: str) -> int:
        count = self.number(32)
        check_limit(count, limit, what)
        return count

    def repeat(self, count: int, take: Callable[["Cursor"], Item]) -> list[Item]:
        return [take(self) for _ in range(count)]

    def parts(self, layout: Iterable[tuple[str, int]]) -> dict[str, bytes]:
        """Bit strings, by their names and their numbers of bits."""
        return {name: self.take(byte_length(bits)) for name, bits in layout}

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.at)

    def check_end(self) -> None:
        require(self.at >= len(self.data), Code.MALFORMED, "bytes follow its end")
