"""The classes of failure (11, 12.4, 13.7)."""

from enum import StrEnum, auto


class Code(StrEnum):
    INVALID_BUNDLE = auto()
    INVALID_PROOF = auto()
    INVALID_ROSTER = auto()
    INVALID_SEAL = auto()
    INVALID_TELLER = auto()
    NO_VALID_BALLOT = auto()
    NOT_COMPACT = auto()
    OLD_TAG = auto()
    SINCE_REVOKED = auto()
    WRONG_CHOICE = auto()
    WRONG_GROUP = auto()
    WRONG_ID = auto()
    WRONG_KIND = auto()
    WRONG_MESSAGE = auto()
    WRONG_OPENING = auto()
    WRONG_PEN_NAME = auto()
    WRONG_POLL = auto()
    WRONG_RING = auto()
    WRONG_ROSTER = auto()
    WRONG_SCOPE = auto()
    WRONG_SIGNER = auto()
    WRONG_SUITE = auto()
    USAGE = auto()
    MALFORMED = auto()
    MISSING_INPUT = auto()
    OVER_LIMIT = auto()
    RING_NEEDED = auto()
    RING_TOO_SMALL = auto()
    UNSAFE_RING = auto()
    UNSUPPORTED_VERSION = auto()
    OUT_OF_TURN = auto()

    @property
    def exit_status(self) -> int:
        if self.startswith(("invalid_", "no_", "not_", "old_", "since_", "wrong_")):
            return 1
        return {Code.USAGE: 2, Code.OUT_OF_TURN: 4}.get(self, 3)


class Failure(Exception):
    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def require(condition: bool, code: Code, reason: str) -> None:
    if not condition:
        raise Failure(code, reason)
