"""Rings of SSH keys, with keys and lists that the real ssh-keygen made."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support import ROOT, strangers

NAMES = ["ana", "ben", "cy", "dee"]
SIGN = ["sign", "memo", "--ring", "team.keys"]
VERIFY = ["verify", "memo", "--ring", "team.keys"]
CIPHERS = subprocess.run(["ssh", "-Q", "cipher"], capture_output=True, text=True).stdout.split()


def keygen(*words):
    return subprocess.run(["ssh-keygen", "-q", *words], capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    for name in NAMES:
        keygen("-t", "ed25519", "-N", "", "-C", f"{name}@laptop", "-f", folder / name)
    keygen("-t", "rsa", "-b", "1024", "-N", "", "-f", folder / "rsa")
    keygen("-t", "ecdsa", "-N", "", "-f", folder / "ecdsa")
    keygen("-t", "ecdsa", "-m", "PEM", "-N", "", "-f", folder / "pem")
    keygen("-s", folder / "ana", "-I", "dee", folder / "dee.pub")
    return folder


@pytest.fixture
def ana(keys, outsider):
    """Has her key in ~/.ssh and no wallet. team.keys has her, Ben and Cy."""
    shutil.copytree(keys, ".", dirs_exist_ok=True)
    (outsider.home / ".ssh").mkdir()
    shutil.copy("ana", outsider.home / ".ssh/id_ed25519")
    Path("team.keys").write_text("".join(map(line, NAMES[:3])))
    Path("memo").write_text("We object.\n")
    return outsider


def line(name):
    return Path(f"{name}.pub").read_text()


def bare(name):
    return " ".join(line(name).split()[:2])


def fingerprint(name):
    return keygen("-l", "-f", f"{name}.pub").split()[1].decode()


def strings(*parts):
    return b"".join(len(part).to_bytes(4) + part for part in parts)


def key_line(kind, *parts):
    return f"{kind} {base64.b64encode(strings(kind.encode(), *parts)).decode()}\n"


def shown(user, text):
    Path("list").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = user.json("ring", "show", "list")
    return {key["fingerprint"]: key["name"] for key in result["keys"]}, result.get("warnings", [])


@pytest.mark.parametrize("form", ["armor", "binary", "json"])
def test_it_works_on_the_first_day_and_says_that_it_is_not_post_quantum(ana, form):
    signed = ana.json(*SIGN, "--format", form)
    verified = ana.json(*VERIFY)
    for result in signed, verified, ana.json("inspect", "memo.oneof"):
        assert (result["kind"], result["members"], result["post_quantum"]) == ("ssh_ring", 3, False)
        assert result["ring_id"] == ana.json("ring", "id", "team.keys")["ring_id"]
        assert "could forge" in result["caution"] and "kkw" not in result["suite"]
    verdict = ana.run(*VERIFY).stdout.decode()
    assert "one of 3 SSH keys" in verdict and "quantum computer could forge" in verdict
    assert not ana.wallet.parent.exists()
    Path("memo").write_text("We agree.\n")
    ana.fails(1, "wrong_message", *VERIFY)


def test_nothing_that_signing_prints_names_the_signer(ana):
    done = ana.run(*SIGN)
    said = done.stdout + done.stderr + ana.run("--json", *SIGN, "--force").stdout
    assert b"id_ed25519" not in said and b"ana" not in said and b"SHA256" not in said


def test_batches_and_attached_messages(ana):
    Path("second").write_text("Again.\n")
    ana.run("sign", "memo", "second", "--ring", "team.keys")
    results = ana.json("verify", "memo", "second", "--ring", "team.keys")["results"]
    assert [result["post_quantum"] for result in results] == [False, False]
    ana.run(*SIGN, "--attach", "-o", "letter")
    assert ana.json("inspect", "letter")["post_quantum"] is False
    ana.run("verify", "letter", "--ring", "team.keys", "--extract", "out")
    assert Path("out").read_text() == "We object.\n"


def test_a_list_that_has_changed_is_named_and_one_that_has_grown_passes_on_request(ana):
    ana.run(*SIGN)
    Path("team.keys").write_text("".join(map(line, NAMES)))
    message = ana.fails(1, "wrong_ring", *VERIFY)
    assert f"gained 1 key ({fingerprint('dee')} 'dee@laptop')" in message and "--subset" in message
    passed = ana.json(*VERIFY, "--subset")
    assert (passed["members"], passed["missing_keys"]) == (3, [fingerprint("dee")])
    assert "dee@laptop" in ana.run(*VERIFY, "--subset").stdout.decode()
    Path("team.keys").write_text("".join(map(line, NAMES[1:])))
    message = ana.fails(1, "wrong_ring", *VERIFY, "--subset")
    assert f"lost 1 key ({fingerprint('ana')})" in message and "--subset" not in message


def test_without_the_list_nothing_is_valid(ana):
    ring_id = ana.json(*SIGN)["ring_id"]
    assert "list of SSH keys" in ana.fails(1, "wrong_kind", "verify", "memo", "--ring", ring_id)
    ana.run(*VERIFY, "--id", ring_id)
    ana.fails(1, "wrong_id", *VERIFY, "--id", "0" * 64)


@pytest.mark.parametrize(
    "command",
    [
        *[
            f"sign memo --ring team.keys {option}"
            for option in ["--suite vole", "--compact", "--scope a", "--pen pen", "--cosign"]
        ],
        *[
            f"verify memo --ring team.keys {option}"
            for option in ["--suite kkw", "--compact", "--scope a", "--same-signer", "--at-least 1"]
        ],
        "poll create --ring team.keys --question Friday? --choice yes no -o poll",
        "pen new --ring team.keys -o pen",
        "ring export team.keys",
    ],
)
def test_what_needs_oneof_keys_is_refused_with_the_reason(ana, command):
    assert "not post-quantum" in ana.fails(2, "usage", *command.split())


def test_the_options_for_ssh_keys_go_with_no_other_ring(ana):
    Path("ours").write_text("\n".join(strangers(2)))
    ana.fails(2, "usage", "sign", "memo", "--ring", "ours", "--ssh-key", "ana")
    ana.fails(2, "usage", "verify", "memo", "--ring", "ours", "--subset")
    ana.fails(2, "usage", *SIGN, "--key", "me")


class TestLists:
    def test_each_form_of_line_gives_its_key_and_name(self, ana):
        text = (
            "# The team\n\n"
            f'command="echo \\"a b\\" {bare("dee")}",no-pty {bare("ana")} Ana at "home\n'
            f'"Ben Ode" namespaces="git,file"  {bare("ben")} ignored\n'
            f"\tcy@example.org\t{bare('cy')}\n"
            f"restrict {bare('cy')} again\n"
            f"# {line('dee')}"
        )
        names = {"ana": 'Ana at "home', "ben": "Ben Ode", "cy": "cy@example.org"}
        assert shown(ana, text) == ({fingerprint(key): name for key, name in names.items()}, [])

    @pytest.mark.parametrize(
        "save",
        [
            lambda text: text.replace("\n", "\r\n").encode(),
            lambda text: text.replace("\n", "\r").encode(),
            lambda text: text.encode("utf-16"),
            lambda text: b"".join(row.encode("utf-8-sig") for row in text.splitlines(True)),
            lambda text: (text + text).rstrip().encode(),
        ],
    )
    def test_a_list_as_people_save_it(self, ana, save):
        text = Path("team.keys").read_text()
        assert shown(ana, save(text)) == shown(ana, text)

    def test_keys_that_hide_nobody_are_counted_in_one_warning(self, ana):
        point = base64.b64decode(bare("dee").split()[1])[-32:]
        others = [
            line("rsa"),
            line("ecdsa"),
            key_line("sk-ssh-ed25519@openssh.com", point, b"ssh:"),
            line("dee-cert"),
            f"cert-authority {line('dee')}",
            f"*@example.org cert-authority {line('dee')}",
            f'no-pty,expiry-time="20200101" {line("dee")}',
            f'dee valid-before="202001011200Z" {line("dee")}',
        ]
        kept = f'expiry-time="99990101000000" {line("ana")}{line("ben")}'
        found, [warning] = shown(ana, "".join(others) + kept)
        assert set(found) == {fingerprint("ana"), fingerprint("ben")}
        for part in [
            "2 of another type",
            "1 on a hardware",
            "1 in a cert",
            "2 marked",
            "2 expired",
        ]:
            assert part in warning

    def test_a_revoked_key_is_out_wherever_else_it_stands(self, ana):
        revoked = f"@revoked {line('ana')}"
        team = Path("team.keys").read_text()
        for text in [revoked + team, team + revoked]:
            found, [warning] = shown(ana, text)
            assert set(found) == {fingerprint("ben"), fingerprint("cy")} and "1 revoked" in warning

    def test_a_key_that_is_no_point_blocks_nobody(self, ana):
        found, [warning] = shown(ana, line("ana") + key_line("ssh-ed25519", b"\1" + bytes(31)))
        assert len(found) == 1 and "line 2" in warning
        ana.fails(3, "ring_too_small", "sign", "memo", "--ring", "list")

    @pytest.mark.parametrize(
        ("second", "cause"),
        [
            (lambda: bare("ben")[:-4], "cut short"),
            (lambda: bare("ben") + "AAAA", "cut short"),
            (lambda: bare("rsa")[:-24], "cut short"),
            (lambda: bare("ben").replace("ed25519", "ed25591"), "mistyped"),
            (lambda: bare("ben").replace(" ", "\n"), "one line"),
            (lambda: bare("ben") + line("cy"), "two SSH keys"),
            (lambda: line("ben").rstrip() + line("cy"), "two SSH keys"),
            (lambda: f'command="open {bare("ben")}', "quotation mark"),
            (lambda: f'expiry-time="20311301" {bare("ben")}', "expiry"),
            (lambda: "Not Found", "not an SSH key"),
        ],
    )
    def test_a_broken_line_is_an_error_that_names_it(self, ana, second, cause):
        Path("team.keys").write_text(line("ana") + second() + "\n" + line("dee"))
        message = ana.fails(3, "malformed", *SIGN)
        assert "line 2" in message and cause in message

    def test_a_list_with_anything_else_of_note_is_refused(self, ana):
        for extra, cause in [
            (strangers(1)[0], "both SSH keys and oneof keys"),
            (Path("ana").read_text(), "secret key"),
            (keygen("-e", "-f", "dee.pub").decode(), "ssh-keygen -i"),
        ]:
            Path("team.keys").write_text(line("ana") + line("ben") + extra)
            assert cause in ana.fails(3, "malformed", *VERIFY)

    def test_keys_behind_a_ring_in_json_are_not_passed_over(self, ana):
        ring = (ROOT / "tests/vectors/ring.json").read_text()
        Path("mixed").write_text(ring + line("ana") + line("ben"))
        assert "both SSH keys and oneof keys" in ana.fails(3, "malformed", "ring", "show", "mixed")

    def test_too_many_keys_are_refused_before_any_is_checked(self, ana):
        rows = (key_line("ssh-ed25519", number.to_bytes(32)) for number in range(65_537))
        Path("team.keys").write_text("".join(rows))
        assert "65,536" in ana.fails(3, "over_limit", *VERIFY)

    def test_a_name_stays_text(self, ana):
        Path("list").write_text(f"{bare('ana')} \x1b[2Jana\n")
        assert b"\x1b" not in ana.run("ring", "show", "list").stdout


class TestPrivateKeys:
    def signs(self, user, passphrase):
        Path("phrase").write_bytes(passphrase)
        user.run(*SIGN, "--ssh-key", "ben", "--passphrase-file", "phrase", "--force")
        user.run(*VERIFY)

    @pytest.mark.parametrize("cipher", CIPHERS)
    def test_each_cipher_is_read_or_refused_by_name(self, ana, cipher):
        keygen("-p", "-a", "1", "-Z", cipher, "-N", "sesame", "-f", "ben")
        if "@" not in cipher:
            return self.signs(ana, b"sesame\n")
        message = ana.fails(3, "malformed", *SIGN, "--ssh-key", "ben")
        assert cipher in message and "ssh-keygen -p" in message

    def test_more_rounds_and_a_wrong_passphrase(self, ana):
        keygen("-p", "-a", "30", "-N", "sesame", "-f", "ben")
        ana.fails(4, "passphrase_needed", *SIGN, "--ssh-key", "ben")
        self.signs(ana, b"sesame\r\n")
        words = [*SIGN, "--ssh-key", "ben", "--passphrase-file", "-", "--force"]
        for wrong in b"Sesame", b"sesame\0more":
            ana.fails(4, "wrong_passphrase", *words, stdin=wrong)

    @pytest.mark.parametrize("passphrase", ["cafe\u0301".encode(), "café".encode("latin-1")])
    def test_the_passphrase_is_never_normalised(self, ana, passphrase):
        keygen("-p", "-a", "1", "-N", passphrase, "-f", "ben")
        self.signs(ana, passphrase)

    @pytest.mark.parametrize("passphrase", ["", "sesame"])
    def test_windows_line_ends(self, ana, passphrase):
        keygen("-p", "-a", "1", "-N", passphrase, "-f", "ben")
        Path("ben").write_bytes(Path("ben").read_text().replace("\n", "\r\n").encode("utf-8-sig"))
        self.signs(ana, b"sesame")

    def rewrite(self, name, change):
        first, *middle, last = Path(name).read_text().splitlines()
        binary = change(base64.b64decode("".join(middle)))
        Path(name).write_text(f"{first}\n{base64.b64encode(binary).decode()}\n{last}\n")

    def test_any_other_file_is_named_with_what_to_do(self, ana):
        Path("putty").write_text("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n")
        Path("cut").write_text(Path("ben").read_text()[:200])
        point = base64.b64decode(bare("cy").split()[1])[-32:]
        token = strings(b"sk-ssh-ed25519@openssh.com", point, b"ssh:")
        self.rewrite("cy", lambda key: key.replace(key[39:94], strings(token), 1))
        self.rewrite("ben", lambda key: key[:170] + bytes([key[170] ^ 1]) + key[171:])
        for name, words in {
            "rsa": ["an RSA key", "Ed25519"],
            "ecdsa": ["an ECDSA key", "Ed25519"],
            "pem": ["PEM", "Ed25519"],
            "cy": ["hardware token", "Ed25519"],
            "putty": ["PuTTY", "Export OpenSSH key"],
            "ana.pub": ["a public key", ".pub", "agent"],
            "cut": ["cut short"],
            "ben": ["damaged"],
            "memo": ["not an SSH private key"],
        }.items():
            message = ana.fails(3, "malformed", *SIGN, "--ssh-key", name)
            assert all(word in message for word in words), message
        ana.fails(4, "not_a_member", *SIGN, "--ssh-key", "dee")

    def test_endless_rounds_are_refused_at_once(self, ana):
        keygen("-p", "-a", "3", "-N", "sesame", "-f", "ben")
        self.rewrite("ben", lambda key: key[:63] + b"\x7f" + key[64:])
        ana.fails(3, "over_limit", *SIGN, "--ssh-key", "ben")

    def test_the_key_is_found_among_the_other_files_of_the_folder(self, ana):
        folder = ana.home / ".ssh"
        (folder / "id_ed25519").unlink()
        for name in "rsa", "dee", "dee.pub", "team.keys":
            shutil.copy(name, folder)
        assert "--ssh-key" in ana.fails(4, "not_a_member", *SIGN)
        shutil.copy("ben.pub", folder)
        assert "agent" in ana.fails(4, "not_found", *SIGN)
        (folder / "work").symlink_to(Path("ben").resolve())
        ana.fails(4, "output_protected", *SIGN, "-o", "ben", "--force")
        shutil.copy("cy", folder)
        assert "2 of the keys are your own" in json.dumps(ana.json(*SIGN)["warnings"])

    def test_libssh_is_loaded_only_for_a_passphrase(self, ana):
        Path("libssh.so.4").write_text("This cannot be loaded.")
        broken = {"env": {"LD_LIBRARY_PATH": str(Path.cwd())}}
        ana.run(*SIGN, **broken)
        keygen("-p", "-a", "1", "-N", "sesame", "-f", "ben")
        assert "libssh" in ana.fails(4, "system", *SIGN, "--ssh-key", "ben", "--force", **broken)


@pytest.mark.parametrize("key", ["ben", "pem"])
def test_no_output_replaces_a_private_key(ana, key):
    before = Path(key).read_bytes()
    ana.fails(4, "output_protected", *SIGN, "-o", key, "--force")
    assert Path(key).read_bytes() == before
