"""Public keys and pen names as text (7.1, 7.6, and BIP-350)."""

import re

from .failure import Code, require

PREFIX = b"oneof"
PEN_PREFIX = b"oneofpen"
ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
GENERATOR = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)
BECH32M_RESIDUE = 0x2BC830A3


def residue_of(symbols: list[int], prefix: bytes = PREFIX) -> int:
    residue = 1
    for symbol in [*(c >> 5 for c in prefix), 0, *(c & 31 for c in prefix), *symbols]:
        overflow, kept = divmod(residue, 1 << 25)
        residue = kept << 5 | symbol
        for bit, multiple in enumerate(GENERATOR):
            residue ^= multiple * (overflow >> bit & 1)
    return residue


def decode_key(key: str, prefix: bytes = PREFIX) -> bytes:
    start, what = prefix.decode() + "1", "pen name" if prefix == PEN_PREFIX else "public key"
    is_shaped = re.fullmatch(f"{start}[{ALPHABET}]{{58}}", key) is not None
    require(is_shaped, Code.MALFORMED, f"it is not a {what}")
    symbols = [ALPHABET.index(character) for character in key.removeprefix(start)]
    is_intact = residue_of(symbols, prefix) == BECH32M_RESIDUE
    require(is_intact, Code.MALFORMED, f"a {what}'s checksum is wrong")
    digits = "".join(f"{symbol:05b}" for symbol in symbols[:52])
    require(digits[256:] == "0000", Code.MALFORMED, f"an unused bit of a {what} is set")
    return int(digits[:256], 2).to_bytes(32)


def decode_typed_key(typed: str, prefix: bytes = PREFIX) -> bytes:
    """What a person types or lists may be in any mix of cases, though BIP-350 forbids that."""
    # Outside ASCII, the Kelvin sign would become a k.
    return decode_key(typed.lower() if typed.isascii() else typed, prefix)
