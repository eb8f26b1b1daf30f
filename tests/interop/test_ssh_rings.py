"""Rings of SSH keys: what the manifest of `ssh/` cannot say."""

import base64
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from interop_support import VECTORS, assert_both_say, inputs_of, outcome, python_says, python_words
from oneof_verify import cli, ed25519, reading, ssh_list
from oneof_verify.notation import u32

STORED = VECTORS / "ssh"


@pytest.mark.parametrize(("case", "warns"), [("ssh: binary", True), ("vole: plain", False)])
def test_second_verifier_says_what_is_not_post_quantum(case, warns, capsys):
    assert cli.main(python_words(inputs_of(case))) == 0
    verdict, _, rest = capsys.readouterr().out.partition("\n")
    assert (verdict, "not post-quantum" in rest) == ("valid", warns)


def test_every_form_is_the_same_signature(outsider):
    forms = {"json": "json", "bin": "binary", "asc": "armor"}
    files = [(STORED / f"team.sig.{suffix}").read_bytes() for suffix in forms]
    for form, data in zip(forms.values(), files, strict=True):
        assert outsider.run("export", STORED / "team.sig.bin", "--format", form).stdout == data
        assert reading.read_signature(data) == reading.read_signature(files[0])


def test_a_fresh_signature_by_a_fresh_key_in_a_list_that_windows_saved(outsider):
    key, encoding = Ed25519PrivateKey.generate(), serialization.Encoding
    clear = (serialization.PrivateFormat.OpenSSH, serialization.NoEncryption())
    Path("key").touch(0o600)
    Path("key").write_bytes(key.private_bytes(encoding.PEM, *clear))
    line = key.public_key().public_bytes(encoding.OpenSSH, serialization.PublicFormat.OpenSSH)
    text = (STORED / "team.keys").read_text() + line.decode()
    Path("list").write_text(text, encoding="utf-16", newline="\r\n")
    inputs = {"message": VECTORS / "message.txt", "signature": "signature", "ring": "list"}
    words = ("--ring", "list", "--ssh-key", "key", "-o", "signature")
    ring_id = outsider.json("sign", inputs["message"], *words)["ring_id"]
    assert_both_say("valid", outsider, inputs | {"id": ring_id})


@pytest.mark.parametrize(
    ("number", "is_point"), [(1, True), (ed25519.P + 1, False), (2**255 + 1, False), (2, False)]
)
def test_second_verifier_decodes_only_the_canonical_form_of_a_point(number, is_point):
    assert (ed25519.decode(number.to_bytes(32, "little")) is not None) == is_point


@pytest.mark.parametrize(
    "key_type",
    [
        "ssh-ed25519",
        "ecdsa-sha2-nistp256",
        "sk-ssh-ed25519@openssh.com",
        "sk-ecdsa-sha2-nistp256@openssh.com",
        "ssh-ed25519-cert-v01@openssh.com",
        "ssh-rsa-cert-v01@openssh.com",
    ],
)
def test_a_key_of_each_usual_type_is_noticed_in_a_name(key_type, outsider):
    # Lists run together like this when the first lacks its last line end.
    start = base64.b64encode(u32(len(key_type)) + key_type.encode()).decode()
    Path("list").write_text(f"{(STORED / 'team.keys').read_text().rstrip()}{key_type} {start}")
    assert_both_say("malformed", outsider, inputs_of("ssh: binary") | {"ring": "list"})


def test_second_verifier_limits_the_keys_of_a_list_whether_usable_or_not(monkeypatch):
    # A list at the real limit would take too long.
    text = (STORED / "team.keys").read_text()
    unusable = base64.b64decode(text.split()[1])[:-32] + bytes(32)
    Path("list").write_text(f"{text}{text}ssh-ed25519 {base64.b64encode(unusable).decode()}")
    inputs = inputs_of("ssh: binary") | {"ring": "list"}
    monkeypatch.setattr(ssh_list, "MAX_SSH_KEYS", 4)
    assert python_says(inputs) == outcome("valid")
    monkeypatch.setattr(ssh_list, "MAX_SSH_KEYS", 3)
    assert python_says(inputs) == outcome("over_limit")
