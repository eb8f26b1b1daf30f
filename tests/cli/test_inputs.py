"""Input as people really bring it: saved on Windows, mailed, kept in spreadsheets, mistyped."""

import base64
import json
import os
import resource
import signal
import subprocess
import textwrap
import unicodedata
from pathlib import Path

import pytest
from support import BINARY, SANITIZED, strangers, write_ring

ANA, BEN, CY = KEYS = strangers(3)
SIGN = ["sign", "memo", "--ring", "ring", "--compact"]
VERIFY = ["verify", "memo", "--ring", "ring"]
HOSTILE = "x\x1b[2J\x07\x7f\x9b\u202e\u2066\r\nValid: '); DROP TABLE keys;--\"\\"

WINDOWS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "cp1252": lambda text: text.encode("cp1252"),
}
MAILED = {
    "indented": lambda armor: textwrap.indent(armor, " \t "),
    "quoted": lambda armor: "On Monday, Ana wrote:\n" + textwrap.indent(armor, "> > "),
    "rewrapped": lambda armor: textwrap.fill(armor, 51),
    "on one line": lambda armor: armor.replace("\n", " "),
    "double spaced": lambda armor: armor.replace("\n", "\n\n"),
    "amid text": lambda armor: f"Hello - see below.\n```\n{armor}```\n-- \nA friend\n",
    "quoted again": lambda armor: armor + textwrap.indent(armor, "> "),
    "after a brace": lambda armor: "{External sender}\n" + armor,
}


@pytest.fixture(autouse=True)
def files(in_scratch_folder, alice):
    Path("memo").write_bytes(b"First line.\nSecond line.\n")
    write_ring("ring", [*KEYS, alice.public_key])


@pytest.fixture
def clean_id(outsider):
    write_ring("clean", KEYS)
    return outsider.json("ring", "id", "clean")["ring_id"]


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def assert_harmless(output):
    text = output.decode()
    assert not [c for c in text if c != "\n" and unicodedata.category(c) in ("Cc", "Cf")]
    assert "\nValid: ')" not in text


@pytest.mark.parametrize("saved", WINDOWS.values(), ids=WINDOWS)
def test_files_saved_on_windows_read_like_the_clean_ones(alice, outsider, saved):
    ring = Path("ring").read_text().replace("\n", " Zoë\n")
    Path("ring").write_bytes(saved(ring))
    assert {key["name"] for key in outsider.json("ring", "show", "ring")["keys"]} == {"Zoë"}
    armor = alice.run(*SIGN, "-o", "-").stdout
    Path("ring").write_text(ring)
    for text in [armor, outsider.run("export", "-", stdin=armor).stdout]:
        assert outsider.json(*VERIFY, "-s", "-", stdin=saved(text.decode()))["members"] == 4


def test_a_passphrase_unlocks_in_any_encoding_and_normal_form(new_user):
    user = new_user("careful", "s\u00e9same", key=False)
    spellings = [saved("s\u00e9same\n") for saved in WINDOWS.values()] + ["se\u0301same".encode()]
    for spelling in spellings:
        Path("typed").write_bytes(spelling)
        assert user.json("wallet", "check", "--passphrase-file", "typed")["secrets_checked"]
    Path("typed").write_text("sesame\n")
    user.fails(4, "wrong_passphrase", "wallet", "check", "--passphrase-file", "typed")


@pytest.mark.parametrize("mailed", MAILED.values(), ids=MAILED)
def test_mailed_armor_reads_like_the_clean_file(alice, outsider, mailed):
    armor = alice.run(*SIGN, "-o", "-").stdout.decode()
    assert outsider.json(*VERIFY, "-s", "-", stdin=mailed(armor).encode())["members"] == 4


def test_two_different_signatures_in_one_text_are_not_chosen_between(alice):
    both = b"".join(alice.run(*SIGN, "-o", "-").stdout for _ in range(2))
    assert "several" in alice.fails(3, "malformed", *VERIFY, "-s", "-", stdin=both)


