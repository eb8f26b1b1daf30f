"""The stored wallet of schema 2 and the stored pen still do their jobs."""

import json
import shutil
from pathlib import Path

import pytest
from interop_support import MANIFEST, VECTORS, load
from support import User

SAMPLE = MANIFEST["sample"]
STORED = VECTORS / "wallet-2"
HISTORY = VECTORS / "history"
MESSAGE = VECTORS / "message.txt"
VOLE = ("--suite", "vole")


@pytest.fixture
def ada(tmp_path):
    """Knows the sample's passphrase, and has no wallet yet."""
    return User(tmp_path / "home-ada", SAMPLE["passphrase"])


def copy_wallet_to(user):
    user.wallet.parent.mkdir(mode=0o700, parents=True)
    shutil.copyfile(STORED / "wallet.db", user.wallet)
    user.wallet.chmod(0o600)


@pytest.mark.parametrize("source", ["wallet.db", "wallet.backup"])
def test_wallet_of_schema_2_opens_whole_and_works(source, ada):
    if source == "wallet.db":
        copy_wallet_to(ada)
    else:
        ada.json("wallet", "restore", STORED / source)
        ada.json("wallet", "passwd", "--no-passphrase")
        ada.json("group", "import", HISTORY / "board-4.bin")
    assert ada.json("wallet", "check")["secrets_checked"]
    keys = ada.json("key", "list")["keys"]
    assert {key["name"]: key["public_key"] for key in keys} == SAMPLE["keys"]
    records = ada.json("group", "show", "board")["records"]
    revoked = sorted((record["member"], record["revoked"]) for record in records)
    assert revoked == [("fay", 0), ("gus", 0), ("gus", 3), ("hal", 0), ("ivy", 0)]
    [recorded] = ada.json("group", "openings", "board")["openings"]
    assert (recorded["member"], recorded["roster"], recorded["reason"]) == ("gus", 1, "a sample")

    # The tracing keys of the board come from seeds, and those of the council are stored.
    for group, signature, member in [
        ("board", HISTORY / "sealed.sig.json", "gus"),
        ("council", VECTORS / "vole-group.sig.json", "Ada"),
    ]:
        assert ada.json("open", MESSAGE, "-s", signature, "--group", group)["member"] == member

    ada.json("group", "revoke", "board", "hal")
    ada.json("group", "seal", "board", "--format", "json", "-o", "seal")
    seal = json.loads(Path("seal").read_text())
    assert seal["roster_number"] == 5
    assert seal["signatures"] == load("history/seal.json")["signatures"]


def test_stored_pen_signs_under_its_old_name(ada, outsider):
    copy_wallet_to(ada)
    ring = ("--ring", VECTORS / "ring.json")
    name = outsider.json("verify", MESSAGE, "-s", STORED / "pen.sig.bin", *ring)["pen_name"]
    ada.json(
        "sign", MESSAGE, *ring, "--pen", STORED / "pen.asc", "--own-pen", *VOLE, "-o", "new.sig"
    )
    assert outsider.json("verify", MESSAGE, "-s", "new.sig", *ring)["pen_name"] == name
