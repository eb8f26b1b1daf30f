"""Pen names, co-signatures and attached messages, with the attempts that must fail."""

import json
from pathlib import Path

import pytest
from support import User, strangers, write_ring

RING = ["--ring", "staff"]
VOLE = ["--suite", "vole"]


@pytest.fixture
def members(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    users = [User(tmp_path / name) for name in ("first", "second")]
    for user in users:
        user.run("init", "--no-passphrase")
        user.public_key = user.json("key", "new", "me")["public_key"]
    write_ring("staff", [user.public_key for user in users] + strangers(6))
    for name in ("one", "two"):
        Path(name).write_bytes(f"Letter {name}\r\n".encode())
    return users


def new_pen(user, path):
    return user.json("pen", "new", *RING, "-o", path, "--unencrypted")["pen_name"]


def rewrite(user, path, **fields):
    document = json.loads(user.json("export", path)["content"]) | fields
    Path(path).write_text(json.dumps({k: v for k, v in document.items() if v is not None}))


@pytest.mark.parametrize("suite", ["kkw", "vole"])
def test_follow_ups_pass_and_an_impostor_fails(members, suite):
    source, impostor = members
    name = new_pen(source, "pen")
    source.run("sign", "one", "two", *RING, "--pen", "pen", "--suite", suite)
    source.run("verify", "one", "two", *RING, "--same-signer", "--pen-name", name)

    impostor.run("sign", "two", *RING, "--pen", "pen", "--force", status=4)
    impostor.run("pen", "claim", "two", "--pen", "pen", "--force", status=4)
    new_pen(impostor, "own")
    impostor.run("sign", "two", *RING, "--pen", "own", "--suite", suite, "--force")
    source.fails(1, "not_same_signer", "verify", "one", "two", *RING, "--same-signer")
    source.fails(1, "wrong_pen_name", "verify", "two", *RING, "--pen-name", name)
    rewrite(impostor, "two.oneof", pen_name=name)
    source.fails(1, "invalid_proof", "verify", "two", *RING, "--pen-name", name)


def test_the_key_without_its_pen_has_another_name(members):
    source = members[0]
    name = new_pen(source, "pen")
    assert new_pen(source, "next") != name
    source.run("pen", "claim", "one", "--pen", "next", *VOLE)
    rewrite(source, "one.oneof", pen_name=name)
    source.fails(1, "invalid_proof", "verify", "one", "--signer", "me", "--pen-name", name)


def test_a_claim_and_a_plain_signature_do_not_pass_for_each_other(members):
    source, other = members
    claimed = ["--signer", source.public_key, "--pen-name", new_pen(source, "pen")]
    source.run("pen", "claim", "one", "--pen", "pen")
    source.run("sign", "two", "--plain")
    other.run("verify", "one", *claimed)
    other.fails(1, "wrong_signer", "verify", "one", "--signer", "me", *claimed[2:])
    other.fails(1, "wrong_kind", "verify", "one", *claimed[:2])
    other.run("verify", "two", *claimed, status=1)


def test_a_pen_stays_in_its_ring_unless_told(members):
    source = members[0]
    new_pen(source, "pen")
    write_ring("other", [source.public_key, *strangers(7, seed=1)])
    words = ["sign", "one", "--ring", "other", "--pen", "pen", *VOLE]
    assert "--other-ring" in source.json(*words, status=None)["error"]["message"]
    assert not Path("one.oneof").exists()
    source.run(*words, "--other-ring")


def test_one_member_counts_once_in_any_suite_or_form(members):
    first, second = members
    forms = {"a": [], "b": ["--compact", "--format", "json"], "c": [*VOLE, "--format", "binary"]}
    for path, form in forms.items():
        first.run("sign", "one", *RING, "--cosign", *form, "-o", path)
    first.run("sign", "one", *RING, *VOLE, "-o", "untagged")
    first.run("sign", "one", *RING, *VOLE, "--scope", "letter", "-o", "scoped")
    second.run("sign", "two", *RING, *VOLE, "--cosign", "-o", "elsewhere")
    words = ["verify", "one", *RING, "--at-least", "2"]
    for path in [*forms, "a", "untagged", "scoped", "elsewhere"]:
        words += ["-s", path]
    first.fails(1, "too_few_signers", *words)
    second.run("sign", "one", *RING, *VOLE, "--cosign", "-o", "d")
    assert first.json(*words, "-s", "d")["signers"] == 2


def test_a_key_under_another_name_is_no_second_signer(members):
    first, second = members
    first.run("key", "export", "me", "--unencrypted", "-o", "key")
    second.run("key", "import", "key", "--name", "alias")
    first.run("sign", "one", *RING, *VOLE, "--cosign", "-o", "a")
    second.run("sign", "one", *RING, *VOLE, "--cosign", "--key", "alias", "-o", "b")
    assert (
        first.json("verify", "one", *RING, "--at-least", "1", "-s", "a", "-s", "b")["signers"] == 1
    )


def test_no_scope_made_of_a_cosignatures_fields_gives_its_tag(members):
    signed = members[0].json("sign", "one", *RING, *VOLE, "--cosign")
    ring_id, digest = signed["ring_id"], members[0].json("inspect", "one.oneof")["message_sha256"]
    for scope in ["cosign", ring_id, digest, ring_id + digest, "cosign" + ring_id + digest]:
        scoped = members[0].json("sign", "one", *RING, *VOLE, "--scope", scope, "--force")
        assert scoped["tag"] != signed["tag"]


def test_a_message_is_attached_up_to_its_limit(members):
    source = members[0]
    words = ["sign", "large", *RING, *VOLE, "--attach"]
    Path("large").write_bytes(bytes(64 << 20))
    source.run(*words)
    source.run("verify", "large.oneof", *RING, "--extract", "out")
    assert Path("out").read_bytes() == Path("large").read_bytes()
    Path("large").write_bytes(bytes((64 << 20) + 1))
    source.fails(3, "over_limit", *words, "--force")


def test_an_attached_signature_shows_the_suite_of_its_proof(members):
    signed = members[0].json("sign", "one", *RING, *VOLE, "--attach")
    shown = members[0].json("inspect", "one.oneof")
    assert (shown["suite"], shown["ring_id"]) == (signed["suite"], signed["ring_id"])


def test_a_summary_is_silent_on_tags_where_there_are_none(members):
    members[0].run("sign", "one", "two", *RING, *VOLE)
    printed = members[0].run("verify", "one", "two", *RING).stdout.decode()
    assert printed.splitlines()[-1] == "2 of 2 files valid."
    members[0].fails(1, "not_same_signer", "verify", "one", "two", *RING, "--same-signer")


def test_only_the_signed_message_is_extracted(members):
    source, reader = members
    source.run("sign", "one", *RING, *VOLE, "--attach", "-o", "letter")
    Path("mail").write_text(f"Added words\n{Path('letter').read_text()}More words\n")
    reader.run("verify", "mail", *RING, "--extract", "out")
    assert Path("out").read_bytes() == Path("one").read_bytes()
    reader.fails(1, "wrong_message", "verify", "mail", *RING, "-s", "mail")

    reader.run("export", "letter", "--format", "binary", "-o", "binary")
    Path("forged").write_bytes(Path("binary").read_bytes().replace(b"Letter one", b"Letter two"))
    reader.fails(1, "wrong_message", "verify", "forged", *RING, "--extract", "nothing")
    assert not Path("nothing").exists()
