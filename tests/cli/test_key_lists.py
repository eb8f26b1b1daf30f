"""Keys in lists, tables and files: none is dropped, names come out whole, errors name the cause."""

import json
import os
import quopri
from pathlib import Path

import pytest
from support import key_text, strangers, write_ring

ANA, BEN, CY = strangers(3)
REMARK = "a long remark " * 30
MAIL = "From: ana@example.org\nSubject: See below\nMIME-Version: 1.0\nContent-Transfer-Encoding: "


def show(user, text, **options):
    file = text if isinstance(text, bytes) else text.format(a=ANA, b=BEN, c=CY).encode()
    return user.json("ring", "show", "-", stdin=file, **options)


def names_in(shown):
    return {key["public_key"]: key["name"] for key in shown["keys"]}


def error_of(user, text):
    error = show(user, text, status=3)["error"]
    assert error["code"] == "malformed"
    return error["message"]


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("", "{name} <{key}>"),
        ("", "- {name}: `{key}`"),
        ("", "{name} -> \u201c{key}\u201d"),
        ("", "* **{name}**: {key}"),
        ("", "{key}\u00a0{name}\u200e"),
        ("", '"{key} {name}"'),
        ("Name,Key,Remark", "{name},{key}," + REMARK),
        ("Employee ID,Employee Name,Public key", "E17,{name},{key}"),
        ('"Time","Name","Key"', '"10:00","{name}","{key}"'),
        ("Team,Key,Name,Remark", 'Sales,{key},{name},"one, ""two""\nthree #4"'),
        ("Team\tFull name\tPublic key", "Sales, east\t{name}\t{key}"),
        ("First name;Key;LAST_NAME", "{first};{key};{last}"),
        ("Name,Key", "{key} {name}"),
        ("#,Name,Key", "1,{name},{key}"),
        ("#\tName\tKey", "#1\t{name}\t{key}"),
        ("Flat #;Name;Key", "Flat #2;{name};{key}"),
        ("Key,Address,Name", "{key},Flat #2,{name}"),
        ("Key,Address,Name", "{key},Flat # 2,{name}"),
        ("Key,Name  # since May", "{key},{name}  # new, from Oslo"),
        ("| # | Name | Key |\n|---|---|---|", "| #7 | {name} | {key} |"),
        ("", "{key} {name}  # remark"),
        ("", "{key} {name} #remark"),
        ("| Team | Name | Key |\n|:--|---|--:|", "| Sales | **{name}** | `{key}` |"),
        ("Key | Name\n--- | ---", "{key} | {name}"),
    ],
    ids=lambda text: text[:30],
)
def test_a_name_is_the_persons_name_alone(outsider, heading, row):
    people = {ANA: "Ana Li", BEN: "Ben Ode", CY: "Zoë O'Hara"}
    rows = [
        row.format(key=key, name=name, first=name.split()[0], last=name.split()[1])
        for key, name in people.items()
    ]
    shown = show(outsider, "\n".join([heading, *rows]))
    assert names_in(shown) == people and "warnings" not in shown


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Id,Who,Key\nE17,Ana Li,{a}", "E17, Ana Li"),
        ("Surname;Key;Team\nLi;<{a}>;;Sales", "Li, Sales"),
        ('"Li, Ana",{a},Flat #2', "Li, Ana, Flat #2"),
        ("| 7 | Ana | `{a}` |", "7, Ana"),
        ("12. Ana ({a}) since May", "12. Ana since May"),
        ("Ana,{a}," + REMARK, ("Ana, " + REMARK)[:253] + "\u2026"),
    ],
    ids=lambda text: text[:20],
)
def test_without_a_name_column_the_name_is_the_whole_row(outsider, text, name):
    assert names_in(show(outsider, text)) == {ANA: name}


@pytest.mark.parametrize("heading", ["", "Place,Name,Public key\n"])
@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t", " | "])
def test_a_cell_with_a_number_sign_is_a_cell_like_any_other(outsider, heading, delimiter):
    for cell in ["#12", "Flat #2", "Flat # 2", "#N/A", "#REF!", '"# x"', ",#12"]:
        text = f"{heading}{cell},Ana,{ANA}\n7,Ben,{BEN}\n{cell},Cy,{CY}"
        shown = show(outsider, text.replace(",", delimiter))
        assert set(names_in(shown)) == {ANA, BEN, CY} and "warnings" not in shown


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
def test_a_row_with_a_number_sign_and_no_key_is_an_error(outsider, delimiter):
    for row in ["#N/A,Ben", "#REF!,", "#NV", "#,Ben", "####,Ben", "#x y,Ben", ",#N/A", '"#",Ben']:
        for text in [f"Public key,Name\n{row}\n{ANA},Ana", f"{ANA}\n{row}\n{CY},Cy"]:
            assert "line 2" in error_of(outsider, text.replace(",", delimiter))


