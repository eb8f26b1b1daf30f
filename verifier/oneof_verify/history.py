"""When a signature under an older roster is accepted (8.6)."""

from hashlib import sha256

from .failure import Code, require
from .files import GroupFile, GroupSignature, Kind, Seal
from .verify import Roster, is_key_proof, roster_in


def verify_seal(seal: Seal, group: GroupFile) -> None:
    """Step 1, after `verify_roster` has accepted the newest roster."""
    require(group.has(seal.mark), Code.INVALID_SEAL, "the seal's roster is not in the group file")
    holds = is_key_proof(seal.proof, Kind.SEAL, group.manager, sha256(seal.body()).digest())
    require(holds, Code.INVALID_SEAL, "the seal's proof does not hold")


def expected_roster(signature: GroupSignature, group: GroupFile, newest: Roster) -> Roster:
    """Step 2."""
    number = signature.roster.number
    return roster_in(group, number) if number < group.newest else newest


def verify_standing(signature: GroupSignature, group: GroupFile, seal: Seal | None) -> None:
    """Step 4, for a signature that is valid under its `expected_roster`."""
    if group.has_lost_a_member(signature.roster.number):
        lost = f"a member of roster {signature.roster.number} has since been revoked"
        lacking = "no seal was given" if seal is None else "the seal does not list it"
        is_sealed = seal is not None and signature.digest in seal.signatures
        require(is_sealed, Code.SINCE_REVOKED, f"{lost}, and {lacking}")
