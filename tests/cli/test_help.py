"""Finding one's way: help, examples and suggestions, for every command that --help lists."""

import functools
import os
import re
import shlex
import subprocess

import pytest
from support import BINARY, ROOT, SANITIZED


@functools.cache
def help_of(command):
    words = [BINARY, *command.split(), "--help"]
    return subprocess.run(words, capture_output=True, text=True, check=True, timeout=60).stdout


def sections(command):
    """The names of its commands, by heading."""
    found = re.findall(r"^(\w.*):\n((?:  .*\n)+)", help_of(command).partition("\nOptions")[0], re.M)
    return {heading: re.findall(r"^  (\S+)", rows, re.M) for heading, rows in found}


def children(command):
    return [f"{command} {name}".strip() for names in sections(command).values() for name in names]


def options(command):
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", help_of(command), re.M)


def below(command):
    return [found for child in children(command) for found in [child, *below(child)]]


COMMANDS = below("")
RUNNABLE = [command for command in COMMANDS if not children(command)]
MANUALS = BINARY.parent / "manuals"
needs_manuals = pytest.mark.skipif(SANITIZED, reason="a sanitized build makes only the command")


def page_name(command):
    return "-".join(["oneof", *command.split()])


def misspelt(word):
    return word[:-2] + word[-1] + word[-2] if word[-1] != word[-2] else word[:-1]


def test_help_leads_to_every_level(outsider):
    assert {"sign", "key", "key new", "group admit"} <= set(COMMANDS)
    assert outsider.run().stdout == outsider.run("-h").stdout == help_of("").encode()


def test_help_groups_the_commands_by_job():
    assert sections("") == {
        "Sign and verify": ["sign", "verify", "inspect", "export"],
        "Keys and rings": ["key", "contact", "ring"],
        "Pen names and polls": ["pen", "poll"],
        "Groups": ["group", "open"],
        "Wallet": ["init", "wallet"],
        "Other circuits, and live proofs": ["circuit", "live"],
    }


@needs_manuals
def test_every_command_has_a_manual_page_with_its_commands_and_options():
    for command in ["", *COMMANDS]:
        page = (MANUALS / "man1" / f"{page_name(command)}.1").read_text().replace("\\-", "-")
        assert re.findall(r"^\.BR (\S+)", page, re.M) == list(map(page_name, children(command)))
        listed = re.findall(r"^\\fB\\&(?:-\w, )?(--[\w-]+)", page, re.M)
        assert sorted(listed) == sorted(options(command))


# Each defines `offer`, which prints on one line what the shell offers for its last argument.
SHELLS = {
    "bash": 'source bash/oneof; offer() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _oneof;'
    ' echo "${COMPREPLY[*]}"; }',
    "zsh": "compadd() { shift; print -r -- $@ };"
    ' offer() { words=("$@") CURRENT=$#; source zsh/_oneof }',
    "fish": 'source fish/oneof.fish; function offer; echo (complete -C "$argv"); end',
}


@needs_manuals
@pytest.mark.parametrize("shell", SHELLS)
def test_completions_offer_every_command_and_option(shell, tmp_path):
    expected = {f"{command} --": options(command) for command in ["", *COMMANDS]}
    for family in {"", *COMMANDS} - set(RUNNABLE):
        expected[f"{family} ''"] = [child.split()[-1] for child in children(family)]
    script = "\n".join([SHELLS[shell], *(f"offer oneof {line}" for line in expected)])
    environment = {"PATH": os.environ["PATH"], "HOME": tmp_path}
    shown = subprocess.check_output([shell, "-c", script], cwd=MANUALS, env=environment, text=True)
    for (line, words), offered in zip(expected.items(), shown.splitlines(), strict=True):
        assert {word for word in offered.split() if not re.fullmatch(r"-\w", word)} == set(words), (
            line
        )


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_an_example_that_parses(outsider, command):
    text = help_of(command)
    example = shlex.split(text.partition("\nExample:\n")[2].splitlines()[0])
    assert example[: len(command.split()) + 1] == ["oneof", *command.split()]
    # It may lack its files or a wallet, but it is not wrong usage.
    assert outsider.run(*example[1:], status=None).returncode in (0, 3, 4)
    assert max(map(len, text.partition("\nOptions")[2].partition("Example")[0].splitlines())) <= 80


@pytest.mark.parametrize("command", COMMANDS)
def test_a_mistyped_command_gets_a_suggestion(outsider, command):
    *parents, name = command.split()
    assert f"`oneof {command}`?" in outsider.fails(2, "usage", *parents, misspelt(name))


@pytest.mark.parametrize("command", RUNNABLE)
def test_a_mistyped_option_gets_a_suggestion(outsider, command):
    own = help_of(command).partition("Options of every command")[0]
    for option in ["--wallet", *re.findall(r"^  (?:-\w, )?(--[\w-]+)", own, re.M)]:
        typo = misspelt(option) if len(option) > 4 else option + "s"
        assert f"`{option}`?" in outsider.fails(2, "usage", *command.split(), typo)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("verfy", "oneof verify"),
        ("contacts list", "oneof contact"),
        ("backup", "oneof wallet backup"),
        ("key delete me", "oneof key remove"),
        ("key create me", "oneof key new"),
        ("ring new staff", "oneof ring create"),
        ("group open memo", "oneof open"),
    ],
)
def test_a_guessed_command_leads_to_the_one_that_was_meant(outsider, typed, meant):
    assert f"`{meant}`" in outsider.fails(2, "usage", *typed.split())


def test_an_option_without_its_value_is_explained_in_words(outsider):
    assert re.search(r"--ring (needs|takes) ", outsider.fails(2, "usage", "sign", "m", "--ring"))


def test_only_an_option_with_a_value_takes_an_equals_sign(alice, outsider):
    assert outsider.json("key", "list", f"--wallet={alice.wallet}")["keys"][0]["name"] == "me"
    alice.fails(2, "usage", "key", "list", "--force=yes")


def test_version_names_the_release_the_format_and_the_kernels(outsider):
    shown = outsider.run("--version").stdout.decode()
    assert re.match(r"oneof \d+\.\d+\.\d+\nformat version 1\b.*\nkernels: \S", shown)


def test_the_reference_lists_every_command():
    page = (ROOT / "docs/cli.md").read_text()
    assert [command for command in RUNNABLE if not re.search(rf"\| `{command}[ `]", page)] == []


@pytest.mark.parametrize(("command", "file"), [("sign", "--output"), ("verify", "--signature")])
def test_everyday_options_come_first(outsider, command, file):
    everyday, special = outsider.run(command, "--help").stdout.decode().split("special cases:")
    for option in ["--ring", "--group", file]:
        assert f" {option} " in everyday
    for option in ["--suite", "--compact", "--scope"]:
        assert f"  {option} " in special and f"  {option} " not in everyday
