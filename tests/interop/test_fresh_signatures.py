"""The second verifier accepts what this build signs, with keys that it has never seen."""

import json
from pathlib import Path

import pytest
from interop_support import assert_both_say
from support import strangers

MESSAGE = Path("message")
SIGNED = {"message": MESSAGE, "signature": "signature.json"}
AS_JSON = ("--format", "json", "--force")


def sign(user, *options):
    MESSAGE.write_bytes(bytes(range(256)))
    user.json("sign", MESSAGE, *options, *AS_JSON, "-o", "signature.json")
    return json.loads(Path("signature.json").read_text())


def assert_valid_for_its_message_alone(user, inputs):
    assert_both_say("valid", user, SIGNED | inputs)
    Path("other").write_bytes(MESSAGE.read_bytes()[1:])
    assert_both_say("wrong_message", user, SIGNED | inputs | {"message": "other"})


@pytest.mark.parametrize("suite", ["kkw", "vole"])
def test_plain(suite, alice, outsider):
    sign(alice, "--plain", "--suite", suite)
    assert_valid_for_its_message_alone(outsider, {"signer": alice.public_key, "suite": suite})


def make_ring(user, members):
    user.json("ring", "create", "ring", "me", *strangers(members - 1))
    user.json("ring", "export", "ring", *AS_JSON, "-o", "ring.json")


# 256 members give the highest cap that is selected in one piece.
@pytest.mark.parametrize(
    ("members", "cap_height", "scope"),
    [(5, 0, None), (256, 8, None), (2, 1, "poll \U0001f5f3".ljust(1021, "x"))],
    ids=["ring", "compact", "longest scope"],
)
def test_ring(members, cap_height, scope, alice, outsider):
    make_ring(alice, members)
    # A scope needs no `--compact`, since a proof with a tag hashes no level.
    options = ["--scope", scope] if scope else ["--compact"] if cap_height else []
    assert sign(alice, "--ring", "ring", "--suite", "kkw", *options)["cap_height"] == cap_height
    inputs = {"ring": "ring.json"} | ({"scope": scope} if scope else {})
    assert_valid_for_its_message_alone(outsider, inputs)


@pytest.mark.parametrize(("members", "scope"), [(256, None), (2, "poll \U0001f5f3")])
def test_ring_in_suite_2(members, scope, alice, outsider):
    make_ring(alice, members)
    sign(alice, "--ring", "ring", "--suite", "vole", *(["--scope", scope] if scope else []))
    inputs = {"ring": "ring.json", "suite": "vole"} | ({"scope": scope} if scope else {})
    assert_valid_for_its_message_alone(outsider, inputs)


def test_group_in_every_form_and_its_openings(new_user, outsider):
    manager = new_user("manager", key=False)
    manager.json("group", "create", "club")
    manager.json("group", "export", "club", "-o", "empty.group")
    members = {name: new_user(name) for name in ("alice", "bob")}
    for name, member in members.items():
        member.json("group", "import", "empty.group")
        member.json("group", "request", "club", "--key", "me", "--as", name, "-o", name)
    for credential in manager.json("group", "admit", "club", *members)["credentials"]:
        Path("code").write_text(credential["code"])
        joining = (credential["path"], "--code-file", "code")
        members[credential["member"]].json("group", "join", *joining)
    manager.json("group", "export", "club", *AS_JSON, "-o", "group.json")

    assert sign(members["alice"], "--group", "club", "--compact")["cap_height"] == 1
    assert_valid_for_its_message_alone(outsider, {"group": "group.json"})
    assert sign(members["bob"], "--group", "club")["cap_height"] == 0
    assert_valid_for_its_message_alone(outsider, {"group": "group.json"})

    opening = ("-s", "signature.json", "--group", "club", "--proof", "opening.json")
    manager.json("open", MESSAGE, *opening, *AS_JSON)
    entry = json.loads(Path("opening.json").read_text())["entry"]
    assert entry["member"] == members["bob"].public_key
    assert_valid_for_its_message_alone(outsider, {"group": "group.json", "opening": "opening.json"})

    sign(members["alice"], "--group", "club", "--suite", "vole")
    manager.json("open", MESSAGE, *opening, "--suite", "vole", *AS_JSON)
    proof = json.loads(Path("opening.json").read_text())
    assert (proof["suite"][:4], proof["entry"]["member"]) == ("vole", members["alice"].public_key)
    inputs = {"group": "group.json", "opening": "opening.json", "suite": "vole"}
    assert_valid_for_its_message_alone(outsider, inputs)
