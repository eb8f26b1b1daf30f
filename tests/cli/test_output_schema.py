"""The --json output of every command against the schema that ships with the product."""

import json
import re
import shlex
import shutil
from urllib.parse import quote

import pytest
from jsonschema import Draft202012Validator
from support import CLOSES, ROOT, User, after_closing, converse, strangers, write_ring
from test_help import RUNNABLE

SCHEMA = json.loads((ROOT / "schemas/output.schema.json").read_text())
ENTRIES = [*RUNNABLE, "--help", "--version"]

# One wallet plays every part. A line that starts with "!CODE" must fail with that code. A line that
# starts with "later" runs after the poll has closed. A word in braces stands for the last value
# that any output had in that field.
TOUR = """
--help
--version
init --no-passphrase
init --no-passphrase --wallet reader.db
key new me
key new second
key list
key show me
key export me -o me.key --unencrypted
key remove me --yes
key import me.key
contact add ana {stranger}
contact import named
contact list
contact remove ana
ring create empty
ring create staff me --from named
ring add staff ben {stranger}
ring remove staff {stranger}
ring list
ring show staff
ring show named --wallet absent
ring id staff
ring export staff
ring export staff -o staff.txt
ring delete empty
sign memo --plain --key me -o plain
sign memo --ring staff -o -
sign memo --ring staff
sign named --ring staff
sign memo --ring staff --scope poll -o scoped
sign caf\udce9 --ring staff --suite vole
verify caf\udce9 --ring staff
ring publish crew --from crew.txt --key me -o crew.ring
ring publish crew --from renamed -o -
ring import crew.ring --wallet reader.db
ring show crew
sign memo --ring crew --suite vole -o listed
verify memo --ring crew -s listed
verify memo --signer me -s plain
verify memo --ring staff
verify memo named --ring staff
verify memo --ring staff --scope poll -s scoped
sign memo --ring staff --suite vole -o vole
verify memo --ring staff -s vole
inspect vole
ring diff named staff
ring diff staff named
sign memo empty --ring staff --suite vole --force
pen new --ring staff -o pen --unencrypted
sign memo --ring staff --pen pen -o penned
verify memo --ring staff -s penned
pen claim memo --pen pen -o claim
sign memo --ring staff --cosign -o cosigned
verify memo --ring staff -s cosigned --at-least 1
sign memo --ring staff --attach -o attached
verify attached --ring staff --extract extracted
verify attached --ring staff --extract -
poll create --ring staff --question Friday? --choice yes no -o poll
poll show poll
poll vote poll yes -o ballot
poll count poll ballot memo
poll collect poll ballot -o ballots
poll count poll ballots --receipt {receipt}
poll vote poll --blank --never-sent -o blank
poll create --ring staff --question Who? --choice Ana Ben Cy --choose 2 -o two.poll
poll vote two.poll Ana Cy -o two.ballot
poll count two.poll two.ballot
poll teller --key me --as Ana -o ana.teller
poll teller --key second --as Eve -o eve.teller
poll teller --key second --as Eve -o -
poll create --ring voters --paper paper --teller ana.teller eve.teller --closes {closing} -o secret
poll show secret
poll vote secret --key second --answer 1=no -o second.envelope
poll vote secret --key me --answer 1=yes --answer 2=Ana --answer 2=Cy -o envelope
!already_voted poll vote secret --key me --blank -o again
later !poll_closed poll vote secret --key me --blank -o again
poll collect secret envelope -o short
!ballot_absent poll check secret short second.envelope
!no_valid_ballot poll collect secret ballot -o none
poll collect secret envelope envelope second.envelope memo -o collected
poll check secret collected envelope
!invalid_bundle poll count poll collected
!out_of_turn poll count secret collected
!poll_open poll unwrap secret collected --bundle {bundle} -o first
later !wrong_id poll unwrap secret short --bundle {bundle} -o first
later !may_have_unwrapped poll unwrap secret collected --bundle {bundle} -o first
later poll unwrap secret collected --bundle {bundle} --never-unwrapped -o first
later poll unwrap secret first --bundle {bundle} -o last
poll count secret last --receipt {receipt}
!wrong_box poll count secret last --receipt {receipt} --box {bundle}
poll check secret short envelope
later !already_unwrapped poll unwrap secret short --bundle {bundle} -o other
!no_valid_ballot poll count poll memo
export ana.teller -o teller.json
!invalid_teller poll create --ring voters --paper paper --teller forged --closes {closing} -o none
inspect blank
inspect two.poll
inspect two.ballot
inspect ana.teller
inspect secret
inspect envelope
inspect last
export last -o last.json
ring show team.keys
ring id team.keys
sign memo --ring team.keys --ssh-key ana -o by-ssh
sign paper voters --ring team.keys --ssh-key ana
sign memo --ring team.keys --ssh-key ana --attach -o attached-by-ssh
verify memo --ring team.keys -s by-ssh
verify memo --ring grown.keys -s by-ssh --subset
verify paper voters --ring grown.keys --subset
verify attached-by-ssh --ring team.keys --extract -
!wrong_ring verify memo --ring grown.keys -s by-ssh
inspect by-ssh
inspect attached-by-ssh
inspect pen
inspect penned
inspect claim
inspect cosigned
inspect attached
inspect poll
inspect ballot
export ballot
export plain
export plain --format binary -o plain.bin
group create board
group request board --key me --as Me -o me.request
group request board --key second --as Second -o second.request
group admit board me.request second.request
group credential board Me -o credential
group join credential --code-file code
group export board -o board.group
group import board.group
sign memo --group board -o traced
verify memo --group board -s traced
open memo --group board -s traced
open memo --group board -s traced --proof proof --reason audit
verify memo --group board.group -s traced --opening proof
sign empty --group board --suite vole --force
sign memo --group board --suite vole --force
open memo empty --group board
group seal board memo -o seal
group revoke board Second
verify memo --group board --history --seal seal
group renew board
wallet backup -o renewed --unencrypted
group credential board --all -o all
group openings board
group openings board --no-names
group list
group show board
group show board.group
group admit board me.request --slim --codes codes --force
group handover board -o handover --unencrypted
group list
group forget board --yes
group takeover handover
circuit info md5
circuit eval md5 --input ""
circuit prove md5 --secret 0=empty -o circuit.proof
circuit verify md5 circuit.proof --output d41d8cd98f00b204e9800998ecf8427e
wallet check
wallet passwd --no-passphrase
wallet backup -o backup --unencrypted
wallet restore backup --force
inspect plain
inspect crew.ring
inspect memo.oneof
inspect scoped
inspect traced
inspect proof
inspect board.group
inspect me.request
inspect credential
inspect me.request.credential
inspect seal
inspect handover
inspect staff.txt
inspect me.key
inspect backup
!usage sing
!not_found key show nobody
!missing_input inspect absent
!missing_input inspect absent\udce9
!wrong_kind verify named --ring staff -s memo.oneof
!not_all_valid verify memo code --ring staff
"""
PAPER = {
    "questions": [
        {"text": "Friday?", "choices": ["yes", "no"]},
        {"text": "Who?", "choices": ["Ana", "Ben", "Cy"], "choose": 2},
    ]
}


