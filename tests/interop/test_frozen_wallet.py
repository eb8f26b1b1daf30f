"""The stored wallets of schemas 2 and 3, and the stored pen, still do their jobs."""

import json
import shutil
from pathlib import Path

import pytest
from interop_support import MANIFEST, VECTORS, load
from support import CLOSES, User, after_closing

SAMPLE = MANIFEST["sample"]
STORED = VECTORS / "wallet-2"
HISTORY = VECTORS / "history"
MESSAGE = VECTORS / "message.txt"
VOLE = ("--suite", "vole")


@pytest.fixture
def ada(tmp_path):
    """Knows the sample's passphrase, and has no wallet yet."""
    return User(tmp_path / "home-ada", SAMPLE["passphrase"])


def copy_wallet_to(user, folder=STORED):
    user.wallet.parent.mkdir(mode=0o700, parents=True)
    shutil.copyfile(folder / "wallet.db", user.wallet)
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


@pytest.mark.parametrize("source", ["wallet.db", "wallet.backup"])
def test_wallet_of_schema_3_remembers_its_votes_and_its_turn(source, ada):
    stored = VECTORS / "wallet-3"
    secret, public, bundle = (stored / f"{name}.bin" for name in ("secret", "open", "published"))
    if source == "wallet.db":
        copy_wallet_to(ada, stored)
    else:
        ada.json("wallet", "restore", stored / source)
    assert ada.json("wallet", "check")["secrets_checked"]
    assert ada.json("ring", "show", "members")["list_id"] == load("rosters/staff.json")["list_id"]

    as_ada = ("--key", "ada", "--force", "-o", "vote")
    ada.json("poll", "vote", public, "yes", *as_ada)
    ada.fails(4, "already_voted", "poll", "vote", public, "no", *as_ada)
    ada.fails(4, "already_voted", "poll", "vote", secret, "yes", *as_ada)

    def unwrapping(poll, bundle):
        digest = ada.json("inspect", bundle)["digest"]
        return "poll", "unwrap", poll, bundle, "--bundle", digest, "--force", "-o", "last"

    def new_bundle(poll):
        ada.json("poll", "vote", poll, "no", "--never-sent", *as_ada)
        ada.json("poll", "collect", poll, "vote", "--force", "-o", "bundle")
        return "bundle"

    teller = after_closing(ada)
    teller.json(*unwrapping(secret, bundle))
    assert ada.json("poll", "count", secret, "last")["counts"] == {"yes": 1, "no": 0}
    teller.fails(4, "already_unwrapped", *unwrapping(secret, new_bundle(secret)))

    # Only the wallet that made the teller's key knows all that the key has done.
    question = ("--ring", "staff", "--question", "Again?", "--choice", "yes", "no")
    tellers = ("--teller", stored / "teller.bin", "--closes", CLOSES)
    ada.json("poll", "create", *question, *tellers, "-o", "poll")
    if source == "wallet.db":
        teller.json(*unwrapping("poll", new_bundle("poll")))
    else:
        teller.fails(4, "may_have_unwrapped", *unwrapping("poll", new_bundle("poll")))
