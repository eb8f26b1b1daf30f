"""The suites, and the rules of form in which the first two differ (3, 6, 12, vole 9)."""

from enum import IntEnum

from .circuits import MAX_CAP_HEIGHT
from .proof import Proof
from .vole_proof import VoleProof

AnyProof = Proof | VoleProof


class Suite(IntEnum):
    KKW = 1
    VOLE = 2
    SSH = 3


SUITE_NAME = "kkw64-lowmc58-sha256"
VOLE_SUITE_NAME = "vole250-lowmc58-sha256"
SSH_SUITE_NAME = "ssh-ed25519-sha256"
SUITES = {SUITE_NAME: Suite.KKW, VOLE_SUITE_NAME: Suite.VOLE, SSH_SUITE_NAME: Suite.SSH}


def suite_of(proof: AnyProof) -> Suite:
    return Suite.VOLE if isinstance(proof, VoleProof) else Suite.KKW


def cap_heights(suite: Suite, depth: int) -> range:
    """Those that a signature may have. The largest is the compact form."""
    if suite is Suite.VOLE:
        return range(depth, depth + 1)
    return range(min(depth, MAX_CAP_HEIGHT) + 1)
