"""The second verifier reads armor, binary and lists of keys as people save them."""

import base64
from pathlib import Path

import pytest
from interop_support import (
    VECTORS,
    assert_both_say,
    edited,
    inputs_of,
    load,
    outcome,
    python_says,
    xor_byte,
)
from oneof_verify import cli, merkle, reading
from oneof_verify.failure import Failure
from oneof_verify.files import Kind, header
from oneof_verify.notation import u32
from support import strangers

ARMOR = (VECTORS / "ring.asc").read_text()
RING = load("ring.json")
A, B, C = RING["keys"]
STRANGER = strangers(1, seed=1)[0]
LIST = f"# Finance, caf\u00e9\n{C} Cy\n\n  {A}\tAda Li  # since March\n{B}\n"


def armored(label, data):
    body = base64.b64encode(data).decode()
    return f"-----BEGIN ONEOF {label}-----\n{body}\n-----END ONEOF {label}-----\n"


def assert_read_as_the_ring(data, user):
    Path("ring").write_bytes(data)
    assert user.json("ring", "id", "ring")["ring_id"] == RING["ring"]["id"]
    assert reading.read_ring(data).id.hex() == RING["ring"]["id"]


def refusal_of(text):
    with pytest.raises(Failure) as raised:
        reading.read_ring(text.encode())
    assert raised.value.code == "malformed"
    return str(raised.value)


def saved(case, key, data):
    Path("saved").write_bytes(data)
    return inputs_of(case) | {key: Path("saved")}


