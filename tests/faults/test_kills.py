"""A command that is killed at any moment has made its whole change or none of it."""

import itertools
import math
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from processes import finish, journal_of, running, stepping, temporary_files
from support import CLOSES, User, after_closing, strangers, write_ring

WALLET_COMMANDS = {
    "key new": "key new second",
    "contact add": f"contact add newcomer {strangers(1, seed=1)[0]}",
    "ring create": "ring create crowd --from crowd.txt",
    "group admit": "group admit board b.request c.request --codes .",
    "group revoke": "group revoke board a",
    "group seal": "group seal board minutes -o out",
    "group renew": "group renew board",
    "ring publish": "ring publish list --from named.txt -o out",
    "poll vote": "poll vote poll yes -o out",
    "poll unwrap": "poll unwrap poll bundle --bundle {digest} -o out",
    "group handover": "group handover board --unencrypted -o out",
    "group takeover": "group takeover club.handover",
    "group forget": "group forget board --yes",
    "restore": "wallet restore early.backup --force",
    "init": "init --no-passphrase",
}
FILE_COMMANDS = {
    "sign": "sign memo --ring staff -o out",
    "backup": "wallet backup --unencrypted -o out",
    "key export": "key export me --unencrypted -o out",
    "replacing export": "ring export crowd.txt -o out --force",
}
COMMANDS = WALLET_COMMANDS | FILE_COMMANDS
# scripts/kills asks for many more.
KILLS_PER_COMMAND = math.ceil(int(os.environ.get("ONEOF_KILLS", "180")) / len(WALLET_COMMANDS))


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """A folder with a wallet that holds some of everything, and the commands' inputs."""
    folder = tmp_path_factory.mktemp("template")
    owner, members = User(folder / "owner"), User(folder / "members")
    write_ring(folder / "crowd.txt", strangers(1000))
    named = [f"{key} {number}" for number, key in enumerate(strangers(3))]
    write_ring(folder / "first.txt", named[:2])
    write_ring(folder / "named.txt", named)
    (folder / "memo").write_text("memo")
    (folder / "minutes").write_text("minutes")
    question = "--question Strike? --choice yes no"
    for user, command in [
        (owner, "init --no-passphrase"),
        (owner, "key new me"),
        (owner, "group create board"),
        (owner, "group export board -o board.group"),
        (owner, "wallet backup --unencrypted -o early.backup"),
        (owner, f"contact add colleague {strangers(1)[0]}"),
        (owner, "ring create staff me colleague"),
        (owner, "ring publish list --from first.txt -o first.ring"),
        (members, "init --no-passphrase"),
        (members, "group import board.group"),
        *[(members, f"key new {name}") for name in "abcz"],
        *[(members, f"group request board --key {n} --as {n} -o {n}.request") for n in "abcz"],
        (owner, "group admit board a.request z.request --codes ."),
        (members, "group join a.request.credential --code-file a.request.code"),
        (members, "sign minutes --group board --suite vole"),
        (members, "group create club"),
        (members, "group handover club --unencrypted -o club.handover"),
        (owner, "poll teller --as Owner -o teller"),
        (owner, f"poll create --ring staff {question} --teller teller --closes {CLOSES} -o poll"),
        (owner, "key export me --unencrypted -o me.key"),
        (members, "key import me.key"),
        (members, "poll vote poll no -o envelope"),
        (owner, "poll collect poll envelope -o bundle"),
    ]:
        user.run(*command.split(), cwd=folder)
    (folder / "digest").write_text(owner.json("inspect", folder / "bundle")["digest"])
    return folder


def all_files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


