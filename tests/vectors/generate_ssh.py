"""Remakes the signatures of ssh/, for the keys that are there. See README.md before you do."""

import base64
from hashlib import sha512
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from folders import form_of, main
from generate import case, edit, flip, load, put
from oneof_verify import ed25519, ssh
from oneof_verify.ed25519 import L
from oneof_verify.files import ssh_ring_id
from oneof_verify.notation import split, u32, xor
from oneof_verify.suites import SSH_SUITE_NAME, SUITE_NAME, VOLE_SUITE_NAME
from support import User

ZERO = "00" * 32
TEAM = {"signature": "ssh/team.sig.json", "ring": "ssh/team.keys"}
BINARY = TEAM | {"signature": "ssh/team.sig.bin"}
GROWN = TEAM | {"signature": "ssh/grown.sig.bin"}
ORDER_2 = (ed25519.P - 1).to_bytes(32, "little")


def make_files(scratch):
    user = User(scratch / "signer", "open sesame")

    def sign(key, ring, path, *options):
        Path(key).chmod(0o600)
        words = ("sign", "message.txt", "--ssh-key", key, "--ring", ring, *options)
        user.json(*words, *form_of(path), "--force")

    sign("ssh/ana", "ssh/team.keys", "ssh/team.sig.json")
    sign("ssh/ana", "ssh/team.keys", "ssh/attached.sig.json", "--attach")
    sign("ssh/ben", "ssh/grown.keys", "ssh/grown.sig.bin")
    for path in ("ssh/team.sig.bin", "ssh/team.sig.asc", "ssh/attached.sig.bin"):
        user.json("export", Path(path).with_suffix(".json"), *form_of(path), "--force")


def in_base64(*parts):
    return base64.b64encode(b"".join(parts)).decode()


def team_part(holder, name, length):
    return split(base64.b64decode(load(TEAM["signature"])[holder][name]), length)


def anas_scalar():
    """(RFC 8032, 5.1.5)"""
    key = serialization.load_ssh_private_key(Path("ssh/ana").read_bytes(), None)
    raw = (serialization.Encoding.Raw, serialization.PrivateFormat.Raw)
    seed = key.private_bytes(*raw, serialization.NoEncryption())
    return ssh.scalar(sha512(seed).digest()[:32]) % 2**254 & ~7 | 2**254


def with_keys(keys):
    return put(
        "/ring", {"id": ssh_ring_id(keys).hex(), "members": len(keys), "keys": in_base64(*keys)}
    )


def signed_for(keys, other_c=1, other_s=1):
    """Edits that put in a signature by Ana (12.3), whose coins the program would never draw.

    Her own coins are public too, which gives her key away, as ssh/ana does.
    """
    a, message = anas_scalar(), bytes.fromhex(load(TEAM["signature"])["message_sha256"])
    j = keys.index(ed25519.encode(ed25519.multiply(a, ed25519.BASE)))
    c = [(2 if i == j else other_c).to_bytes(16, "little") for i in range(len(keys))]
    s = [(3 if i == j else other_s).to_bytes(32, "little") for i in range(len(keys))]
    total = ssh.challenge(keys, message, list(map(ssh.commitment, keys, c, s)))
    own = xor(total, *c, c[j])
    s[j] = ((ssh.scalar(s[j]) + (ssh.scalar(own) - ssh.scalar(c[j])) * a) % L).to_bytes(
        32, "little"
    )
    c[j] = own
    return with_keys(keys), put("/proof", {"challenges": in_base64(*c), "responses": in_base64(*s)})


def unusable_points():
    point = ed25519.point_of(team_part("ring", "keys", 32)[0])
    return {
        "neutral key": ed25519.encode(ed25519.NEUTRAL),
        "key of small order": ORDER_2,
        "key of mixed order": ed25519.encode(ed25519.add(point, ed25519.point_of(ORDER_2))),
    }


