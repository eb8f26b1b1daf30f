"""The salted streams and hashes of one proof (4.1, vole 2)."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from hashlib import sha256

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from .notation import transcript, u16


class Use(IntEnum):
    MASTER_TREE = 1
    PARTY_TREE = 2
    TAPE = 3
    VOLE_TREE = 8
    VOLE_TAPE = 9
    MATRIX = 10
    WEIGHTS = 11


@dataclass(frozen=True)
class Salted:
    salt: bytes
    system: str = "kkw"
    """Names the hashes. The streams are the same in both suites."""

    @cached_property
    def block_prefix(self) -> bytes:
        return transcript("kkw stream salt", {"salt": self.salt})[:9]

    def stream(self, seed: bytes, use: Use, j: int, i: int, length: int) -> bytes:
        """The first `length` bytes of `Stream(seed, use, j, i)`, which is AES in counter mode."""
        first_block = self.block_prefix + u16(4096 * use + j) + u16(i) + bytes(3)
        cipher = Cipher(algorithms.AES(seed), modes.CTR(first_block))
        return cipher.encryptor().update(bytes(length))

    def hash(self, name: str, data: bytes) -> bytes:
        """`Hash(name, data)`."""
        label = f"oneof {self.system} {name}".encode().ljust(32, b"\0")
        return sha256(label + self.salt + data).digest()