@pytest.mark.parametrize(
    ("encoding", "mark", "line_end"),
    [
        ("utf-8", "", "\r"),
        ("utf-8", "\ufeff", "\r\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
    ],
)
@pytest.mark.parametrize(
    "text", [LIST, ARMOR, (VECTORS / "ring.json").read_text()], ids=["list", "armor", "json"]
)
def test_encodings_and_line_ends(text, encoding, mark, line_end, outsider):
    assert_read_as_the_ring((mark + text.replace("\n", line_end)).encode(encoding), outsider)


SAME_RING = {
    "list in Windows-1252": LIST.encode("cp1252"),
    "no last newline": f"{A}\n{B}\n{C}".encode(),
    "any case": f"{A.upper()}\n{B.title()}\n{C}\n".encode(),
    "names first": f"Ada {A}\nOde, Ben {B}\n{C}\n".encode(),
    "key twice": f"{LIST}{A} again\n".encode(),
    "key commented out": f"{LIST}# {STRANGER} has left\n".encode(),
    "quoted armor": "".join(f"> > {line}\n" for line in ARMOR.splitlines()).encode(),
    "armor on one line": ARMOR.replace("\n", " ").encode(),
    "armor amid text": f"{{sic}} Dear all,\n{ARMOR}-- \nAda\n".encode(),
    "armor twice": (ARMOR + ARMOR.replace("\n", "\n ")).encode(),
}


@pytest.mark.parametrize("way", SAME_RING)
def test_ways_to_write_one_ring(way, outsider):
    assert_read_as_the_ring(SAME_RING[way], outsider)


def test_a_list_has_the_keys_that_a_compact_signature_needs(outsider):
    assert_both_say("valid", outsider, saved("vole: ring", "ring", LIST.encode()))


FANCY_LINES = {
    "no key": "Name, Key",
    "spreadsheet": f'"Ode, Ben",{STRANGER}',
    "two keys": f"{STRANGER} {A}",
    "key glued to a name": f"{A} Ada{STRANGER}",
    "key glued to a comment": f"# March{STRANGER}",
    "key behind an error value": f"#N/A,{STRANGER}",
    "mistyped": STRANGER[:-1] + ("q" if STRANGER[-1] != "q" else "p"),
}


@pytest.mark.parametrize("flaw", FANCY_LINES)
def test_any_other_line_is_refused_with_its_number_and_advice(flaw):
    said = refusal_of(f"{B}\r\n\r\n{FANCY_LINES[flaw]}\r\n{C}\r\n")
    assert said.startswith("line 3 ")
    assert "oneof ring export" in said


@pytest.mark.parametrize("text", ["", "# Nobody yet\n"])
def test_a_list_needs_a_key(text):
    assert "no key" in refusal_of(text)


def test_a_list_has_a_limit(monkeypatch):
    # A list at the real limit would take too long.
    monkeypatch.setattr(merkle, "MAX_MEMBERS", 2)
    with pytest.raises(Failure) as raised:
        reading.read_ring(LIST.encode())
    assert raised.value.code == "over_limit"


BINARY = (VECTORS / "ring.bin").read_bytes()
BAD_ARMOR = {
    "no end": ARMOR.partition("-----END")[0],
    "other end": ARMOR.replace("END ONEOF KEY RING", "END ONEOF POLL"),
    "other label": armored("POLL", BINARY),
    "second block that differs": ARMOR + armored("KEY RING", BINARY + b"\0"),
    "second block cut off": ARMOR + ARMOR[:100],
    "not base64": ARMOR.replace("\n", "\n!", 1),
    "no padding": ARMOR.replace("=", ""),
    "other magic": armored("KEY RING", xor_byte(BINARY, 1, 1)),
}


@pytest.mark.parametrize("flaw", BAD_ARMOR)
def test_bad_armor_is_refused(flaw, outsider):
    assert_both_say("malformed", outsider, saved("ring", "ring", BAD_ARMOR[flaw].encode()))


def test_json_that_spells_armor_is_json(outsider):
    name = {"file": "ring", "operation": "set", "path": "/names/0", "value": armored("POLL", b"")}
    assert_read_as_the_ring(edited(inputs_of("ring"), name)["ring"].read_bytes(), outsider)


def test_a_list_is_no_signature():
    with pytest.raises(Failure, match="binary form, armor or JSON"):
        reading.read_signature(LIST.encode())


@pytest.mark.parametrize(
    ("expected", "key", "vector", "offset", "mask"),
    [
        ("malformed", "ring", "ring.bin", 7, 1),
        ("malformed", "ring", "ring.bin", 8, 9),
        ("over_limit", "ring", "ring.bin", 9, 1),
        # The counts of rosters and records follow the manager and the name "council".
        ("over_limit", "group", "group.bin", 50, 1),
        ("over_limit", "group", "group.bin", 54, 1),
    ],
)
def test_headers_and_counts_of_binary_files(expected, key, vector, offset, mask, outsider):
    data = xor_byte((VECTORS / vector).read_bytes(), offset, mask)
    assert_both_say(expected, outsider, saved(key, key, data))


def test_a_name_must_be_utf8():
    with pytest.raises(Failure, match="not valid UTF-8"):
        reading.read_ring(BINARY[: 77 + 3 * 32] + b"\0\1\xff" * 3)


def test_every_start_of_a_binary_file_is_malformed():
    for length in range(len(BINARY)):
        assert python_says(saved("ring", "ring", BINARY[:length])) == outcome("malformed")


def attached(signature, message):
    parts = (u32(len(part)) + part for part in (signature, message))
    return header(Kind.ATTACHED_SIGNATURE) + b"".join(parts)


SIGNATURE = (VECTORS / "vole-ring.sig.bin").read_bytes()


def test_a_plain_signature_binds_what_is_attached_to_it(outsider):
    plain = outsider.run("export", VECTORS / "vole-plain.sig.json", "--format", "binary").stdout
    for expected, message in [("valid", "message.txt"), ("wrong_message", "other-message.txt")]:
        data = attached(plain, (VECTORS / message).read_bytes())
        assert_both_say(expected, outsider, saved("vole: plain", "signature", data))


@pytest.mark.parametrize("form", ["binary", "armor", "json"])
def test_only_an_attached_message_makes_a_signature_larger(form, outsider, monkeypatch):
    # Files at the real limits would take too long.
    Path("signed").write_bytes(attached(SIGNATURE, bytes(100)))
    data = outsider.run("export", "signed", "--format", form).stdout
    monkeypatch.setattr(reading, "MAX_SIGNATURE_BYTES", 100)
    monkeypatch.setattr(reading, "MAX_ATTACHED_BYTES", 100)
    assert reading.read_maybe_attached(data).contents == bytes(100)
    monkeypatch.setattr(reading, "MAX_ATTACHED_BYTES", 99)
    with pytest.raises(Failure, match="99 bytes in an attached message"):
        reading.read_maybe_attached(data)


def test_a_huge_file_is_over_the_limit_whatever_it_holds(outsider):
    assert_both_say("over_limit", outsider, saved("ring", "signature", b"x" * (17 << 20)))


def test_no_more_of_a_file_is_read_than_its_limit():
    assert cli.read(VECTORS / "ring.bin", len(BINARY)) == BINARY
    with pytest.raises(Failure) as raised:
        cli.read(VECTORS / "ring.bin", len(BINARY) - 1)
    assert raised.value.code == "over_limit"


def test_a_signature_is_not_attached_for_saying_so():
    text = f'"attached_signature"\n{armored("SIGNATURE", SIGNATURE)}{" " * (16 << 20)}'
    assert python_says(saved("vole: ring", "signature", text.encode())) == outcome("over_limit")


def test_a_deep_nest_of_attached_signatures_is_malformed(outsider):
    data = SIGNATURE
    for _ in range(1000):
        data = attached(data, b"")
    assert_both_say("malformed", outsider, saved("vole: ring", "signature", data))