def test_armor_carries_payloads_of_every_length(outsider):
    remainders = set()
    for length in range(48):  # A line of armor holds 48 bytes.
        write_ring("named", [f"{ANA} {'n' * length}"])
        words = ["ring", "export", "named", "--names", "--format", "armor"]
        armor = outsider.run(*words).stdout
        binary = outsider.run("export", "-", "--format", "binary", stdin=armor).stdout
        assert binary == base64.b64decode(armor.split(b"-----")[2])
        assert binary.endswith(b"n" * length)
        remainders.add(len(binary) % 48)
    assert len(remainders) == 48


@pytest.mark.parametrize(
    "text",
    [
        "Name,Public key\nAna,{a}\nBen,{b}\nCy,{c}\n",
        "Staff 2031;\n;\nKey;Name\n{a};Ana\n;\n{b};Ben\n{c};Cy",
        "sep=\t\nName\tKey\tDesk\nAna\t{a}\t1\n\t\t\nBen\t{b}\t2\nCy\t{c}\t3\n",
        '"Name","Key"\n"Li, Ana","{a}"\n"",""\n"Ben ""B"" #2","{b}"\n"Cy","{c}"\n',
        'Name,Key,Note\nAna,{a},"a cell of\ntwo lines"\nBen,{b},\nCy,{c},\n',
        "{A}\n\n{B}\n{C}\n",
        "{c}\n{a}\n{b}\n",
        "# Staff\nZed {b}\n  {c}  Yan # left in May\n{a}\n",
    ],
    ids=["commas", "title", "tabs", "quotes", "tall cell", "upper case", "reordered", "renamed"],
)
def test_the_same_keys_give_the_same_ring_id(outsider, clean_id, text):
    upper = {"A": ANA.upper(), "B": BEN.upper(), "C": CY.upper()}
    Path("sheet.csv").write_text(text.format(a=ANA, b=BEN, c=CY, **upper))
    assert outsider.json("ring", "id", "sheet.csv")["ring_id"] == clean_id


def test_a_repeated_key_counts_once_and_both_lines_are_named(outsider, clean_id):
    write_ring("twice", [ANA, BEN, "", CY, f"{BEN.upper()} Benjamin"])
    read = outsider.json("ring", "id", "twice")
    assert (read["ring_id"], read["members"]) == (clean_id, 3)
    assert "lines 2 and 5" in read["warnings"][0]


@pytest.mark.parametrize("number", [2, 3, 4])
@pytest.mark.parametrize(
    "row",
    [
        "Cy," + CY[:-1] + ("q" if CY[-1] != "q" else "p"),
        "Cy," + CY[:20],
        "Cy," + CY[1:],
        f"Cy,{CY[:30]} {CY[30:]}",
        f"Cy,{CY},{ANA}",
        f"Cy # was {CY}",
        "Cy,",
    ],
    ids=["mistyped", "cut", "beheaded", "split", "two keys", "behind a comment", "no key"],
)
def test_a_bad_line_is_an_error_with_file_and_number(outsider, row, number):
    rows = ["Name,Key", f"Ana,{ANA}", f"Ben,{BEN}"]
    rows.insert(number - 1, row)
    write_ring("staff.csv", rows)
    assert f"staff.csv: line {number}:" in outsider.fails(3, "malformed", "ring", "id", "staff.csv")


def test_a_first_member_without_a_key_is_an_error_under_any_header(outsider):
    write_ring("staff.csv", ["Name,oneof key", "Ana,", f"Ben,{BEN}", f"Cy,{CY}"])
    assert "line 2" in outsider.fails(3, "malformed", "ring", "id", "staff.csv")


@pytest.mark.parametrize(
    "rows",
    [
        ["Cy", ANA, BEN],
        ["Name,Key", f"Ana,{ANA}", f"#N/A,{CY}", f"Ben,{BEN}"],
        [ANA, f"{BEN} {CY[:-1]}"],
    ],
    ids=["like a title", "like a comment", "like a name"],
)
def test_a_ring_never_shrinks_in_silence(outsider, rows):
    write_ring("staff", rows)
    read = outsider.json("ring", "id", "staff", status=None)
    assert not read["ok"] or read["members"] == 3 or "warnings" in read


