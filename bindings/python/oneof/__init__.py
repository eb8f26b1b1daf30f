"""Post-quantum ring and group signatures. `_native.pyi`, beside this file, documents each name.

    key = oneof.SecretKey.generate()
    ring = oneof.Ring([key.public_key(), *others])
    signature = oneof.sign(key, ring, b"memo", suite="vole")
    oneof.verify(signature, ring, b"memo")  # Raises NotValid unless it is valid.

Objects are immutable, and any thread may use them. Long jobs release the GIL.
"""

from ._native import *  # noqa: F403
from ._results import Batch as Batch
from ._results import Error as Error
from ._results import NotValid as NotValid
from ._results import RingWarning as RingWarning
from ._results import Shown as Shown