class Trial:
    """Runs one command again and again from the same start, and judges what each run leaves."""

    def __init__(self, template, name):
        self.template, self.name = template, name
        self.words = COMMANDS[name].format(digest=(template / "digest").read_text()).split()
        self.owner, self.members = User(Path.cwd() / "owner"), User(Path.cwd() / "members")
        if name == "poll unwrap":
            self.owner = after_closing(self.owner)
        self.reset()
        self.before, self.untouched = self.state(), all_files()
        started = time.monotonic()
        self.owner.run(*self.words)
        self.duration = time.monotonic() - started
        self.after = self.state()
        assert self.after != self.before

    def reset(self):
        for path in Path().iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(self.template, ".", dirs_exist_ok=True)
        if self.name == "init":
            self.owner.wallet.unlink()
        if "--force" in self.words:
            Path("out").write_text("an earlier file")

    def state(self):
        if self.name in WALLET_COMMANDS:
            return self.holdings() if self.owner.wallet.exists() else None
        assert self.owner.wallet.read_bytes() == self.first_wallet()
        if not Path("out").exists():
            return None
        if self.name == "sign":  # No two signatures are alike.
            return self.owner.json("verify", "memo", "--ring", "staff", "-s", "out")["ring_id"]
        return Path("out").read_bytes()

    def first_wallet(self):
        return (self.template / self.owner.wallet.relative_to(Path.cwd())).read_bytes()

    def holdings(self):
        held = self.owner.json("wallet", "check")
        assert held["secrets_checked"]
        groups = self.owner.json("group", "list")["groups"]
        held["roles"] = {group["name"]: (group["role"], group["roster"]) for group in groups}
        with closing(sqlite3.connect(self.owner.wallet)) as wallet:
            for table in "group_seals", "seeds", "unsaved", "notes":
                held[table] = wallet.execute(f"SELECT count(*) FROM {table}").fetchone()
            held["listed"] = wallet.execute("SELECT members FROM published").fetchall()
        if "board" in held["roles"]:
            held["records"] = sorted(
                (record["member"], record["public_key"], record["revoked"])
                for record in self.owner.json("group", "show", "board")["records"]
            )
            held["me"] = self.owner.json("key", "show", "me")["public_key"]
        return held

    def judge(self, status):
        if status != 0 and all_files() == self.untouched:
            return  # The constructor has run the command from here.
        state = self.state()
        assert state == self.after if status == 0 else state in (self.before, self.after)
        if self.name == "group admit":
            self.judge_credentials(is_admitted=state == self.after)
        if self.name == "group handover":
            return self.judge_handover(is_handed_over=state == self.after)
        if self.name == "group seal" and Path("out").exists():
            assert state == self.after  # Or the next seal would lack what this one lists.
            self.owner.run("verify", "minutes", "--group", "board", "--history", "--seal", "out")
        if self.name == "ring publish" and Path("out").exists():
            assert state == self.after  # No published roster is unknown to the wallet.
            self.owner.run("ring", "import", "out")
        if self.name.startswith("poll ") and Path("out").exists():
            assert state == self.after  # Or the wallet would allow a second, which shows votes.
            self.owner.run("inspect", "out")
        if self.name == "group takeover" and state == self.after:
            self.owner.run("group", "seal", "club", "-o", "out")
        if self.name == "restore" and state == self.after:
            assert Path(f"{self.owner.wallet}.replaced-1").read_bytes() == self.first_wallet()
        if self.name in WALLET_COMMANDS and state == self.before:
            self.owner.run(*self.words)  # Nothing is left in the way of a second try.

    def judge_handover(self, is_handed_over):
        """There is one manager: the wallet, or else whoever takes over the file."""
        if not is_handed_over:
            assert not Path("out").exists()
            self.owner.run("group", "revoke", "board", "a")
            return
        self.owner.fails(4, "not_manager", "group", "revoke", "board", "a")
        if not Path("out").exists():
            self.owner.run(*self.words)
        self.members.run("group", "takeover", "out")
        self.members.run("group", "revoke", "board", "a")

    def judge_credentials(self, is_admitted):
        for name in "bc":
            if Path(f"{name}.request.credential").exists():
                assert is_admitted
                self.owner.run("export", f"{name}.request.credential")  # Decodes every byte.
        if not is_admitted:
            return
        # The same command finishes the job, unless only the exit was missing.
        again = self.owner.json(*self.words, status=None)
        assert again["ok"] or again["error"]["code"] == "output_exists"
        for name in "bc":
            code = ["--code-file", f"{name}.request.code"]
            self.members.run("group", "join", f"{name}.request.credential", *code)