@pytest.mark.parametrize(
    "line",
    [
        "ring id me.key",
        "ring id pasted",
        "contact import me.key",
        "contact add ana me.key",
        "contact add ana {armor}",
        "ring create staff {armor}",
        "verify memo --signer={armor}",
        "verify memo --ring={armor}",
        "sign memo --ring={armor}",
    ],
)
def test_a_secret_key_in_a_public_place_is_named_and_not_echoed(alice, line):
    alice.run("key", "export", "me", "-o", "me.key", "--unencrypted")
    armor = Path("me.key").read_text()
    body = armor.splitlines()[1:-1]
    write_ring("pasted", [ANA, *body])
    done = alice.run(*(word.format(armor=armor) for word in line.split()), status=3)
    assert not [part for part in body if part[-20:].encode() in done.stdout + done.stderr]
    assert b"secret key" in done.stderr


def test_a_piped_message_needs_a_passphrase_file(new_user):
    user = new_user("careful", "sesame")
    message = Path("memo").read_bytes()
    signature = user.run("sign", "-", "--plain", stdin=message).stdout
    user.run("verify", "memo", "-s", "-", "--signer", "me", stdin=signature)
    del user.env["ONEOF_PASSPHRASE_FILE"]
    said = user.fails(4, "passphrase_needed", "sign", "-", "--plain", stdin=b"sesame\n" + message)
    assert "--passphrase-file" in said


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_a_message_that_another_input_swallowed_is_not_signed_as_empty(alice, name):
    alice.fails(2, "usage", "sign", "-", "--ring", name, stdin=Path("ring").read_bytes())


def test_a_closed_standard_input_is_not_signed_as_an_empty_message(alice):
    alice.fails(3, "missing_input", "sign", "-", "--plain", preexec_fn=lambda: os.close(0))


def test_an_empty_message_is_signed(alice):
    Path("memo").write_bytes(b"")
    alice.run(*SIGN)
    piped = ["verify", "-", "-s", "memo.oneof", "--ring", "ring"]
    alice.run(*piped)
    alice.fails(1, "wrong_message", *piped, stdin=b"\n")


@pytest.mark.skipif(SANITIZED, reason="sanitizers reserve more address space than the limit")
def test_4_gb_pass_through_little_memory_as_a_file_and_as_a_pipe(alice):
    # Reading the holes of a file in memory fills no cache, unlike those of a file on disk.
    with open(os.memfd_create("memo"), "wb") as memo:
        memo.truncate(2**32 + 1)
        small = limit(resource.RLIMIT_AS, 64 << 20)
        words = ["sign", f"/dev/fd/{memo.fileno()}", "--ring", "ring", "-o", "memo.oneof"]
        alice.run(*words, "--threads", "1", preexec_fn=small, pass_fds=[memo.fileno()])
    # head -c 4294967297 /dev/zero | sha256sum
    digest = "fbb82f7b353676bb562eb82157fcf0ea42c36492ca13ee56dbf82c08b6802c5c"
    assert alice.json("inspect", "memo.oneof")["message_sha256"] == digest
    with subprocess.Popen(
        ["head", "-c", str(2**32 + 1), "/dev/zero"], stdout=subprocess.PIPE
    ) as cat:
        words = [BINARY, "verify", "-", "-s", "memo.oneof", "--ring", "ring", "--threads", "1"]
        subprocess.run(
            words, stdin=cat.stdout, env=alice.env, preexec_fn=small, timeout=300, check=True
        )


@pytest.mark.parametrize(
    "changed", [b"First line.\r\nSecond line.\r\n", b"First line.\nSecond line."]
)
def test_changed_line_ends_make_another_message(alice, changed):
    alice.run(*SIGN)
    Path("memo").write_bytes(changed)
    assert "message differs" in alice.fails(1, "wrong_message", *VERIFY)


