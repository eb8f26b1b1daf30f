"""When a teller is valid (13.2, 13.3)."""

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from .failure import Code, Failure, require
from .files import Kind, Poll, Teller
from .verify import is_key_proof


def check_encryption_key(key: bytes) -> None:
    """Every scalar of X25519 is a multiple of 8, so each gives zero for a point of small order."""
    try:
        X25519PrivateKey.generate().exchange(X25519PublicKey.from_public_bytes(key))
    except ValueError:
        raise Failure(Code.INVALID_TELLER, "nobody can encrypt to a teller's key") from None


def verify_teller(teller: Teller) -> None:
    check_encryption_key(teller.encryption_key)
    holds = is_key_proof(teller.proof, Kind.TELLER, teller.key, teller.digest)
    require(holds, Code.INVALID_TELLER, "a teller's proof does not hold")


def verify_tellers(poll: Poll) -> None:
    for teller in poll.tellers:
        verify_teller(teller)