@pytest.mark.parametrize("text", ["#N/A\n{a}", "#DIV/0!,Ben\n{a},Ana"])
def test_a_failed_formula_is_not_taken_for_a_title(outsider, text):
    assert "line 1" in error_of(outsider, text)


@pytest.mark.parametrize("row", ["#Ben,{b}", "#2031-03-01,Ben,{b}", "#\tBen\t{b}"])
def test_a_row_that_may_be_commented_out_is_an_error(outsider, row):
    assert "line 2" in error_of(outsider, "Ana,{a}\n" + row)


@pytest.mark.parametrize("row", ["{a} Ana", "{a},Ana"])
def test_comments_stay_comments(outsider, row):
    comments = "# a,b\n#comment\n#\n#####\n## Staff,2031\n#TODO\n#ask Ben, then Cy\n  # x\n"
    shown = show(outsider, f"# oneof ring {'0' * 64}\n{comments}{row}\n{comments}")
    assert names_in(shown) == {ANA: "Ana"} and "warnings" not in shown


@pytest.mark.parametrize(
    "row", ["#{b},Ben", "# Ben,{b}", "# 12,Ben,{b}", '#"Ben",{b}', "#\t{b}", "{c},Cy,#was {b}"]
)
def test_a_commented_out_row_is_no_member(outsider, row):
    shown = show(outsider, "{a},Ana\n" + row)
    assert BEN not in names_in(shown) and "line 2" in shown["warnings"][0]


def test_names_read_as_windows_1252_get_a_warning_where_they_are_shown(outsider):
    file = f"{ANA} \u0410\u043d\u043d\u0430".encode("cp1251")
    [warning] = show(outsider, file)["warnings"]
    assert "Windows-1252" in warning and "UTF-8" in warning


@pytest.mark.parametrize(
    "name", [", x", "Ode, Ben", "Ben (HR)", "007", "(x)", "- x", 'a",b', "a | b", "Flat #2"]
)
def test_a_name_survives_an_export(outsider, name):
    array = json.dumps([{"name": name, "key": ANA}]).encode()
    exported = outsider.run("ring", "export", "-", "--names", stdin=array).stdout
    assert names_in(show(outsider, exported)) == {ANA: name}


@pytest.mark.parametrize("name", [REMARK, "\u0958" * 80], ids=["as typed", "once normalized"])
def test_an_overlong_name_does_not_spoil_the_ring(outsider, name):
    shown = show(outsider, "{a} Ana\n{b} " + name)
    assert names_in(shown) == {ANA: "Ana", BEN: ""} and "line 2" in shown["warnings"][0]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_a_ring(outsider, indent):
    items = [ANA, f"{BEN.upper()} Ben", {"name": "Cy", "public_key": CY, "desk": 4}]
    shown = show(outsider, json.dumps(items, indent=indent).encode("utf-16"))
    assert names_in(shown) == {ANA: "", BEN: "Ben", CY: "Cy"}
    for wrong in [CY[:-1], "Cy", None, {"name": "Cy"}, [BEN, CY]]:
        assert "item 2" in error_of(outsider, json.dumps([ANA, wrong], indent=indent).encode())


@pytest.mark.parametrize(
    "text", ["```json\n[%s]\n```\n", "# Staff\n\n[%s]", "# Staff\n```\n[%s]\n```"]
)
def test_an_array_may_stand_in_a_code_fence_or_below_comments(outsider, text):
    text %= '"{a} Ana", "{b}"'
    shown = show(outsider, text)
    assert names_in(shown) == {ANA: "Ana", BEN: ""} and "warnings" not in shown
    for with_another_key in ["# {c}\n" + text, text + "{c}\n"]:
        assert "line" in error_of(outsider, with_another_key)