@pytest.mark.parametrize("link", [None, os.symlink, os.link], ids=["direct", "soft", "hard"])
@pytest.mark.parametrize("target", ["wallet", "other.db", "me.key", "memo", "ring", "passphrase"])
def test_output_never_replaces_a_wallet_a_key_or_an_input(alice, target, link):
    alice.run("key", "export", "me", "-o", "me.key", "--unencrypted")
    Path("other.db").write_bytes(alice.wallet.read_bytes())
    Path("passphrase").write_text("sesame\n")
    path = alice.wallet if target == "wallet" else Path(target)
    before = path.read_bytes()
    if link:
        link(path, "link")
    flags = ["-o", "link" if link else path, "--force", "--passphrase-file", "passphrase"]
    alice.fails(4, "output_protected", *SIGN, *flags)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "line",
    [
        "ring export ring -o ring",
        "export ring -o ring",
        "key export me --unencrypted -o {wallet}",
        "wallet backup --unencrypted -o {wallet}",
    ],
)
def test_other_commands_guard_their_output_too(alice, line):
    words = [word.format(wallet=alice.wallet) for word in line.split()]
    alice.fails(4, "output_protected", *words, "--force")


def test_a_failed_write_leaves_nothing_and_spares_the_earlier_file(alice):
    full = limit(resource.RLIMIT_FSIZE, 1000)
    before = set(Path().iterdir())
    alice.fails(4, "disk_full", *SIGN, preexec_fn=full)
    assert set(Path().iterdir()) == before
    alice.run(*SIGN)
    alice.fails(4, "disk_full", *SIGN, "--force", preexec_fn=full)
    alice.run(*VERIFY)


