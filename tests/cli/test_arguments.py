"""Words on the command line mean what they were typed as, whatever they look like."""

from pathlib import Path

import pytest
from support import strangers, write_ring

ODD_WORDS = ["--json", "--help", "-o", "--scope=", "[a,b]", "++", "key", "-1"]


@pytest.fixture
def signing(alice):
    write_ring("staff", [alice.public_key, *strangers(1)])
    Path("memo").write_text("memo")
    return ["sign", "memo", "--ring", "staff", "--compact"]


@pytest.mark.parametrize("word", ODD_WORDS)
def test_an_option_takes_any_next_word_for_its_value(alice, signing, word):
    assert alice.run(*signing, "--scope", word).stdout.startswith(b"Signed as one of 2")
    assert alice.json("inspect", "memo.oneof")["scope"] == word
    assert alice.json("verify", "memo", f"--scope={word}", "--ring", "staff")["scope"] == word


def test_a_reason_of_json_does_not_turn_json_on(alice):
    done = alice.run("open", "memo", "--group", "board", "--reason", "--json", status=4)
    assert done.stdout == b"" and done.stderr.startswith(b"error: ")


@pytest.mark.parametrize("word", ["[a,b]", "++", "key", "-1", "a=b"])
def test_a_positional_word_is_kept_whole(alice, word):
    assert alice.json("key", "new", word)["name"] == word


@pytest.mark.parametrize("word", ["[[aabb]]", "[a,b]", "=x", "-x"])
def test_a_value_is_kept_whole_beside_a_short_option_and_among_several(alice, signing, word):
    assert alice.json(*signing, "--suite", "vole", f"-o{word}")["path"] == word
    poll = ["poll", "create", "--ring", "staff", "--question", "?", "-o", "poll"]
    assert alice.json(*poll, "--choice", word.replace("-", "+"), "[c,d]")["choices"][1] == "[c,d]"


def test_words_after_two_dashes_are_no_options(alice):
    assert alice.run("key", "new", "--", "--json").stdout.startswith(b"oneof1")
    assert alice.json("key", "show", "--", "--json")["name"] == "--json"


def test_an_empty_value_does_not_take_the_next_word(alice, signing):
    assert "empty" in alice.fails(3, "malformed", *signing, "--scope=", "--force")


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["verfy", "memo"], "unknown command"),
        (["--plain", "sign", "memo"], "unknown option '--plain'"),
        (["sign", "memo", "--sign.scope", "x"], "unknown option '--sign.scope'"),
        (["key", "list", "--force=1"], "--force takes no value"),
        (["key", "list", "--threads", "0"], "--threads takes a number"),
        (["key", "new", "a", "b"], "too many"),
        (["key", "list", "-o", "x"], "takes no -o"),
    ],
)
def test_a_mistake_is_json_even_if_that_is_asked_for_after_it(alice, words, named):
    assert named.encode() in alice.run(*words, "--json", status=2).stdout


def test_the_command_adds_its_advice_to_the_errors_of_lower_rooms(alice, outsider):
    assert outsider.fails(4, "no_wallet", "key", "list").endswith("; make one with `oneof init`")
    alice.run("key", "export", "me", "--unencrypted", "-o", "me.key")
    assert alice.fails(3, "malformed", "ring", "id", "me.key").endswith("`oneof key show NAME`")
    batch = alice.json("verify", "me.key", "-s", alice.wallet, "--signer", "me", status=3)
    assert batch["error"]["message"].endswith("see `oneof wallet check --wallet FILE`")
