"""When a signature or a proof of opening is valid (7, 8, vole 9.1).

Each function raises `Failure` at the first check that fails, in the order of section 11.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from . import kkw, merkle, vole
from .circuits import (
    Circuit,
    ClaimCircuit,
    GroupCircuit,
    KeyCircuit,
    OpeningCircuit,
    PenCircuit,
    RingCircuit,
)
from .failure import Code, Failure, require
from .files import (
    SUITE,
    VERSION,
    AttachedSignature,
    Ballot,
    Claim,
    Entry,
    GroupSignature,
    Kind,
    Opening,
    PlainSignature,
    PostQuantumSignature,
    Ring,
    RingSignature,
    RosterHeader,
    ring_id,
)
from .lookup import GroupLookup, PenLookup, RingLookup
from .notation import ZERO, transcript, xor
from .suites import AnyProof, Suite, cap_heights, suite_of
from .vole_proof import VoleProof

Fields = Mapping[str, bytes | int]
OLD_TAGS = "To accept such tags of release 0.2, give --old-tags."
ZERO_SECRETS_KEY = bytes.fromhex("a72a44da31993890cd40c2b2f4a0958fbffe520e317284435c1b4dd670bf333c")
"""`E(zero, zero)` (2)."""


@dataclass(frozen=True)
class Roster:
    """A roster that `groups.verify_roster` has accepted."""

    header: RosterHeader
    entries: list[Entry]
    caps: list[merkle.Nodes]


def statement(
    kind: Kind, circuit: Circuit, output: bytes, more: Fields, suite: Suite = Suite.KKW
) -> bytes:
    """`Statement(kind; more fields)` (7)."""
    return transcript(
        "statement",
        {
            "version": VERSION,
            "suite": suite,
            "kind": kind,
            "witness bits": circuit.size.witness_bits,
            "gates": circuit.size.gates,
            "output": output,
            **more,
        },
    )


def proves(proof: AnyProof, kind: Kind, circuit: Circuit, output: bytes, more: Fields) -> bool:
    claim = statement(kind, circuit, output, more, suite_of(proof))
    if isinstance(proof, VoleProof):
        return vole.holds(circuit, output, claim, proof)
    return kkw.holds(circuit, output, claim, proof)


def is_key_proof(proof: AnyProof, kind: Kind, public_key: bytes, digest: bytes) -> bool:
    """`KeyProof(kind, y, digest)` (7.2)."""
    return proves(proof, kind, KeyCircuit(), public_key, {"message": digest})


def verify_suite(signature: PostQuantumSignature | Ballot, suite: Suite) -> None:
    """For a verifier that insists on a suite. It checks no proof."""
    require(suite_of(signature.proof) == suite, Code.WRONG_SUITE, "it is of the other suite")


def verify_compact(signature: RingSignature | GroupSignature | Ballot) -> None:
    """For a verifier that insists on the compact form. It checks no proof."""
    tree = signature.roster.summary if isinstance(signature, GroupSignature) else signature.summary
    largest = cap_heights(suite_of(signature.proof), merkle.depth_of(tree.members))[-1]
    require(signature.cap_height == largest, Code.NOT_COMPACT, "it is not in the compact form")


def verify_plain(signature: PlainSignature, signer: bytes, message: bytes) -> None:
    """`message` is the SHA-256 of the signed bytes, here and below (7.2)."""
    holds = is_key_proof(signature.proof, Kind.PLAIN, signature.signer, signature.message)
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    require(signature.signer == signer, Code.WRONG_SIGNER, "another key signed")
    require(signature.message == message, Code.WRONG_MESSAGE, "another message was signed")


def verify_pen_name(signature: RingSignature | Claim, pen_name: bytes) -> None:
    """For a verifier that expects a pen name. It checks no proof."""
    require(signature.pen_name == pen_name, Code.WRONG_PEN_NAME, "it is not under that pen name")


def verify_claim(claim: Claim, signer: bytes, pen_name: bytes, message: bytes) -> None:
    """(7.6)"""
    output = claim.pen_name + claim.signer
    holds = proves(claim.proof, Kind.CLAIM, ClaimCircuit(), output, {"message": claim.message})
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    require(claim.signer == signer, Code.WRONG_SIGNER, "another key signed")
    require(claim.message == message, Code.WRONG_MESSAGE, "another message was signed")
    verify_pen_name(claim, pen_name)


def check_safe(keys: merkle.Nodes) -> None:
    """(7.3)"""
    is_safe = ZERO_SECRETS_KEY not in keys
    require(is_safe, Code.UNSAFE_RING, "the ring holds the key of the all-zero secret")


def caps_of(ring: Ring) -> list[merkle.Nodes]:
    if ring.caps is None:
        raise Failure(Code.RING_NEEDED, "a cap above the root needs the ring's keys")
    return ring.caps


def ring_circuit(
    signature: RingSignature | Ballot, ring: Ring, scope_block: bytes | None
) -> tuple[Circuit, merkle.Nodes]:
    """The circuit, and the cap that the statement has (7.4, 7.6, vole 9.1)."""
    summary, height = signature.summary, signature.cap_height
    has_pen = signature.kind is Kind.PEN_SIGNATURE
    if suite_of(signature.proof) is Suite.VOLE:
        # The last cap is the leaves: the keys, then padding that is not the lookup's.
        keys = caps_of(ring)[-1][: summary.members]
        return PenLookup(keys) if has_pen else RingLookup(keys, scope_block), ()
    cap = caps_of(ring)[height] if height else (summary.root,)
    depth = merkle.depth_of(summary.members)
    return PenCircuit(depth, cap) if has_pen else RingCircuit(depth, cap, scope_block), cap


def tag_block(signature: RingSignature, ring: Ring) -> bytes | None:
    """What the signer's key encrypts to give the tag, if there is one (7.4, 7.7, 7.10)."""
    if signature.kind is Kind.SCOPED_SIGNATURE:
        return transcript("ring scope", {"ring": ring.id, "scope": signature.scope})
    if signature.kind is Kind.SCOPED_RING:
        return transcript("scope", {"suite": SUITE, "scope": signature.scope})
    if signature.kind is Kind.COSIGNATURE:
        return transcript("cosign", {"ring": ring.id, "message": signature.message})
    return None


