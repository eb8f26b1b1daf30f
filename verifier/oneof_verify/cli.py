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

from . import history, limits, reading, verify
from .bech32m import PEN_PREFIX, decode_typed_key
from .failure import Code, Failure, require
from .files import (
    AttachedSignature,
    Claim,
    GroupSignature,
    PlainSignature,
    Ring,
    RingSignature,
    Signature,
)
from .suites import Suite

SUITES = {suite.name.lower(): suite for suite in Suite}
Expected = TypeVar("Expected", bound=Signature)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(Code.USAGE, f"{message}\n{self.format_usage().rstrip()}")


def ring_id(digits: str) -> bytes:
    require(re.fullmatch("[0-9a-fA-F]{64}", digits) is not None, Code.USAGE, "not a ring id")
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
    against.add_argument("--ring", type=Path, metavar="RING", help="may be a list of keys")
    against.add_argument("--ring-id", type=ring_id, metavar="HEX")
    against.add_argument("--group", type=Path, metavar="GROUP")
    against.add_argument("--signer", metavar="KEY")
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
    given = parser.parse_args(words)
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
    has_group_files = given.seal is not None or given.opening is not None
    if given.group is None and (given.one_roster or given.history or has_group_files):
        parser.error("--roster, --newest, --history, --seal and --opening go only with --group")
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


def check_demands(signature: Signature, given: argparse.Namespace) -> None:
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


def check_signer(given: argparse.Namespace, pen_name: bytes | None, message: bytes) -> None:
    signer = decode_typed_key(given.signer)
    signed = reading.read_maybe_attached(read(given.signature))
    if pen_name is None:
        plain = of_kind(signed, PlainSignature)
        check_demands(plain, given)
        verify.verify_plain(plain, signer, message)
    else:
        claim = of_kind(signed, Claim)
        check_demands(claim, given)
        verify.verify_claim(claim, signer, pen_name, message)
    check_any_attachment(signed)


def check_ring(given: argparse.Namespace, pen_name: bytes | None, message: bytes) -> None:
    scope = b"" if given.scope is None else normal_scope(given.scope)
    ring = Ring(given.ring_id) if given.ring is None else reading.read_ring(read(given.ring))
    signed = reading.read_maybe_attached(read(given.signature))
    signature = of_kind(signed, RingSignature)
    if given.old_tags:
        verify.verify_old_kind(signature)
    check_demands(signature, given)
    verify.verify_ring_proof(signature, ring, scope, message)
    if pen_name is not None:
        verify.verify_pen_name(signature, pen_name)
    check_any_attachment(signed)
    if not given.old_tags:
        verify.verify_new_tag(signature)


def check_group(given: argparse.Namespace, message: bytes) -> None:
    group = reading.read_group_file(read(given.group))
    roster = verify.verify_roster(group, given.roster)
    seal = None if given.seal is None else reading.read_seal(read(given.seal))
    if seal is not None:
        history.verify_seal(seal, group)
    opening = None if given.opening is None else reading.read_opening(read(given.opening))
    signed = reading.read_maybe_attached(read(given.signature))
    signature = of_kind(signed, GroupSignature)
    if not given.one_roster:
        roster = history.expected_roster(signature, group, roster)
    check_demands(signature, given)
    verify.verify_group(signature, roster, message)
    check_any_attachment(signed)
    if not given.one_roster:
        history.verify_standing(signature, group, seal)
    if opening is not None:
        verify.verify_opening_proof(opening, signature, roster)


def check(given: argparse.Namespace) -> None:
    with opened(given.message) as file:
        message = file_digest(file, "sha256").digest()
    pen_name = None if given.pen_name is None else decode_typed_key(given.pen_name, PEN_PREFIX)
    if given.signer is not None:
        check_signer(given, pen_name, message)
    elif given.group is None:
        check_ring(given, pen_name, message)
    else:
        check_group(given, message)


def main(words: list[str]) -> int:
    try:
        check(parse_arguments(words))
    except Failure as failure:
        print(failure.code)
        print(failure, file=sys.stderr)
        return failure.code.exit_status
    print("valid")
    return 0
