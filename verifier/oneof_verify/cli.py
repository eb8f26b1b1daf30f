"""The command line."""

import argparse
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from io import BufferedReader
from pathlib import Path
from typing import NoReturn, TypeVar

from . import groups, history, limits, published, reading, ssh, verify
from .bech32m import PEN_PREFIX, decode_typed_key
from .failure import Code, Failure, require
from .files import (
    AttachedSignature,
    Claim,
    GroupSignature,
    PlainSignature,
    PostQuantumSignature,
    Ring,
    RingSignature,
    Signature,
    SshSignature,
)
from .published import PublishedRing
from .reading_histories import read_any_ring, read_group_file
from .suites import Suite

VALID = "valid"
SUITES = {suite.name.lower(): suite for suite in (Suite.KKW, Suite.VOLE)}
ROSTERS_NEEDED = "--roster, --newest and --history go only with a group or a published ring"
SSH_KEYS_NEEDED = "--subset goes only with a list of SSH keys"
Expected = TypeVar("Expected", bound=Signature)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(Code.USAGE, f"{message}\n{self.format_usage().rstrip()}")


def typed_id(digits: str, code: Code = Code.USAGE) -> bytes:
    require(re.fullmatch("[0-9a-fA-F]{64}", digits) is not None, code, "an id has 64 hex digits")
    return bytes.fromhex(digits)


def roster_number(digits: str) -> int:
    is_number = digits.isascii() and digits.isdigit() and int(digits) < limits.MAX_ROSTERS
    require(is_number, Code.USAGE, "not a roster's number")
    return int(digits)


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="python3 -m oneof_verify",
        description="Prints `valid` or the class of failure. Files may be binary, armor or JSON.",
        epilog="Exit status: 0 valid, 1 not valid, 2 usage, 3 an input cannot be used.",
        allow_abbrev=False,
    )
    parser.add_argument("message", type=Path, metavar="MESSAGE")
    parser.add_argument("signature", type=Path, metavar="SIGNATURE")
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument(
        "--ring",
        type=Path,
        metavar="RING",
        help="published, or a list of oneof keys or of SSH keys",
    )
    against.add_argument("--ring-id", type=typed_id, metavar="HEX")
    against.add_argument("--group", type=Path, metavar="GROUP")
    against.add_argument("--signer", metavar="KEY")
    parser.add_argument(
        "--id", help="insist that the group or ring, or a roster of it, has this id"
    )
    parser.add_argument("--scope", metavar="TEXT", help="the scope that the signature must have")
    parser.add_argument("--pen-name", metavar="NAME", help="insist on it; with --signer, a claim")
    parser.add_argument(
        "--old-tags", action="store_true", help="accept those of release 0.2, and no new scoped one"
    )
    rosters = parser.add_mutually_exclusive_group()
    rosters.add_argument("--roster", type=roster_number, metavar="N", help="accept this one alone")
    rosters.add_argument("--newest", action="store_true", help="accept the newest roster alone")
    rosters.add_argument(
        "--history", action="store_true", help="accept any roster that has lost no member (default)"
    )
    parser.add_argument("--seal", type=Path, metavar="SEAL", help="accept what it lists too")
    parser.add_argument("--opening", type=Path, metavar="PROOF", help="check this proof too")
    parser.add_argument("--suite", choices=SUITES, help="refuse a signature of the other suite")
    parser.add_argument("--compact", action="store_true", help="refuse any but the compact form")
    parser.add_argument(
        "--subset", action="store_true", help="accept a list of SSH keys that has since grown"
    )
    given = parser.parse_args(words)
    if given.subset and given.ring is None:
        parser.error(SSH_KEYS_NEEDED)
    if given.compact and given.signer is not None:
        parser.error("--compact does not go with --signer")
    is_for_ring = given.scope is not None or given.old_tags
    if is_for_ring and given.ring is None and given.ring_id is None:
        parser.error("--scope and --old-tags go only with --ring or --ring-id")
    if given.pen_name is not None and given.group is not None:
        parser.error("--pen-name does not go with --group")
    if given.pen_name is not None and given.scope is not None:
        parser.error("--pen-name does not go with --scope")
    given.one_roster = given.newest or given.roster is not None
    given.names_rosters = given.one_roster or given.history
    if given.names_rosters and given.group is None and given.ring is None:
        parser.error(ROSTERS_NEEDED)
    if given.group is None and (given.seal is not None or given.opening is not None):
        parser.error("--seal and --opening go only with --group")
    if given.id is not None and given.signer is not None:
        parser.error("--id does not go with --signer")
    if given.seal is not None and given.one_roster:
        parser.error("--seal does not go with --roster or --newest")
    return given


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Failure(Code.MISSING_INPUT, f"cannot read {path}: {error.strerror}") from None


def read(path: Path, limit: int = limits.MAX_FILE_BYTES) -> bytes:
    with opened(path) as file:
        data = file.read(limit + 1)
    limits.check_limit(len(data), limit, f"bytes in {path}")
    return data


def of_kind(file: Signature | AttachedSignature, expected: type[Expected]) -> Expected:
    """The signature, without any message that is attached to it."""
    signature = file.signature if isinstance(file, AttachedSignature) else file
    if not isinstance(signature, expected):
        raise Failure(Code.WRONG_KIND, "it is another kind of signature")
    return signature


def check_demands(signature: PostQuantumSignature, given: argparse.Namespace) -> None:
    """The suite and the form that the options insist on."""
    if given.suite is not None:
        verify.verify_suite(signature, SUITES[given.suite])
    if given.compact and isinstance(signature, RingSignature | GroupSignature):
        verify.verify_compact(signature)


