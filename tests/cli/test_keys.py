"""Making a wallet, finding and unlocking it, and keeping keys and contacts in it."""

import os
import select
import stat
import subprocess
from pathlib import Path

import pytest
from support import BINARY, strangers, write_ring

ANA, BEN, CY = strangers(3)


def converse(user, words, answers):
    """Answers each prompt on a terminal. Returns the exit status and what the terminal showed."""
    keyboard, terminal = os.openpty()
    name = os.ttyname(terminal)
    with subprocess.Popen(
        [BINARY, *words],
        env=user.env,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        # The first terminal that a session's leader opens becomes its /dev/tty.
        preexec_fn=lambda: os.open(name, os.O_RDWR),
    ) as process:
        try:
            shown = b""
            for answer in answers:
                prompt = b""
                while not prompt.endswith((b": ", b"[y/N] ")):
                    assert select.select([keyboard], [], [], 60)[0], shown + prompt
                    prompt += os.read(keyboard, 4096)
                shown += prompt
                os.write(keyboard, answer.encode() + b"\n")
            process.wait(60)
            while select.select([keyboard], [], [], 0)[0]:
                shown += os.read(keyboard, 4096)
            return process.returncode, shown.decode()
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)


def listed(user, family):
    return {row["name"]: row["public_key"] for row in user.json(family, "list")[family + "s"]}


def test_a_new_wallet_is_private_whatever_the_umask(outsider):
    made = outsider.json("init", "--no-passphrase", umask=0)
    assert made["wallet"] == str(outsider.wallet)
    assert stat.S_IMODE(outsider.wallet.stat().st_mode) == 0o600
    assert stat.S_IMODE(outsider.wallet.parent.stat().st_mode) == 0o700
    assert "no passphrase" in made["warnings"][0]


@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_init_never_replaces_a_wallet(alice, flags):
    alice.fails(4, "already_exists", "init", "--no-passphrase", *flags)
    assert listed(alice, "key") == {"me": alice.public_key}


def test_init_without_a_terminal_names_the_ways_on(outsider):
    message = outsider.fails(4, "passphrase_needed", "init")
    assert "--passphrase-file" in message and "--no-passphrase" in message
    assert not outsider.wallet.exists()


def test_init_does_not_ignore_a_passphrase_that_it_was_given(outsider):
    Path("secret").write_text("sesame\n")
    outsider.fails(2, "usage", "init", "--no-passphrase", "--passphrase-file", "secret")


def test_the_option_beats_the_variable_which_beats_the_data_folder(outsider, tmp_path):
    env = {"XDG_DATA_HOME": str(tmp_path / "data")}
    outsider.run("init", "--no-passphrase", env=env)
    env["ONEOF_WALLET"] = "variable.db"
    outsider.run("init", "--no-passphrase", env=env)
    outsider.run("init", "--no-passphrase", "--wallet", "option.db", env=env)
    made = {str(path) for path in Path().rglob("*.db")}
    assert made == {"data/oneof/wallet.db", "variable.db", "option.db"}


@pytest.mark.parametrize("position", [0, 1, 2, 3])
def test_global_options_go_anywhere(alice, outsider, position):
    words = ["key", "show", "me"]
    words[position:position] = ["--wallet", alice.wallet, "--threads", "1", "--json"]
    assert f'"public_key":"{alice.public_key}"' in outsider.run(*words).stdout.decode()


def test_a_missing_wallet_points_to_init(outsider):
    assert "oneof init" in outsider.fails(4, "no_wallet", "key", "new", "me")


def test_a_wallet_that_cannot_be_opened_names_the_cause(outsider):
    assert "Is a directory" in outsider.fails(4, "system", "key", "list", "--wallet", ".")


def test_a_passphrase_guards_the_secrets_until_it_is_changed(new_user):
    user = new_user("careful", "old words", key=False)
    Path("new").write_text("new words\nOnly the first line counts.\n")
    Path("retyped").write_text("new words")
    key = user.json("key", "new", "me")["public_key"]
    user.run("wallet", "passwd", "--new-passphrase-file", "new")
    user.fails(4, "wrong_passphrase", "key", "new", "other")
    assert listed(user, "key") == {"me": key}
    assert user.json("wallet", "check", "--passphrase-file", "retyped")["secrets_checked"]