def test_a_broken_array_is_told_from_lines_in_brackets(outsider):
    assert "JSON is broken" in error_of(outsider, '[\n "{a}",\n "{b}",\n]')
    assert show(outsider, "[{a}] Ana\n[{b}] Ben")["members"] == 2


@pytest.mark.parametrize(
    "last", ["{b}", "{b} Ben", "{b} Zoë", "Ben,{b},4", '"Ben","{b}"', "{b} # new", "# The end"]
)
@pytest.mark.parametrize("late", [CY, CY.upper()], ids=["lower", "upper"])
def test_a_key_appended_to_an_unended_line_is_an_error(outsider, last, late):
    assert "line 2" in error_of(outsider, "{a}\n" + last + late + "\n")


@pytest.mark.parametrize("rows", ["{b}\n# {c}", "{b}\n#{c}", "\n{b} # was {c}", "{b}\n# End.{c}"])
def test_a_key_in_a_comment_gets_a_warning(outsider, rows):
    shown = show(outsider, "{a}\n" + rows)
    assert shown["members"] == 2 and "line 3" in shown["warnings"][0]


@pytest.mark.parametrize(("first", "second"), [("utf-16", "utf-8"), ("utf-8", "utf-16-le")])
def test_a_key_appended_in_another_encoding_is_an_error(outsider, first, second):
    file = f"{ANA} Ana".encode(first) + f"{BEN}\r\n".encode(second)
    assert "UTF-16" in error_of(outsider, file)


def test_a_key_appended_to_an_armored_ring_gets_a_warning(outsider):
    armor = outsider.run("ring", "export", "-", "--format", "armor", stdin=ANA.encode()).stdout
    assert "warnings" not in show(outsider, armor + ANA.encode())
    assert "outside the armor" in show(outsider, armor + BEN.encode())["warnings"][0]
    for command in ["inspect", "export"]:
        assert "warnings" not in outsider.json(command, "-", stdin=armor + ANA.encode())
        [warning] = outsider.json(command, "-", stdin=armor + BEN.encode())["warnings"]
        assert "outside the armor" in warning


@pytest.mark.parametrize("hidden", ["\u200b", "\u00ad", "\u00a0", "\x7f"])
@pytest.mark.parametrize("at", [3, 40])
def test_an_invisible_character_in_a_key_is_named(outsider, hidden, at):
    key, named = ANA[:at] + hidden + ANA[at:], f"U+{ord(hidden):04X} after its character {at}"
    assert named in error_of(outsider, f"Ana,{key}")
    assert "line 1" in error_of(outsider, f"{BEN} Ben {key}")
    assert named in outsider.fails(3, "malformed", "verify", "-", "--signer", key)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("<!DOCTYPE html>\n<ul><li>{a}</li><li>{b}</li></ul>", "web page"),
        ("<html>" + "<p></p>" * 1000, "web page"),
        ("BEGIN:VCARD\nVERSION:3.0\nFN:Ana\nNOTE:{a}\nEND:VCARD\n", "address card"),
        (MAIL + f"quoted-printable\n\nAna Li, sales {ANA[:60]}=\n{ANA[60:]}\n", "e-mail"),
        ("PK\x03\x04\x14\0\0\0[Content_Types].xml", "office document"),
    ],
    ids=["page", "long line", "card", "mail", "workbook"],
)
def test_another_programs_file_is_named(outsider, text, named):
    assert named in error_of(outsider, text)


def test_a_signature_in_a_saved_e_mail_is_read_or_the_e_mail_is_named(alice):
    Path("memo").write_text("Hello.\n")
    write_ring("ring", [ANA, alice.public_key])
    verify = ["verify", "memo", "--ring", "ring", "-s", "-"]
    sign = ["sign", "memo", "--ring", "ring", "--cosign", "--suite", "vole", "-o", "-"]
    armor = alice.run(*sign).stdout
    alice.run(*verify, "--at-least", "1", stdin=f"{MAIL}7bit\n\n".encode() + armor)
    for encoding, body in [
        ("quoted-printable", quopri.encodestring(armor.replace(b"\n", b" "))),
        ("base64", b"LS0tLS1CRUdJTiBPTkVPRiBTSUdOQVRVUkU=\n"),
    ]:
        for words in [verify, ["inspect", "-"]]:
            done = alice.run(*words, stdin=f"{MAIL}{encoding}\n\n".encode() + body, status=None)
            said = done.stdout + done.stderr
            assert done.returncode != 0 and b"saved e-mail" in said and b"damaged" not in said