def validator(entry):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{quote(entry)}"})


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """Real output, by the name of its entry in the schema."""
    folder = tmp_path_factory.mktemp("tour")
    user = User(folder / "home")
    stranger, ben = strangers(2)
    (folder / "memo").write_text("Hello.\n")
    write_ring(folder / "named", [f"ben {ben}"])
    (folder / "empty").touch()
    (folder / "caf\udce9").touch()  # Its name is not UTF-8.
    (folder / "paper").write_text(json.dumps(PAPER))
    shutil.copytree(ROOT / "tests/vectors/ssh", folder, dirs_exist_ok=True)
    found = {}
    fields = {"stranger": stranger, "closing": CLOSES}
    late_user = after_closing(user)
    for step in TOUR.strip().splitlines():
        later, code, line = re.fullmatch(r"(later )?(?:!(\w+) )?(.*)", step).groups()
        words = shlex.split(line.format_map(fields))
        output = (late_user if later else user).json(*words, status=None, cwd=folder)
        assert output.get("error", {}).get("code") == code, (line, output)
        fields |= output
        [entry] = ["failure"] if code else [e for e in ENTRIES if f"{line} ".startswith(f"{e} ")]
        found.setdefault(entry, []).append(output)
        if line == "key show me":
            write_ring(folder / "crew.txt", [f"Ben {ben}", f"Me {output['public_key']}"])
            write_ring(folder / "renamed", [f"Ben Ode {ben}", f"Me {output['public_key']}"])
        if line == "key list":
            write_ring(folder / "voters", [key["public_key"] for key in output["keys"]])
        if line.startswith("export ana.teller"):
            teller = json.loads((folder / "teller.json").read_text())
            (folder / "forged").write_text(json.dumps(teller | {"name": "Cy"}))
        if line.startswith("group credential"):
            (folder / "code").write_text(output["credentials"][0]["code"])
    ring = ["--ring", "staff"]
    verified, proven = converse(user, ring, user, ring, cwd=folder)
    return found | {"live verify": [verified], "live prove": [proven]}