def test_a_typed_passphrase_is_hidden_and_must_be_repeated(outsider):
    assert converse(outsider, ["init"], ["sesame", "sesamy"])[0] == 4
    assert not outsider.wallet.exists()
    status, shown = converse(outsider, ["init"], ["sesame", "sesame"])
    assert status == 0 and "sesame" not in shown
    assert converse(outsider, ["key", "new", "me"], ["sesame"])[0] == 0


def test_keys_are_made_listed_and_shown(alice):
    second = alice.run("key", "new", "second").stdout.decode().strip()
    assert second != alice.public_key
    assert listed(alice, "key") == {"me": alice.public_key, "second": second}
    assert alice.run("key", "show", "second").stdout.decode() == second + "\n"
    alice.fails(4, "already_exists", "key", "new", "second")
    assert "key list" in alice.fails(4, "not_found", "key", "show", "third")


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("YES", 0), ("n", 4), ("", 4)])
def test_removing_a_key_asks_first(alice, answer, status):
    ended, shown = converse(alice, ["key", "remove", "me"], [answer])
    assert ended == status and "'me'" in shown
    assert ("me" in listed(alice, "key")) == (status != 0)


def test_removing_a_key_without_a_terminal_takes_a_flag(alice):
    assert "--yes" in alice.fails(2, "usage", "key", "remove", "me", stdin=b"y\n")
    alice.run("key", "remove", "me", "--yes")
    assert listed(alice, "key") == {}


def test_contacts_are_added_listed_and_removed(alice):
    alice.run("contact", "add", "ana", ANA.upper())
    alice.run("contact", "add", "ben", BEN)
    alice.run("contact", "remove", "ben")
    assert listed(alice, "contact") == {"ana": ANA}
    alice.fails(4, "already_exists", "contact", "add", "ana", BEN)
    alice.fails(4, "already_exists", "contact", "add", "me", BEN)
    assert "'ana'" in alice.fails(4, "already_exists", "contact", "add", "alias", ANA)
    alice.fails(4, "not_found", "contact", "remove", "me")
    alice.fails(4, "not_found", "key", "remove", "ana", "--yes")


def test_ones_own_key_is_not_reported_as_a_new_contact(alice):
    alice.fails(4, "already_exists", "contact", "add", "me", alice.public_key)


def test_a_name_cannot_pose_as_a_key(alice):
    alice.fails(3, "malformed", "contact", "add", ANA, BEN)


def test_importing_contacts_skips_the_owner_and_known_ones(alice):
    write_ring("staff", [f"Ana Li {ANA}", f"{BEN} Ben", f"Alice {alice.public_key}"])
    assert [alice.json("contact", "import", "staff")["added"] for _ in range(2)] == [2, 0]
    assert listed(alice, "contact") == {"Ana Li": ANA, "Ben": BEN}


def test_an_import_cannot_give_a_known_name_another_key(alice):
    alice.run("contact", "add", "Ana", ANA)
    write_ring("staff", [f"Ben {BEN}", f"Ana {CY}"])
    alice.fails(4, "already_exists", "contact", "import", "staff")
    write_ring("nameless", strangers(5)[4:])
    assert "needs a name" in alice.fails(3, "malformed", "contact", "import", "nameless")
    assert listed(alice, "contact") == {"Ana": ANA}


@pytest.mark.parametrize(
    ("command", "rest"),
    [("key new", []), ("contact add", [ANA]), ("ring create", []), ("group create", [])],
)
def test_a_name_has_1_to_256_bytes(alice, command, rest):
    assert "256" in alice.fails(3, "over_limit", *command.split(), "é" * 128 + "x", *rest)
    alice.fails(3, "malformed", *command.split(), "", *rest)
    assert alice.json(*command.split(), "é" * 128, *rest)["name"] == "é" * 128
