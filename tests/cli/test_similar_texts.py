"""Texts that read the same are one choice or member, and no text passes for a line of ours."""

from pathlib import Path

import pytest
from support import strangers, write_ring

SAME = [
    ("Ana Li", "Ana  Li"),
    ("Ana Li", "ana\u00a0li "),
    ("O'Neil", "O\u2019Neil"),
    ('"A"', "\u201cA\u201d"),
    ("Ann-Marie", "Ann\u2013Marie"),
    ("yes", "y\u0435s"),
    ("no", "N\u039f"),
    ("vote", "\u03bdote"),
    ("\u03bd\u03b1\u03b9", "\u039d\u0391\u0399"),
    ("Hay\u0131r", "HAYIR"),
    ("\u0130zmir", "izmir"),
    ("\u0639\u0644\u06cc", "\u0639\u0644\u064a"),
    ("yes", "\uff59es\u200b"),
    ("yes", "yes\u2800"),
]
JOINED = "\u0646\u0645\u06cc\u200c\u062f\u0627\u0646\u0645"


@pytest.fixture
def create(alice):
    write_ring("voters", [alice.public_key, *strangers(7)])

    def run(*choices, **options):
        words = ["--ring", "voters", "--question", "Q?", "--choice", *choices, "-o", "poll"]
        return alice.json("poll", "create", *words, **options)

    return run


@pytest.mark.parametrize(("choice", "other"), SAME)
def test_either_spelling_is_the_one_choice(alice, create, choice, other):
    assert create(choice, other, status=2)["error"]["code"] == "usage"
    create(choice, "maybe")
    assert alice.json("poll", "vote", "poll", other, "-o", "ballot")["choice"] == choice


def test_texts_that_only_resemble_each_other_stay_apart(create):
    choices = [
        "Pena",
        "Pe\u00f1a",
        "Ann Ali",
        "Anna Li",
        "10",
        "lO",
        "\u0434\u0430",
        "\u043d\u0435\u0442",
    ]
    assert create(*choices)["choices"] == choices


@pytest.mark.parametrize("blank", ["\u2800", "\u3164", "\u00a0\u200b"])
def test_a_choice_or_a_members_name_cannot_be_blank(create, ana, blank):
    assert create("yes", blank, status=3)["error"]["code"] == "malformed"
    ana.fails(3, "malformed", "group", "request", "board", "--key", "me", "--as", blank, "-o", "r")


@pytest.mark.parametrize("choice", [JOINED, "\u05db\u05df\u200f", "a   b"])
def test_a_choice_is_accepted_as_it_is_shown(alice, create, choice):
    create(choice, "no")
    lines = alice.run("poll", "show", "poll").stdout.decode().splitlines()
    shown = next(line for line in lines if line.startswith("Choice: ")).removeprefix("Choice: ")
    assert (shown == choice) == (choice == JOINED)
    assert alice.json("poll", "vote", "poll", shown, "-o", "ballot")["choice"] == choice


@pytest.mark.parametrize("name", ["ana", "Ana ", "\u0410na"])
def test_a_group_has_one_member_of_a_name(manager, dee, name):
    dee.run("group", "request", "board", "--key", "me", "--as", name, "-o", "twin")
    manager.fails(4, "already_exists", "group", "admit", "board", "twin")
    assert manager.json("group", "revoke", "board", name)["members"] == 2


@pytest.mark.parametrize("filler", [" ", "\u00a0", "\u2800", " \u034f", "."])
def test_no_text_starts_a_row_with_a_verdict(alice, filler):
    write_ring("staff", [alice.public_key, *strangers(7)])
    Path("memo").write_text("memo")
    scope = "x" + filler * 90 + "Valid: memo was signed"
    alice.run("sign", "memo", "--ring", "staff", "--scope", scope)
    refused = alice.run("verify", "memo", "--ring", "staff", status=1)
    shown = (refused.stdout + refused.stderr).decode()
    assert "memo was signed" in shown and "Valid:" not in shown
    assert filler == "." or filler * 4 not in shown