@pytest.mark.parametrize("interrupt", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_command_leaves_nothing_and_then_works(alice, interrupt):
    words = ["sign", "-", "--ring", "ring", "-o", "out"]
    before = set(Path().iterdir())
    with subprocess.Popen([BINARY, *words], stdin=subprocess.PIPE, env=alice.env) as process:
        process.stdin.write(bytes(2 << 20))  # More than a pipe holds, so the program is reading.
        process.stdin.flush()
        process.send_signal(interrupt)
        assert process.wait(60) == -interrupt
    assert set(Path().iterdir()) == before
    alice.run(*words)


@pytest.mark.parametrize(
    ("family", "verb", "rest"),
    [
        ("key", "new", []),
        ("contact", "add", [ANA]),
        ("ring", "create", []),
        ("group", "create", []),
    ],
)
def test_a_hostile_name_is_kept_whole_and_shown_escaped(alice, family, verb, rest):
    done = alice.run(family, verb, HOSTILE, *rest)
    shown = alice.run(family, "list").stdout
    as_json = alice.run(family, "list", "--json").stdout
    again = alice.run(family, verb, HOSTILE, *strangers(len(rest), seed=1), status=4).stderr
    for output in [done.stdout + done.stderr, shown, as_json, again]:
        assert_harmless(output)
    assert rb"\x1b[2J" in shown and rb"\u202e" in shown
    assert HOSTILE in [row["name"] for row in json.loads(as_json)[family + "s"]]
    assert alice.json("key", "show", "me")["public_key"] == alice.public_key


def test_a_hostile_scope_or_file_name_is_shown_escaped(alice):
    Path(HOSTILE).write_text("yes")
    scoped = [HOSTILE, "--ring", "ring", "--scope", HOSTILE]
    for done in [
        alice.run("sign", *scoped),
        alice.run("verify", *scoped),
        alice.run("verify", HOSTILE, "memo", "--ring", "ring", status=1),
        alice.run("inspect", HOSTILE + ".oneof"),
    ]:
        assert_harmless(done.stdout + done.stderr)
        assert rb"\x1b[2J" in done.stdout
    [result] = alice.json("verify", *scoped)["results"]
    assert result["file"] == result["scope"] == HOSTILE


def test_a_file_name_that_is_not_utf_8_leaves_json_valid(alice):
    Path(os.fsdecode(b"caf\xe9")).write_text("yes")
    assert alice.json("sign", b"caf\xe9", "--plain")["path"].startswith("caf")


@pytest.mark.parametrize("form", ["binary", "armor", "json"])
def test_a_cut_or_extended_signature_is_malformed(alice, form):
    whole = alice.run(*SIGN, "--format", form, "-o", "-").stdout.removesuffix(
        b"\n" * (form != "binary")
    )
    longer = whole.replace(b"\n-----END", b"\nAAAA\n-----END") if form == "armor" else whole + b"0"
    cuts = [0, 3, 9, 100, len(whole) // 2, len(whole) - (10 if form == "armor" else 1)]
    for damaged in [longer, *(whole[:size] for size in cuts)]:
        alice.fails(3, "malformed", *VERIFY, "-s", "-", stdin=damaged)


def test_a_file_from_a_newer_release_says_to_upgrade(alice):
    binary = alice.run(*SIGN, "--format", "binary", "-o", "-").stdout
    as_json = json.loads(alice.run("export", "-", stdin=binary).stdout)
    newer = binary[:6] + b"\x02" + binary[7:]
    armor = b"-----BEGIN ONEOF SIGNATURE-----\n%b-----END ONEOF SIGNATURE-----\n"
    for file in [
        newer,
        armor % base64.encodebytes(newer),
        json.dumps(as_json | {"version": 2, "novelty": True}).encode(),
    ]:
        for words in [[*VERIFY, "-s", "-"], ["inspect", "-"], ["ring", "id", "-"]]:
            assert "upgrade" in alice.fails(3, "unsupported_version", *words, stdin=file)


@pytest.mark.parametrize("flags", [[], ["--compact"]])
def test_nothing_tells_the_members_signatures_apart(alice, new_user, flags):
    members = [alice, new_user("bob")]
    write_ring("ring", [*KEYS, *(member.public_key for member in members)])
    outlines = []
    for member in members:
        words = ["sign", "memo", "--ring", "ring", "--format", "json", "-o", "-", *flags]
        signature = json.loads(member.run(*words).stdout)
        proof = signature.pop("proof")
        # The rest of a proof's length follows from its random challenge.
        sizes = {tuple((k, len(v)) for k, v in part.items()) for part in proof["openings"]}
        outlines.append((signature, list(proof), len(proof["openings"]), sizes))
    assert outlines[0] == outlines[1]
    public = {"format", "version", "suite", "kind", "ring", "cap_height", "message_sha256"}
    assert set(outlines[0][0]) == public


def test_one_ballot_in_three_forms_has_one_tag(alice):
    tag = alice.json(*SIGN, "--scope", "poll")["tag"]
    for form in ["binary", "json"]:
        Path(form).write_bytes(Path("memo").read_bytes())
        alice.run("export", "memo.oneof", "--format", form, "-o", f"{form}.oneof")
    files = ["memo", "binary", "json"]
    report = alice.json("verify", *files, "--ring", "ring", "--scope", "poll", status=1)
    assert report["shared_tags"] == [{"tag": tag, "files": files}]


def test_a_signature_under_an_older_roster_names_both_and_the_way_on(alice):
    alice.run("key", "new", "second")
    alice.run("group", "create", "board")
    for key in ["me", "second"]:
        alice.run("group", "request", "board", "--key", key, "--as", key, "-o", key)
    code = alice.json("group", "admit", "board", "me", "second")["credentials"][0]["code"]
    alice.run(
        "group", "join", "me.credential", "--code-file", "-", stdin=WINDOWS["utf-16-le"](code)
    )
    alice.run("sign", "memo", "--group", "board")
    alice.run("group", "revoke", "board", "second")
    message = alice.fails(1, "wrong_roster", "verify", "memo", "--group", "board", "--newest")
    assert "under roster 1" in message and "roster 2" in message
    alice.run("verify", "memo", "--group", "board", "--roster", "1")


@pytest.mark.parametrize(
    ("line", "status", "code"),
    [
        ("--json", 2, "usage"),
        ("sing --json", 2, "usage"),
        ("sign --nonsense --json", 2, "usage"),
        ("--json sign memo --ring", 2, "usage"),
        ("sign memo --plain --format binary -o - --json", 2, "usage"),
        ("inspect absent --json", 3, "missing_input"),
        ("verify memo ring --ring ring --json", 1, "not_all_valid"),
        ("key list --json --wallet memo", 4, "wallet_damaged"),
    ],
)
def test_any_failure_is_one_json_object(alice, line, status, code):
    done = alice.run(*line.split(), status=status)
    report = json.loads(done.stdout)
    assert (report["ok"], report["error"]["code"]) == (False, code)
    assert report["error"]["message"] and b"error:" not in done.stderr