def normal_scope(typed: str) -> bytes:
    """(7.4)"""
    try:
        return reading.check_scope(unicodedata.normalize("NFC", typed).encode())
    except UnicodeEncodeError:
        raise Failure(Code.MALFORMED, "a scope must be valid UTF-8") from None


def check_any_attachment(file: Signature | AttachedSignature) -> None:
    if isinstance(file, AttachedSignature):
        verify.verify_attachment(file)


def check_signer(given: argparse.Namespace, message: bytes) -> None:
    signer = decode_typed_key(given.signer)
    signed = reading.read_maybe_attached(read(given.signature))
    if given.pen_name is None:
        plain = of_kind(signed, PlainSignature)
        check_demands(plain, given)
        verify.verify_plain(plain, signer, message)
    else:
        claim = of_kind(signed, Claim)
        check_demands(claim, given)
        verify.verify_claim(claim, signer, given.pen_name, message)
    check_any_attachment(signed)


def check_ring_signature(
    given: argparse.Namespace,
    signed: Signature | AttachedSignature,
    ring: Ring,
    message: bytes,
) -> None:
    """For a signature that `ring_signature_in` has accepted."""
    signature = of_kind(signed, RingSignature)
    verify.verify_ring_proof(signature, ring, given.scope, message)
    if given.pen_name is not None:
        verify.verify_pen_name(signature, given.pen_name)
    check_any_attachment(signed)
    if not given.old_tags:
        verify.verify_new_tag(signature)


def ring_signature_in(
    signed: Signature | AttachedSignature, given: argparse.Namespace
) -> RingSignature:
    """Makes the checks that need no ring."""
    signature = of_kind(signed, RingSignature)
    if given.old_tags:
        verify.verify_old_kind(signature)
    check_demands(signature, given)
    return signature


def check_published(given: argparse.Namespace, ring: PublishedRing, message: bytes) -> None:
    published.verify_file(ring)
    expected = ring.history.newest if given.newest else given.roster
    if expected is not None:
        published.verify_expected_roster(ring, expected)
    if given.id is not None:
        history.verify_id(ring.history, given.id)
    signed = reading.read_maybe_attached(read(given.signature))
    roster = published.roster_of(ring_signature_in(signed, given), ring, expected)
    check_ring_signature(given, signed, published.ring_in(ring, roster), message)
    if expected is None:
        published.verify_standing(ring, roster)


def check_unpublished(given: argparse.Namespace, ring: Ring, message: bytes) -> None:
    require(not given.names_rosters, Code.USAGE, ROSTERS_NEEDED)
    require(given.id in (None, ring.id), Code.WRONG_ID, "the ring has another id")
    signed = reading.read_maybe_attached(read(given.signature))
    ring_signature_in(signed, given)
    check_ring_signature(given, signed, ring, message)


def check_ssh(given: argparse.Namespace, ring: ssh.SshRing, message: bytes) -> None:
    """(12.4)"""
    if given.suite or given.compact or given.scope or given.pen_name or given.old_tags:
        raise Failure(Code.USAGE, "a list of SSH keys has no suites, forms, scopes, pens or tags")
    require(not given.names_rosters, Code.USAGE, ROSTERS_NEEDED)
    require(given.id in (None, ring.id), Code.WRONG_ID, "the list has another id")
    signed = reading.read_maybe_attached(read(given.signature))
    ssh.verify_signature(of_kind(signed, SshSignature), ring, message, subset=given.subset)
    check_any_attachment(signed)


def check_ring(given: argparse.Namespace, message: bytes) -> str:
    """Returns the verdict."""
    ring = Ring(given.ring_id) if given.ring is None else read_any_ring(read(given.ring))
    if isinstance(ring, ssh.SshRing):
        check_ssh(given, ring, message)
        return f"{VALID}\n{ssh.NOT_POST_QUANTUM}"
    require(not given.subset, Code.USAGE, SSH_KEYS_NEEDED)
    if isinstance(ring, PublishedRing):
        check_published(given, ring, message)
    else:
        check_unpublished(given, ring, message)
    return VALID


def check_group(given: argparse.Namespace, message: bytes) -> None:
    group = read_group_file(read(given.group))
    seals = group.seals + ([] if given.seal is None else [reading.read_seal(read(given.seal))])
    roster = groups.verify_roster(group, given.roster)
    for seal in seals:
        groups.verify_seal(seal, group)
    if given.id is not None:
        history.verify_id(group.history, given.id)
    opening = None if given.opening is None else reading.read_opening(read(given.opening))
    signed = reading.read_maybe_attached(read(given.signature))
    signature = of_kind(signed, GroupSignature)
    if not given.one_roster:
        roster = groups.expected_roster(signature, group, roster)
    check_demands(signature, given)
    verify.verify_group(signature, roster, message)
    check_any_attachment(signed)
    if not given.one_roster:
        groups.verify_standing(signature, group, seals)
    if opening is not None:
        verify.verify_opening_proof(opening, signature, roster)


def check(given: argparse.Namespace) -> str:
    """Returns the verdict."""
    with opened(given.message) as file:
        message = file_digest(file, "sha256").digest()
    # From here on, these three options hold bytes.
    if given.pen_name is not None:
        given.pen_name = decode_typed_key(given.pen_name, PEN_PREFIX)
    if given.id is not None:
        given.id = typed_id(given.id, Code.MALFORMED)
    given.scope = b"" if given.scope is None else normal_scope(given.scope)
    if given.signer is not None:
        check_signer(given, message)
    elif given.group is None:
        return check_ring(given, message)
    else:
        check_group(given, message)
    return VALID


def main(words: list[str]) -> int:
    try:
        verdict = check(parse_arguments(words))
    except Failure as failure:
        print(failure.code)
        print(failure, file=sys.stderr)
        return failure.code.exit_status
    print(verdict)
    return 0