def test_a_file_with_one_key_stands_for_that_key(alice, outsider):
    Path("memo").write_text("Hello.\n")
    Path("me.pub").write_text(f"{alice.public_key} Alice\r\n", encoding="utf-16")
    alice.run("sign", "memo", "--plain", "--key", "me.pub")
    verify = ["verify", "memo", "--signer"]
    for user in [alice, outsider]:
        assert user.run(*verify, "me.pub").stderr == b""
    outsider.run(*verify, "-", stdin=alice.public_key.capitalize().encode())
    write_ring("ana.pub", [ANA])
    assert alice.json("contact", "add", "Ana", "ana.pub")["public_key"] == ANA
    assert alice.json("ring", "create", "pair", "me.pub", "ana.pub")["members"] == 2
    write_ring("two.pub", [ANA, alice.public_key])
    assert "2 keys" in outsider.fails(3, "malformed", *verify, "two.pub")
    message = outsider.fails(4, "no_wallet", *verify, "absent.pub")
    assert "file named 'absent.pub'" in message and "init" not in message


def test_the_key_of_the_all_zero_secret_gets_one_warning(alice):
    [zero] = alice.json("circuit", "eval", "lowmc", "--input", "0", "0")["outputs"]
    write_ring("ring", [key_text(bytes.fromhex(zero)), alice.public_key])
    for line in ["ring id ring", "inspect ring"]:
        assert str(alice.json(*line.split())["warnings"]).count("anyone can sign") == 1
    poll = "poll create --ring ring --question Friday? --choice yes no -o poll"
    alice.fails(3, "unsafe_ring", *poll.split())


def test_the_name_is_in_the_columns_that_the_user_or_the_heading_names(alice):
    Path("ids").write_text(f"Employee ID,Employee Name,Public key\n1,Ana,{ANA}\n2,ana,{BEN}\n")
    Path("odd").write_text(f"Nr,Person,Public key\n1,Ana,{ANA}\n2,Ana,{BEN}\n")
    poll = ["poll", "create", "--question", "?", "--choice", "a", "b", "-o", "-", "--ring"]
    for words, warning in [
        (["ids"], "two votes"),
        (["odd"], "could not check"),
        (["odd", "--name-column", "person"], "two votes"),
    ]:
        [given] = alice.json(*poll, *words)["warnings"]
        assert warning in given
    shown = alice.json("ring", "show", "odd", "--name-column", "Person", "--name-column", "Nr")
    assert sorted(key["name"] for key in shown["keys"]) == ["Ana 1", "Ana 2"]
    assert "'Person'" in alice.fails(2, "usage", "ring", "id", "odd", "--name-column", "Who")


def test_a_contact_is_compared_with_each_cell_if_no_column_has_the_names(alice):
    alice.run("contact", "add", "Ben Ode", BEN)
    Path("odd").write_text(f"Nr,Person,Public key\n1,Me,{alice.public_key}\n2,Ben Ode,{ANA}\n")
    assert "'Ben Ode'" in alice.fails(1, "contact_conflict", "sign", "odd", "--ring", "odd")


@pytest.mark.parametrize("value", ["#N/A", "#NV", "#YOK", "#HI\u00c1NYZIK", "#BEZUG!"])
def test_a_failed_formula_in_a_list_of_one_column_is_an_error(outsider, value):
    assert "line 3" in error_of(outsider, f"Public key\n{ANA}\n{value}\n{BEN}\n")


def test_json_tells_apart_file_names_that_are_not_utf_8(alice):
    write_ring("ring", [ANA, alice.public_key])
    files = [b"caf\xe8", b"caf\xe9", "caf\ufffd".encode()]
    scoped = ["--ring", "ring", "--scope", "poll", "--suite", "vole"]
    for file in files:
        Path(os.fsdecode(file)).write_text("yes")
        signed = alice.json("sign", file, *scoped)
        assert signed["path"] == "caf\ufffd.oneof"
        assert signed.get("path_hex", signed["path"].encode().hex()) == (file + b".oneof").hex()
    report = alice.json("verify", *files, *scoped, status=1)
    assert [result.get("file_hex") for result in report["results"]] == [
        "636166e8",
        "636166e9",
        None,
    ]
    assert report["shared_tags"][0]["files_hex"] == [file.hex() for file in files]
