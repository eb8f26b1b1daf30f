"""Public keys as text (7.1, and BIP-350)."""

import re

from .failure import Code, require

PREFIX = b"oneof"
ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
GENERATOR = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)
BECH32M_RESIDUE = 0x2BC830A3


def residue_of(symbols: list[int]) -> int:
    residue = 1
    for symbol in [*(c >> 5 for c in PREFIX), 0, *(c & 31 for c in PREFIX), *symbols]:
        overflow, kept = divmod(residue, 1 << 25)
        residue = kept << 5 | symbol
        for bit, multiple in enumerate(GENERATOR):
            residue ^= multiple * (overflow >> bit & 1)
    return residue


def decode_key(key: str) -> bytes:
    is_shaped = re.fullmatch(f"oneof1[{ALPHABET}]{{58}}", key) is not None
    require(is_shaped, Code.MALFORMED, "it is not a public key")
    symbols = [ALPHABET.index(character) for character in key.removeprefix("oneof1")]
    require(residue_of(symbols) == BECH32M_RESIDUE, Code.MALFORMED, "a key's checksum is wrong")
    digits = "".join(f"{symbol:05b}" for symbol in symbols[:52])
    require(digits[256:] == "0000", Code.MALFORMED, "an unused bit of a key is set")
    return int(digits[:256], 2).to_bytes(32)
