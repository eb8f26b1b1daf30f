"""A secret ballot by e-mail, one role at a time. tests/poll has the dishonest tellers."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import CLOSES, User, after_closing, strangers
from test_arrivals import mail, mailbox

PAPER = {
    "questions": [
        {"text": "Strike?", "choices": ["yes", "no"]},
        {"text": "Committee", "choices": list("ABCDEFG"), "choose": 3},
        {"text": "Dues", "choices": ["10", "20", "a=b"]},
        {"text": "Venue", "choices": ["hall", "café"]},
    ]
}
ANSWERS = {
    "a": ["1=yes", "2=A", "2=b", "2=C", "3=a=b"],
    "b": ["1=YES", "2=A", "2=B", "2=D", "4=café"],
    "c": ["1=no", "4=hall"],
}
TELLERS = ["Ana", "Ben", "Cy"]
CREATE = ["poll", "create", "--ring", "voters.ring", "--paper", "paper.json", "--closes", CLOSES]
WITH_TELLERS = [*CREATE, "--teller", *[f"{name}.teller" for name in TELLERS]]


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    """Three of four voters, who share a wallet, have made their envelopes."""
    folder = tmp_path_factory.mktemp("election")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        people = {name: User(folder / name) for name in ["voters", *TELLERS]}
        for user in people.values():
            user.run("init", "--no-passphrase")
        for name in TELLERS:
            people[name].run("key", "new", "me")
            people[name].run("poll", "teller", "--as", name, "-o", f"{name}.teller")
        voters = people["voters"]
        keys = [f"{voters.json('key', 'new', name)['public_key']} {name}\n" for name in "abcd"]
        Path("voters.txt").write_text("".join(keys))
        people["Ana"].run("ring", "publish", "union", "--from", "voters.txt", "-o", "voters.ring")
        Path("paper.json").write_text(json.dumps(PAPER))
        voters.run(*WITH_TELLERS, "-o", "poll")
        receipts = {
            key: voters.json("poll", "vote", "poll", "--key", key, "-o", key, "--answer", *answers)
            for key, answers in ANSWERS.items()
        }
    return folder, {key: voted["receipt"] for key, voted in receipts.items()}


@pytest.fixture
def union(held, tmp_path):
    folder, receipts = held
    people = {name: User(tmp_path / name) for name in ["voters", "anyone", *TELLERS]}
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    return SimpleNamespace(receipts=receipts, **people)


def collect(union, *files, output="published"):
    return union.anyone.json("poll", "collect", "poll", *(files or "abc"), "-o", output)


def unwrapping(bundle, digest, output):
    return ["poll", "unwrap", "poll", bundle, "--bundle", digest, "-o", output, "--force"]


def open_in_turn(union, digest):
    for name, before in zip(TELLERS, ["published", "1", "2"], strict=True):
        words = unwrapping(before, digest, str(TELLERS.index(name) + 1))
        after_closing(getattr(union, name)).run(*words)


def test_an_election_from_the_mailbox_to_the_count(union):
    envelopes = [Path(key).read_bytes() for key in "abc"]
    assert len({len(envelope) for envelope in envelopes}) == 1
    quoting = envelopes[1] + b"\n> " + Path("poll").read_bytes().replace(b"\n", b"\n> ")
    mails = [mail(b"Mine.", ("a", envelopes[0])), mail(quoting), *map(mail, envelopes[::2]), mail()]
    Path("inbox").write_bytes(mailbox(*mails))
    collected = collect(union, "inbox")
    assert (collected["envelopes"], collected["copies"]) == (3, 1)
    assert [entry["file"] for entry in collected["rejected"]] == ["inbox: message 5"]
    for key in "abc":
        checked = union.anyone.json("poll", "check", "poll", "published", key)
        assert checked["bundle"] == collected["bundle"]

    open_in_turn(union, collected["bundle"])
    result = union.anyone.json("poll", "count", "poll", "3", "--receipt", union.receipts["a"])
    assert result["receipt_answers"] == [["yes"], ["A", "B", "C"], ["a=b"], []]
    assert (result["voters"], result["bundle"]) == (3, collected["bundle"])
    assert [(turn["teller"], turn["dropped"]) for turn in result["turns"]] == [
        (n, 0) for n in TELLERS
    ]
    assert [(one["blank"], one["tied"]) for one in result["questions"]] == [
        (0, []),
        (1, ["C", "D"]),
        (2, []),
        (1, ["hall", "café"]),
    ]
    assert result["questions"][0]["counts"] == {"yes": 2, "no": 1}
    assert "counts" not in result and "question" not in result
    shown = union.anyone.run("poll", "count", "poll", "3").stdout.decode()
    assert "TIE for the last of 3 places: 'C', 'D'" in shown and "TIE for first place" in shown
    for form in "armor", "json":
        union.anyone.run("export", "3", "--format", form, "-o", form)
        assert union.anyone.json("poll", "count", "poll", form)["box"] == result["box"]
    piped = union.anyone.json("poll", "count", "poll", "-", stdin=Path("3").read_bytes())
    assert piped["box"] == result["box"]


def test_a_bundle_shows_nothing_of_how_its_envelopes_came(union):
    collect(union)
    union.anyone.run("export", "b", "--format", "json", "-o", "from Ben.json")
    Path("late.eml").write_bytes(bytes(mail(Path("a").read_bytes())))
    collect(union, "c", "from Ben.json", "late.eml", "c", output="other")
    assert Path("other").read_bytes() == Path("published").read_bytes()
    assert not list(Path().glob(".oneof*"))


def test_a_voter_notices_a_dropped_envelope_twice(union):
    digest = collect(union, "a", "b")["bundle"]
    union.anyone.fails(1, "ballot_absent", "poll", "check", "poll", "published", "c")
    open_in_turn(union, digest)
    union.anyone.fails(
        1, "ballot_absent", "poll", "count", "poll", "3", "--receipt", union.receipts["c"]
    )


def test_an_altered_envelope_is_dropped_and_shown(union):
    union.anyone.run("export", "c", "--format", "binary", "-o", "c.bin")
    Path("altered").write_bytes(Path("c.bin").read_bytes()[:-3] + b"xyz")
    digest = collect(union, "a", "b", "altered")["bundle"]
    unwrapped = after_closing(union.Ana).json(*unwrapping("published", digest, "1"))
    assert unwrapped["turns"][0]["dropped"] == 1 and "2 of the 3" in unwrapped["warnings"][0]


def test_a_voter_makes_one_envelope_and_none_after_the_close(union):
    again = ["poll", "vote", "poll", "--key", "c", "-o", "again", "--answer", *ANSWERS["c"]]
    assert "send the first file again" in union.voters.fails(4, "already_voted", *again)
    assert not Path("again").exists()
    assert union.voters.json(*again, "--never-sent")["receipt"] == union.receipts["c"]
    late = ["poll", "vote", "poll", "--key", "d", "--blank", "-o", "d"]
    assert CLOSES in after_closing(union.voters).fails(4, "poll_closed", *late)


def test_a_voter_is_not_advised_to_replace_an_earlier_envelope(union):
    union.voters.run(*WITH_TELLERS, "-o", "second")
    vote = ["poll", "vote", "second", "--key", "c", "--blank", "-o", "c"]
    message = union.voters.fails(4, "output_exists", *vote)
    assert "keep it" in message and "--force" not in message


def test_a_teller_opens_one_input_in_turn_and_only_after_the_close(union):
    digest = collect(union)["bundle"]
    lacking = collect(union, "a", "b", output="lacking")["bundle"]
    first = unwrapping("published", digest, "1")
    union.Ana.fails(4, "poll_open", *first)
    ana, ben = after_closing(union.Ana), after_closing(union.Ben)
    assert "'Ana'" in ben.fails(4, "out_of_turn", *first)
    after_closing(union.voters).fails(4, "not_a_member", *first)
    ana.fails(1, "wrong_id", *unwrapping("lacking", digest, "1"))
    Path("cut").write_bytes(Path("published").read_bytes()[:-1])
    assert "cut short" in ana.fails(3, "malformed", *unwrapping("cut", digest, "1"))
    ana.fails(2, "usage", *unwrapping("published", digest, "-"))
    # None of those refusals has used up her one input.
    result = ana.json(*first)["turns"]
    assert ana.json(*first)["turns"] == result
    ana.fails(4, "already_unwrapped", *unwrapping("lacking", lacking, "x"), "--never-unwrapped")
    assert not Path("x").exists()
    ana.fails(4, "out_of_turn", *unwrapping("1", digest, "2"))
    assert "'Ben'" in union.anyone.fails(4, "out_of_turn", "poll", "count", "poll", "1")


@pytest.mark.parametrize("way", ["restore", "import"])
def test_a_copy_of_a_tellers_key_cannot_know_and_asks(union, way):
    words = unwrapping("published", collect(union)["bundle"], "1")
    copy = after_closing(union.anyone)
    if way == "restore":
        union.Ana.run("wallet", "backup", "--unencrypted", "-o", "backup")
        copy.run("wallet", "restore", "backup")
    else:
        union.Ana.run("key", "export", "me", "--unencrypted", "-o", "key")
        copy.run("init", "--no-passphrase")
        copy.run("key", "import", "key")
    assert "--never-unwrapped" in copy.fails(4, "may_have_unwrapped", *words)
    copy.run(*words, "--never-unwrapped")
    copy.run(*words)


def test_a_poll_with_tellers_counts_no_loose_file_and_no_other_polls_bundle(union):
    union.anyone.fails(2, "usage", "poll", "count", "poll", "a", "b")
    collect(union)
    union.anyone.run(*WITH_TELLERS, "-o", "decoy")
    union.anyone.fails(1, "invalid_bundle", "poll", "count", "decoy", "published")
    failed = union.anyone.json("poll", "collect", "decoy", "a", "-o", "x", status=1)
    assert failed["rejected"][0]["error"]["code"] == "wrong_poll" and not Path("x").exists()


def test_a_voter_is_shown_the_tellers_and_warned_of_a_false_one(union):
    key = union.Ben.json("key", "show", "me")["public_key"]
    voting = ["poll", "vote", "poll", "--key", "d", "--blank", "-o", "d"]
    for words in ["poll", "show", "poll"], voting:
        shown = union.voters.run(*words).stdout.decode()
        assert f"Teller 2: {key} Ben\n" in shown and f"Closes: {CLOSES}\n" in shown
    union.voters.run("contact", "add", "Ben", strangers(1)[0])
    assert "teller 'Ben'" in union.voters.fails(1, "contact_conflict", *voting, "--force")
    assert b"teller 'Ben'" in union.voters.run("poll", "show", "poll").stderr


def test_create_refuses_what_would_not_be_secret(union):
    create = union.anyone.fails
    assert "earlier teller" in create(2, "usage", *WITH_TELLERS, "Ana.teller", "-o", "x")
    assert "vole" in create(2, "usage", *WITH_TELLERS, "--suite", "kkw", "-o", "x")
    assert "--closes" in create(2, "usage", *CREATE[:-2], "--teller", "Ana.teller", "-o", "x")
    assert "offset" in create(2, "usage", *CREATE[:-1], "2099-01-01T00:00:00", "-o", "x")
    assert "has passed" in create(2, "usage", *CREATE[:-1], "2001-01-01T00:00:00Z", "-o", "x")
    assert b"can read it" in union.anyone.run(*CREATE, "-o", "open").stderr
    assert b"can read it" not in union.anyone.run(*WITH_TELLERS, "-o", "x").stderr


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        ('{"questions": [{"text": "A", "choices": ["a", "b"], "chose": 2}]}', '"chose" is unknown'),
        ('{"questions": [{"text": "A", "choices": ["a", "b"], "choose": "2"}]}', "without quotes"),
        ('{"questions": [{"text": "A", "choices": [10, 20]}]}', "double quotes"),
        ('{"questions": [{"choices": ["a", "b"]}]}', '"text"'),
        ('{"questions": ["A"]}', "question 1"),
        ('[{"text": "A", "choices": ["a", "b"]}]', "a paper is like"),
        ('{"questions": [{"text": "A", "choices": ["a", "b",]}]}', "JSON"),
    ],
)
def test_a_mistake_in_a_paper_is_named(union, paper, cause):
    Path("paper.json").write_text(paper)
    assert cause in union.anyone.fails(3, "malformed", *CREATE, "-o", "x")


def test_a_paper_as_windows_saves_it(union):
    text = json.dumps(PAPER, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in "utf-16", "utf-8-sig", "cp1252":
        Path("paper.json").write_bytes(text.encode(encoding))
        made = union.anyone.json(*CREATE, "-o", encoding)
        assert made["questions"][3]["choices"] == ["hall", "café"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("yes", "--answer 1=CHOICE"),
        ("--answer 5=yes", "1 to 4"),
        ("--answer yes", "number"),
        ("--answer 1=yes 1=no", "at most 1"),
        ("--answer 2=A 2=B 2=C 2=D", "at most 3"),
        ("--answer 3=30", "question 3"),
        ("--blank --answer 1=yes", "--blank"),
        ("", "no terminal"),
    ],
)
def test_a_mistaken_answer_makes_no_envelope(union, words, cause):
    voting = ["poll", "vote", "poll", "--key", "d", "-o", "d"]
    assert cause in union.voters.fails(2, "usage", *voting, *words.split())
    assert not Path("d").exists()


@pytest.mark.parametrize(
    ("more", "kind"), [([], "ballot"), (["--choose", "2", "--suite", "kkw"], "paper_ballot")]
)
def test_a_poll_without_tellers_takes_blanks_and_is_collected(union, more, kind):
    words = ["--ring", "voters.ring", "--question", "Who?", "--choice", "x", "y", "z", *more]
    union.anyone.run("poll", "create", *words, "-o", "poll", "--force")
    for key, answer in {"a": ["x", "y"][: 1 + bool(more)], "b": ["--blank"]}.items():
        union.voters.run("poll", "vote", "poll", *answer, "--key", key, "-o", key, "--force")
    assert union.anyone.json("inspect", "b")["kind"] == kind
    # The third file is still an envelope of the other poll.
    assert len(collect(union)["rejected"]) == 1
    union.anyone.run("poll", "check", "poll", "published", "a")
    loose = union.anyone.json("poll", "count", "poll", "a", "b")
    bundled = union.anyone.json("poll", "count", "poll", "published")
    for result in loose, bundled:
        assert result["counts"] == {"x": 1, "y": int(bool(more)), "z": 0}
        assert (result["voters"], result["questions"][0]["blank"]) == (2, 1)
    assert loose["box"] == bundled["box"]
