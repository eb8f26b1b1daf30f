"""When a signature for a ring of SSH keys is valid (12.3, 12.4). It is not post-quantum."""

from dataclasses import dataclass

from . import ed25519
from .failure import Code, require
from .files import SSH_CHALLENGE_BYTES, VERSION, Kind, SshSignature, ssh_ring_id
from .notation import transcript, xor
from .suites import Suite

NOT_POST_QUANTUM = (
    "This signature is not post-quantum: "
    "a quantum computer could forge it, though not find its signer."
)


@dataclass(frozen=True)
class SshRing:
    """Its keys are usable, and sorted (12.1)."""

    keys: list[bytes]

    @property
    def id(self) -> bytes:
        return ssh_ring_id(self.keys)


def scalar(data: bytes) -> int:
    return int.from_bytes(data, "little")


def commitment(key: bytes, c: bytes, s: bytes) -> bytes:
    """`R[i]` of step 1."""
    s_b = ed25519.multiply(scalar(s), ed25519.BASE)
    c_a = ed25519.multiply(scalar(c), ed25519.point_of(key))
    return ed25519.encode(ed25519.add(s_b, ed25519.negate(c_a)))


def challenge(keys: list[bytes], message: bytes, commitments: list[bytes]) -> bytes:
    """`c` of step 2."""
    digest = transcript(
        "ssh ring",
        {
            "version": VERSION,
            "suite": Suite.SSH,
            "kind": Kind.SSH_RING,
            "keys": b"".join(keys),
            "message": message,
            "commitments": b"".join(commitments),
        },
    )
    return digest[:SSH_CHALLENGE_BYTES]


def verify_proof(signature: SshSignature) -> None:
    """For the signature's own keys and message."""
    rows = list(zip(signature.keys, signature.challenges, signature.responses, strict=True))
    for key, c, s in rows:
        require(ed25519.is_usable(key), Code.INVALID_PROOF, "one of its keys is not usable")
        require(0 < scalar(s) < ed25519.L, Code.INVALID_PROOF, "a response is out of range")
        require(scalar(c) != 0, Code.INVALID_PROOF, "a challenge is zero")
    expected = challenge(signature.keys, signature.message, [commitment(*row) for row in rows])
    require(xor(*signature.challenges) == expected, Code.INVALID_PROOF, "the proof does not hold")


def verify_signature(
    signature: SshSignature, ring: SshRing, message: bytes, *, subset: bool = False
) -> None:
    """With `subset`, the ring may have keys that the signature lacks."""
    verify_proof(signature)
    signed, listed = set(signature.keys), set(ring.keys)
    require(signed <= listed, Code.WRONG_RING, "one of its keys is not in the list")
    if not subset:
        require(listed <= signed, Code.WRONG_RING, "it lacks a key of the list")
    require(signature.message == message, Code.WRONG_MESSAGE, "another message was signed")
