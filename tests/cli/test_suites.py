"""Suite 2 from the command line, beside suite 1."""

import hashlib
from pathlib import Path

import pytest
from board import OPEN
from support import strangers, write_ring

KKW, VOLE = "kkw64-lowmc58-sha256", "vole250-lowmc58-sha256"
RING = ["--ring", "staff"]


@pytest.fixture
def signer(alice):
    write_ring("staff", [alice.public_key, *strangers(9)])
    Path("memo").write_text("We object.\n")
    return alice


@pytest.mark.parametrize("form", ["armor", "binary", "json"])
def test_each_form_verifies_inspects_and_converts(signer, outsider, form):
    signed = signer.json("sign", "memo", *RING, "--suite", "vole", "--compact", "--format", form)
    checked = outsider.json("verify", "memo", *RING, "--suite", "vole", "--compact")
    assert signed["suite"] == checked["suite"] == VOLE
    assert outsider.json("inspect", "memo.oneof")["suite"] == VOLE
    outsider.run("export", "memo.oneof", "-o", "as.json")
    again = outsider.run("export", "as.json", "--format", form).stdout
    assert again == Path("memo.oneof").read_bytes()
    outsider.fails(3, "ring_needed", "verify", "memo", "--ring", signed["ring_id"])


def test_a_verifier_can_insist(signer, outsider):
    assert signer.json("sign", "memo", *RING)["suite"] == KKW
    assert outsider.json("verify", "memo", *RING, "--suite", "kkw")["suite"] == KKW
    assert "kkw" in outsider.fails(1, "wrong_suite", "verify", "memo", *RING, "--suite", "vole")
    outsider.fails(1, "not_compact", "verify", "memo", *RING, "--compact")
    signer.run("sign", "memo", "--plain", "--suite", "vole", "--force")
    plain = ["verify", "memo", "--signer", signer.public_key]
    assert outsider.json(*plain)["suite"] == VOLE
    outsider.fails(1, "wrong_suite", *plain, "--suite", "kkw")
    outsider.fails(2, "usage", *plain, "--compact")


def test_a_batch_finds_one_key_in_two_suites(signer, outsider):
    for suite in ["kkw", "vole"]:
        Path(suite).write_text(suite)
        signer.run("sign", suite, *RING, "--scope", "poll", "--suite", suite)
    report = outsider.json("verify", "kkw", "vole", *RING, "--scope", "poll", status=1)
    assert report["error"]["code"] == "repeated_tag"
    assert [row["suite"] for row in report["results"]] == [KKW, VOLE]
    assert report["shared_tags"][0]["files"] == ["kkw", "vole"]


@pytest.mark.parametrize(("signed", "opened"), [("vole", "kkw"), ("kkw", "vole"), ("vole", "vole")])
def test_an_opening_may_be_of_either_suite(manager, ana, outsider, signed, opened):
    ana.run("sign", "memo", "--group", "board", "--suite", signed, "--force")
    assert manager.json(*OPEN, "--proof", "proof", "--suite", opened)["member"] == "Ana"
    assert outsider.json("inspect", "proof")["suite"].startswith(opened)
    checked = outsider.json("verify", "memo", "--group", "roster1", "--opening", "proof")
    assert checked["public_key"] == ana.public_key
    manager.fails(2, "usage", *OPEN, "--suite", opened)


def test_a_hash_preimage_is_proven_in_under_85_kb(outsider):
    Path("secret").write_bytes(b"x" * 55)
    prove = ["circuit", "prove", "sha256", "--secret", "0=secret", "--system", "vole", "-o", "p"]
    outsider.fails(2, "usage", *prove, "--soundness", "256")
    outsider.fails(2, "usage", *prove, "--parties", "8")
    proven = outsider.json(*prove, "--format", "json")
    assert proven["bytes"] <= 85_000 and proven["soundness_bits"] == 255
    verify = ["circuit", "verify", "sha256", "p", "--output"]
    assert outsider.json(*verify, hashlib.sha256(b"x" * 55).hexdigest())["system"] == "vole"
    outsider.fails(1, "invalid_proof", *verify, "0" * 64)
