"""What the native module raises and reports."""

from dataclasses import dataclass


class Error(Exception):
    """A job could not be done. `code` is the one that the command prints, such as "malformed"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


@dataclass(frozen=True)
class Shown:
    """What a valid signature has shown."""

    kind: str
    suite: str
    members: int  # How many people could have made it.
    signer: str | None  # The public key, if it is named or proven.
    roster: int | None
    scope: str | None
    tag: str | None
    pen_name: str | None
    list_id: str | None = None
    date: str | None = None  # Of the roster, like "2031-03-17".
    # Nothing is known of who has left after this roster.
    newest_roster: int | None = None
    newest_date: str | None = None
    # False for SSH keys: a quantum computer could forge the signature, though not find its signer.
    post_quantum: bool = True
    # With `subset`: the fingerprints of the list's keys that the signature lacks.
    missing_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Batch:
    """What verifying several signatures found. They are numbered from 0."""

    failures: dict[int, Error]
    # Each tag that several valid signatures carry. Such signatures have one signer.
    shared_tags: dict[str, list[int]]
    # From verify_cosigned(): how many different members signed.
    signers: int
    # Each pen name of a valid signature. Only those under one name are shown to have one source.
    pen_names: dict[str, list[int]]
    shown: list[Shown | None]  # None for each failure.
    # From verify_same_signer(), if it passes: how many people could have made all the signatures.
    common_members: int


class NotValid(Error):
    """A check refused. `code` says why, such as "wrong_message"."""

    # If the check was of several signatures.
    batch: Batch | None = None


class RingWarning(UserWarning):
    """A ring file has a line that may be a mistake."""
