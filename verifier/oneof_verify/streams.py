"""The salted streams and hashes of one proof (4.1, vole 2)."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from hashlib import sha256

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from .notation import transcript


class Use(IntEnum):
    MASTER_TREE = 1
    PARTY_TREE = 2
    TAPE = 3
    VOLE_TREE = 8
    VOLE_TAPE = 9
    MATRIX = 10
    WEIGHTS = 11


def aes_ctr(key: bytes, first_block: bytes, data: bytes) -> bytes:
    return Cipher(algorithms.AES(key), modes.CTR(first_block)).encryptor().update(data)


@cache
def label_of(system: str, name: str) -> bytes:
    return f"oneof {system} {name}".encode().ljust(32, b"\0")


@dataclass(frozen=True)
class Salted:
    salt: bytes
    system: str = "kkw"
    """Names the hashes. The streams are the same in both suites."""

    @cached_property
    def block_prefix(self) -> bytes:
        return transcript("kkw stream salt", {"salt": self.salt})[:9]

    def add_stream(self, data: bytes, seed: bytes, use: Use, j: int, i: int) -> bytes:
        """`data + Stream(seed, use, j, i)`, which is AES in counter mode."""
        # `u16(4096 * use + j) || u16(i) || u24(0)`, in one call since a proof has 200,000 streams.
        numbers = ((4096 * use + j) << 40 | i << 24).to_bytes(7)
        return aes_ctr(seed, self.block_prefix + numbers, data)

    def stream(self, seed: bytes, use: Use, j: int, i: int, length: int) -> bytes:
        """The first `length` bytes of `Stream(seed, use, j, i)`."""
        return self.add_stream(bytes(length), seed, use, j, i)

    def hash(self, name: str, data: bytes) -> bytes:
        """`Hash(name, data)`."""
        return sha256(label_of(self.system, name) + self.salt + data).digest()
