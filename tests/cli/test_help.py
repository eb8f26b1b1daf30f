"""Finding one's way: help, examples and suggestions, for every command that --help lists."""

import functools
import re
import shlex
import subprocess

import pytest
from support import BINARY, ROOT


@functools.cache
def help_of(command):
    words = [BINARY, *command.split(), "--help"]
    return subprocess.run(words, capture_output=True, text=True, check=True, timeout=60).stdout


def children(command):
    section = help_of(command).partition("\nCommands:\n")[2].partition("\n\n")[0]
    return [f"{command} {name}".strip() for name in re.findall(r"^  (\S+)", section, re.M)]


def below(command):
    return [found for child in children(command) for found in [child, *below(child)]]


COMMANDS = below("")
RUNNABLE = [command for command in COMMANDS if not children(command)]


def misspelt(word):
    return word[:-2] + word[-1] + word[-2] if word[-1] != word[-2] else word[:-1]


def test_help_leads_to_every_level(outsider):
    assert {"sign", "key", "key new", "group admit"} <= set(COMMANDS)
    assert outsider.run().stdout == outsider.run("-h").stdout == help_of("").encode()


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
    assert alice.run("key", "list", "--json=true", status=2).stdout == b""


def test_version_names_the_release_the_format_and_the_kernels(outsider):
    shown = outsider.run("--version").stdout.decode()
    assert re.match(r"oneof \d+\.\d+\.\d+\nformat version 1\b.*\nkernels: \S", shown)


def test_the_reference_lists_every_command():
    page = (ROOT / "docs/cli.md").read_text()
    assert [command for command in RUNNABLE if not re.search(rf"\| `{command}[ `]", page)] == []