def spoiled(value):
    """Copies of `value` in which one part, at any depth, has become null."""
    yield None
    if isinstance(value, dict):
        for name, part in value.items():
            yield from (value | {name: wrong} for wrong in spoiled(part))
    elif isinstance(value, list) and value:
        yield from ([wrong] for wrong in spoiled(value[0]))


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("entry", [*ENTRIES, "failure"])
def test_real_output_fits_and_every_field_of_it_is_described(outputs, entry):
    check = validator(entry)
    for output in outputs[entry]:
        Draft202012Validator(SCHEMA).validate(output)
        check.validate(output)
        check.validate(output | {"added_by_a_later_release": 1})
        assert not check.is_valid(output | {"ok": not output["ok"]})
        assert [wrong for wrong in spoiled(output) if check.is_valid(wrong)] == []


@pytest.mark.parametrize(
    ("entry", "field", "wrong"),
    [
        ("key new", "public_key", "oneof1short"),
        ("ring id", "ring_id", "F" * 64),
        ("ring id", "members", "2"),
        ("sign", "kind", "backup"),
        ("verify", "results", []),
        ("inspect", "verified", True),
        ("poll teller", "public_key", "Ana"),
        ("poll show", "questions", []),
        ("poll show", "choices", ["yes"]),
        ("poll vote", "answers", ["yes"]),
        ("poll collect", "bundle", "ballots"),
        ("poll check", "envelopes", -1),
        ("poll unwrap", "turns", []),
        ("poll count", "counts", [1, 0]),
        ("group create", "group_id", "board"),
        ("group admit", "credentials", [{"member": "Me", "path": "credential"}]),
        ("open", "time", "yesterday"),
        ("failure", "error", {"message": "no code"}),
    ],
)
def test_a_wrong_or_missing_field_does_not_fit(outputs, entry, field, wrong):
    output = outputs[entry][0]
    assert not validator(entry).is_valid(output | {field: wrong})
    assert not validator(entry).is_valid({k: v for k, v in output.items() if k != field})


@pytest.mark.parametrize("entry", ["sign", "verify"])
def test_each_kind_of_signature_must_bring_its_own_fields(outputs, entry):
    for output in outputs[entry]:
        if "kind" not in output:
            continue
        own = {"members", "ring_id", "group_id", "tag", "pen_name", "post_quantum", "caution"}
        for field in own & set(output):
            assert not validator(entry).is_valid({k: v for k, v in output.items() if k != field})


def test_the_reference_lists_exactly_the_error_codes():
    names = (ROOT / "api/names.cpp").read_text()
    codes = set(re.findall(r'return "(\w+)";', names)) - {"valid"}
    page = (ROOT / "docs/cli.md").read_text()
    assert set(re.findall(r"^\| `(\w+)` \| [1-4] \|", page, re.M)) == codes