def verdict_cases():
    written, ada = load(TEAM["signature"]), load("manifest.json")["sample"]["people"]["Ada"]
    ring_id, other, grown = written["ring"]["id"], "other-message.txt", "ssh/grown.keys"
    attached = TEAM | {"signature": "ssh/attached.sig.json"}
    other_inside = put("/message", in_base64(Path(other).read_bytes()))
    oneof = {"signature": "vole-ring.sig.bin", "ring": "ring.bin"}
    pen_name = load("defaults/pen.sig.json")["pen_name"]
    return [
        case("JSON", "valid", TEAM, id=ring_id),
        case("binary", "valid", BINARY),
        case("armor", "valid", TEAM, signature="ssh/team.sig.asc"),
        case("attached", "valid", attached),
        case("attached in binary", "valid", attached, signature="ssh/attached.sig.bin"),
        case("other message attached", "wrong_message", attached, other_inside),
        case("other message", "wrong_message", TEAM, message=other),
        case("list has grown", "wrong_ring", TEAM, ring=grown, message=other),
        case("list has grown, subset", "valid", TEAM, ring=grown, subset=True),
        case("list has shrunk", "wrong_ring", GROWN),
        case("list has shrunk, subset", "wrong_ring", GROWN, subset=True),
        case("id of the subset", "wrong_id", TEAM, ring=grown, subset=True, id=ring_id),
        case("other id and kind", "wrong_id", TEAM, signature=oneof["signature"], id=ZERO),
        case("signature for oneof keys", "wrong_kind", TEAM, signature=oneof["signature"]),
        case("ring of oneof keys", "wrong_kind", TEAM, ring=oneof["ring"]),
        case("ring id alone", "wrong_kind", TEAM, ring=None, ring_id=ring_id),
        case("one signer", "wrong_kind", TEAM, ring=None, signer=ada),
        case("subset of oneof keys", "usage", oneof, subset=True),
        case("subset of one signer", "usage", oneof, ring=None, signer=ada, subset=True),
        case("suite demanded", "usage", TEAM, suite="vole"),
        case("compact form demanded", "usage", TEAM, compact=True),
        case("scope demanded", "usage", TEAM, scope="inquiry 7"),
        case("pen name demanded", "usage", TEAM, pen_name=pen_name),
        case("old tags", "usage", TEAM, old_tags=True),
        case("roster demanded", "usage", TEAM, newest=True),
    ]


def proof_cases():
    keys, responses = team_part("ring", "keys", 32), team_part("proof", "responses", 32)
    unreduced = (ssh.scalar(responses[0]) + L).to_bytes(32, "little")
    not_a_point = sorted([(2).to_bytes(32, "little"), *keys[1:]])

    def invalid(name, *edits, **inputs):
        return case(name, "invalid_proof", TEAM, *edits, **inputs)

    return [
        case("smallest coins", "valid", TEAM, *signed_for(keys)),
        case("largest coins", "valid", TEAM, *signed_for(keys, 2**128 - 1, L - 1)),
        invalid("zero challenge", *signed_for(keys, other_c=0)),
        invalid("zero response", *signed_for(keys, other_s=0)),
        invalid(
            "unreduced response", put("/proof/responses", in_base64(unreduced, *responses[1:]))
        ),
        invalid("challenge changed", flip("/proof/challenges")),
        invalid(
            "response changed, and other list", flip("/proof/responses"), ring="ssh/grown.keys"
        ),
        invalid("message changed", put("/message_sha256", ZERO)),
        invalid("key that is no point", with_keys(not_a_point)),
        *(
            invalid(f"signed with a {name}", *signed_for(sorted([*keys, point])))
            for name, point in unusable_points().items()
        ),
    ]


def form_cases():
    keys, challenges = team_part("ring", "keys", 32), team_part("proof", "challenges", 16)

    def xor_byte(name, expect, offset, mask):
        return case(f"binary {name}", expect, BINARY, edit("xor", offset=offset, mask=mask))

    return [
        case("one key", "malformed", TEAM, *signed_for(keys[-1:])),
        case("keys out of order", "malformed", TEAM, *signed_for(keys[::-1])),
        case("key twice", "malformed", TEAM, *signed_for([keys[0], *keys])),
        case("id does not follow", "malformed", TEAM, put("/ring/id", ZERO)),
        case("too many keys", "over_limit", TEAM, put("/ring/members", 65_537)),
        case(
            "short of a challenge",
            "malformed",
            TEAM,
            put("/proof/challenges", in_base64(*challenges[1:])),
        ),
        case("unknown key in the ring", "malformed", TEAM, put("/ring/root", ZERO)),
        case("unknown key in the proof", "malformed", TEAM, put("/proof/salt", "")),
        case("in suite 1", "unsupported_version", TEAM, put("/suite", SUITE_NAME)),
        case("in suite 2", "unsupported_version", TEAM, put("/suite", VOLE_SUITE_NAME)),
        case(
            "attachment in suite 3",
            "unsupported_version",
            TEAM,
            put("/suite", SSH_SUITE_NAME),
            signature="ssh/attached.sig.json",
        ),
        xor_byte("kind 2", "unsupported_version", 8, 28 ^ 2),
        xor_byte("with too many keys", "over_limit", 10, 1),
        case("binary cut short", "malformed", BINARY, edit("truncate", length=284)),
        case("binary with more", "malformed", BINARY, edit("append", text="\0")),
    ]


