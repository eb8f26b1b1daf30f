"""The two proof systems, and the rules of form in which they differ (3, 6, vole 9)."""

from enum import IntEnum

from .circuits import MAX_CAP_HEIGHT
from .proof import Proof
from .vole_proof import VoleProof

AnyProof = Proof | VoleProof


class Suite(IntEnum):
    KKW = 1
    VOLE = 2


SUITE_NAME = "kkw64-lowmc58-sha256"
VOLE_SUITE_NAME = "vole250-lowmc58-sha256"
SUITES = {SUITE_NAME: Suite.KKW, VOLE_SUITE_NAME: Suite.VOLE}


def suite_of(proof: AnyProof) -> Suite:
    return Suite.VOLE if isinstance(proof, VoleProof) else Suite.KKW


def cap_heights(suite: Suite, depth: int) -> range:
    """Those that a signature may have. The largest is the compact form."""
    if suite is Suite.VOLE:
        return range(depth, depth + 1)
    return range(min(depth, MAX_CAP_HEIGHT) + 1)