def random_kills(user, words, duration, reset, count):
    """Yields each run's exit status, until `count` runs have died of the kill."""
    generator = random.Random(" ".join(words))
    while count:
        reset()
        with running(user, *words) as process:
            time.sleep(generator.uniform(0, duration))
            process.kill()
            status = finish(process)
        assert status in (0, -signal.SIGKILL)
        if status == 0:
            duration *= 0.9  # It was measured at a busier moment.
        else:
            count -= 1
        yield status


def signals_between_writes(user, words, reset, count, number):
    """Signals a run after its first change to a file, its last two, and `count` others."""
    reset()
    with stepping(user, *words) as (_, steps):
        total = sum(1 for _ in steps)
    others = random.Random(" ".join(words)).sample(range(total), min(total, count))
    for step in sorted({0, total - 2, total - 1, *others}):
        reset()
        with stepping(user, *words) as (process, steps):
            for _ in itertools.islice(steps, step + 1):
                pass
            process.send_signal(number)
            status = finish(process, steps)
        assert status in (0, -number)  # A proof's length varies, and with it the number of steps.
        yield status


@pytest.mark.parametrize("name", COMMANDS)
def test_kill_at_random_moments(template, name):
    trial = Trial(template, name)
    count = KILLS_PER_COMMAND if name in WALLET_COMMANDS else 12
    kills = random_kills(trial.owner, trial.words, trial.duration, trial.reset, count)
    for status in kills:
        trial.judge(status)


@pytest.mark.parametrize("name", COMMANDS)
def test_kill_between_two_writes(template, name):
    trial = Trial(template, name)
    unfinished = 0
    for status in signals_between_writes(trial.owner, trial.words, trial.reset, 6, signal.SIGKILL):
        unfinished += journal_of(trial.owner).exists() or bool(temporary_files())
        trial.judge(status)
    assert unfinished, "no kill landed inside the work"


@pytest.mark.parametrize(
    "name", ["init", "restore", "group admit", "group handover", *FILE_COMMANDS]
)
def test_interrupt_leaves_no_temporary_file(template, name):
    trial = Trial(template, name)
    statuses = set()
    for status in signals_between_writes(trial.owner, trial.words, trial.reset, 1, signal.SIGINT):
        assert temporary_files() == []
        trial.judge(status)
        statuses.add(status)
    assert -signal.SIGINT in statuses


def test_passphrase_change_is_all_or_nothing(new_user):
    user = new_user("owner", key=False)
    for number in range(40):  # More secrets than fit in one page.
        user.run("key", "new", f"key{number}")
    Path("old").write_text("old passphrase\n")
    Path("new").write_text("new passphrase\n")
    user.run("wallet", "passwd", "--new-passphrase-file", "old")
    before = user.wallet.read_bytes()

    def reset():
        journal_of(user).unlink(missing_ok=True)
        user.wallet.write_bytes(before)

    words = ["wallet", "passwd", "--passphrase-file", "old", "--new-passphrase-file", "new"]
    started = time.monotonic()
    user.run(*words)
    duration = time.monotonic() - started
    outcomes = set()
    for status in itertools.chain(
        random_kills(user, words, duration, reset, 3),
        signals_between_writes(user, words, reset, 0, signal.SIGKILL),
    ):
        was_half_written = journal_of(user).exists() and user.wallet.read_bytes() != before
        assert len(user.json("key", "list")["keys"]) == 40
        if user.wallet.read_bytes() == before:
            assert status != 0
            outcomes.add("undone" if was_half_written else "not begun")
        else:
            assert user.json("wallet", "check", "--passphrase-file", "new")["secrets_checked"]
            outcomes.add("done")
    assert outcomes == {"not begun", "undone", "done"}
    reset()
    assert user.json("wallet", "check", "--passphrase-file", "old")["secrets_checked"]