def line_of(key_type, *parts, stated=None):
    blob = in_base64(*(u32(len(part)) + part for part in (key_type.encode(), *parts)))
    return f"{stated or key_type} {blob}"


def list_cases():
    """Each adds a line to `team.keys`. With Dee's key as a member, that gives `grown.keys`."""
    *team, dee = (
        line.rpartition(" ")[0] for line in Path("ssh/grown.keys").read_text().splitlines()
    )
    raw, ada = (
        base64.b64decode(dee.split()[1])[-32:],
        load("manifest.json")["sample"]["people"]["Ada"],
    )
    rsa, certificate = (
        line_of("ssh-rsa", b"\1\0\1", raw),
        line_of("ssh-ed25519-cert-v01@openssh.com"),
    )
    hardware = line_of("sk-ssh-ed25519@openssh.com", raw, b"ssh:")
    mistyped = ada[:-1] + ("p" if ada.endswith("q") else "q")
    members = {
        "line ends, marks and comments": f"\r\n\ufeff# {rsa}\r \t\r\ufeff {dee}\t\r",
        "key twice": f'{dee} one\n{dee} "two',
        "principal and options": f'AAAA@example.org namespaces="git,file",valid-after=x {dee}',
        "quoted options": f'command="\\" {rsa} ,cert-authority,",no-pty\t{dee}',
        "principals that spell options": f"no-reply@example.org,cert-authority {dee}",
        "expiries to come": f'expiry-time="99991231",valid-before=999912312359Z {dee}',
        "name like a key": f"{dee} AAAAC3NzaC {mistyped}",
    }
    left_out = {
        "other types": f"{rsa}\n{hardware}\n{certificate}",
        "key in an option": f'command="{dee}" {rsa}',
        "authorities": "\n".join(
            f"{start} {dee}"
            for start in (
                "Cert-Authority",
                "@cert-authority *.example.org",
                "dee@example.org cert-authority",
                *(
                    f"{first},cert-authority"
                    for first in (
                        "from=a@b",
                        "a=b",
                        "no-pty",
                        "x11-forwarding",
                        "verify-required",
                        "restrict",
                        "pty",
                        "user-rc",
                    )
                ),
            )
        ),
        "revoked key": f"@revoked * {dee}",
        "earliest expiry": f"expiry-time=00000229,expiry-time=99991231 {dee}",
        "expiry after a principal": f'dee valid-before="20000101000000z" {dee}',
        "unusable keys": "\n".join(
            line_of("ssh-ed25519", key)
            for key in (
                *unusable_points().values(),
                (2).to_bytes(32, "little"),
                # The neutral point again, with `y` not reduced, and with a negative zero as `x`.
                (ed25519.P + 1).to_bytes(32, "little"),
                (2**255 + 1).to_bytes(32, "little"),
            )
        ),
    }
    malformed = {
        "prose": "Not Found",
        "no type": dee.split()[1],
        "too many words": f"dee pty pty {dee}",
        "open quote": f'command="ls {dee}',
        "other white space": f"{dee}\u00a0",
        "key cut short": dee[:-4],
        "key of 31 bytes": line_of("ssh-ed25519", raw[1:]),
        "key with more": line_of("ssh-ed25519", raw, b""),
        "needless padding": f"{dee}=",
        "other type before the key": line_of("ssh-ed25519", raw, stated="ssh-rsa"),
        "other type cut short": rsa[:-4],
        "other type without a key": line_of("ssh-rsa"),
        "two keys on a line": f"{dee} dee{rsa}",
        "expiry of 10 digits": f"expiry-time=9999123123 {dee}",
        "expiry on 30 February": f"expiry-time=99990230 {rsa}",
        "oneof key": f"# {ada.upper()}",
        "armor": "# -----BEGIN ONEOF KEY RING-----",
    }

    def adding(lines, expect, inputs, title):
        return [
            case(f"list {title}: {name}", expect, inputs, edit("append", "ring", text=line))
            for name, line in lines.items()
        ]

    def without(lines):
        return [edit("replace", "ring", old=line, new=rsa) for line in lines]

    return [
        *adding(members, "valid", GROWN, "takes"),
        *adding(left_out, "valid", TEAM, "leaves out"),
        *adding(malformed, "malformed", TEAM, "refuses"),
        case("list of one key", "ring_too_small", TEAM, *without(team[1:])),
        case("list of other types alone", "malformed", TEAM, *without(team)),
    ]


def cases():
    return verdict_cases() + proof_cases() + form_cases() + list_cases()


if __name__ == "__main__":
    main("ssh", make_files, cases)