def verify_ring_proof(signature: RingSignature, ring: Ring, scope: bytes, message: bytes) -> None:
    """`scope` is in normal form C, or empty if none is expected (7.4, 7.6, 7.7).

    A caller that relies on the tag must also call `verify_new_tag`, or else `verify_old_kind`.
    """
    require(ring_id(signature.summary) == ring.id, Code.WRONG_RING, "it is for another ring")
    circuit, cap = ring_circuit(signature, ring, tag_block(signature, ring))
    more = {
        "ring": ring.id,
        "cap": b"".join(cap),
        "scope": signature.scope,
        "message": signature.message,
    }
    output = (signature.pen_name or signature.tag) + ZERO
    holds = proves(signature.proof, signature.kind, circuit, output, more)
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    require(signature.scope == scope, Code.WRONG_SCOPE, "its scope is not the expected one")
    require(signature.message == message, Code.WRONG_MESSAGE, "another message was signed")


def hashes_a_level(signature: RingSignature | Ballot) -> bool:
    """(6)"""
    return signature.cap_height < merkle.depth_of(signature.summary.members)


def verify_new_tag(signature: RingSignature) -> None:
    """For a verifier that was not asked to take old tags (7.10). It checks no proof."""
    require(signature.kind is not Kind.SCOPED_RING, Code.OLD_TAG, f"its kind is old. {OLD_TAGS}")
    if signature.kind is Kind.COSIGNATURE:
        require(not hashes_a_level(signature), Code.OLD_TAG, f"it hashes a level. {OLD_TAGS}")


def verify_old_kind(signature: RingSignature) -> None:
    """For a verifier that takes old tags, so that no member signs once in each kind (7.10)."""
    is_new = signature.kind is Kind.SCOPED_SIGNATURE
    require(not is_new, Code.WRONG_KIND, "a new scoped signature does not go with old tags")


def verify_attachment(attached: AttachedSignature) -> None:
    """It comes just after the check of the pen name (7.9, 11)."""
    is_signed = sha256(attached.contents).digest() == attached.signature.message
    require(is_signed, Code.WRONG_MESSAGE, "another message is attached")


def verify_group(signature: GroupSignature, roster: Roster, message: bytes) -> None:
    """(8.4)"""
    claimed = signature.roster
    require(claimed.group_id == roster.header.group_id, Code.WRONG_GROUP, "it is for another group")
    require(claimed == roster.header, Code.WRONG_ROSTER, "it is under another roster")
    circuit: Circuit
    cap: merkle.Nodes
    if suite_of(signature.proof) is Suite.VOLE:
        circuit = GroupLookup(tuple(map(b"".join, roster.entries)), signature.x)
        cap, zeros = (), 2 * ZERO
    else:
        cap, zeros = roster.caps[signature.cap_height], ZERO
        circuit = GroupCircuit(merkle.depth_of(claimed.summary.members), cap, signature.x)
    more = {
        "roster": claimed.id,
        "cap": b"".join(cap),
        "tag salt": signature.tag_salt,
        "message": signature.message,
    }
    holds = proves(signature.proof, Kind.GROUP, circuit, signature.tag + zeros, more)
    require(holds, Code.INVALID_PROOF, "the proof does not hold")
    require(signature.message == message, Code.WRONG_MESSAGE, "another message was signed")


def verify_opening_proof(opening: Opening, signature: GroupSignature, roster: Roster) -> None:
    """Shows that the holder of `opening.entry.member` made a signature that is valid (8.5).

    It is step 5 of 8.6, so the caller has checked the signature itself.
    """
    digest = signature.digest
    require(opening.signature_digest == digest, Code.WRONG_OPENING, "it opens another signature")
    require(opening.entry in roster.entries, Code.WRONG_OPENING, "its entry is not in the roster")
    tracing, member = opening.entry
    circuit = OpeningCircuit(xor(signature.x, member))
    more = {"signature": digest, "member": member}
    holds = proves(opening.proof, Kind.OPENING, circuit, tracing + signature.tag, more)
    require(holds, Code.WRONG_OPENING, "the proof of opening does not hold")
