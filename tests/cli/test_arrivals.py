"""Ballots and co-signatures as they arrive: each is counted, or named as not counted."""

import base64
import csv
import gzip
import html
import io
import json
import os
import resource
import tarfile
import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import SANITIZED, User, write_ring

FORMS = ["armor", "json", "binary"]
ALL = {"yes": 2, "no": 1}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A poll with three ballots, and a memo with three co-signatures, each in every form."""
    folder = tmp_path_factory.mktemp("made")
    user = User(folder / "home")
    user.run("init", "--no-passphrase")
    ring, poll, memo = folder / "ring", folder / "poll", folder / "memo"
    write_ring(ring, [user.json("key", "new", name)["public_key"] for name in "abc"])
    memo.write_text("We object.\n")
    words = ["--ring", ring, "--question", "Friday?", "--choice", "yes", "no", "-o", poll]
    user.run("poll", "create", *words)

    def forms_of(*words):
        file = user.run(*words, "-o", "-").stdout
        return {
            form: user.run("export", "-", "--format", form, stdin=file).stdout for form in FORMS
        }

    votes = zip("abc", ["yes", "yes", "no"], strict=True)
    ballots = [forms_of("poll", "vote", poll, choice, "--key", key) for key, choice in votes]
    signatures = [forms_of("sign", memo, "--ring", ring, "--cosign", "--key", k) for k in "abc"]
    return SimpleNamespace(
        user=user, ring=ring, poll=poll, memo=memo, ballots=ballots, signatures=signatures
    )


def count(made, *paths, **options):
    """The counts, and the places of what was rejected."""
    result = made.user.json("poll", "count", made.poll, *paths, status=None, **options)
    return result["counts"], [entry["file"] for entry in result["rejected"]]


def mail(body=b"Hello.\n", *attachments, as_html=False, **encoding):
    message = EmailMessage()
    message["From"], message["Subject"] = "ana@example.org", "My vote"
    message.set_content(body.decode(), subtype="html" if as_html else "plain", **encoding)
    for name, data in attachments:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def mailbox(*messages):
    return b"".join(b"From ana Mon Jan  5 10:00:00 2026\n%b\n" % bytes(m) for m in messages)


def zipped(*files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, bytes(data))
    return out.getvalue()


def tarred(mode, *files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode) as archive:
        for name, data in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def named(files):
    return [(f"{form}.ballot", file[form]) for file, form in zip(files, FORMS, strict=True)]


def texts(files):
    return files[0]["armor"] + files[1]["json"] + files[2]["armor"]


def quoted(text):
    return textwrap.indent(text.decode(), "> ").encode()


def in_html(text):
    lines = html.escape(text.decode()).replace("+", "&#43;").replace(" ", "&nbsp;").splitlines()
    return "".join(f'<div class="a-b">{line}</div>\n' for line in lines).encode()


def in_table(text):
    """As mail programs write it, with references of every sort and some stray marks."""
    lines = html.escape(text.decode()).replace("+", "&#x2B;").replace("/", "&#X2f;").splitlines()
    rows = "".join(f"<tr><td>{line}<br></td></tr>" for line in lines)
    return f"<p>1 < 2 &copy; &#0; &#xD800; &#xFFFD;</p><table>{rows}</table> <".encode()


def signed(files, signature_type):
    message = mail(texts(files))
    message.add_attachment(b"\x30\x82", "application", signature_type, filename="signature")
    return message


def alternatives(files):
    message = mail(texts(files))
    message.add_alternative(in_html(texts(files)).decode(), subtype="html")
    return message


def forwarded(files):
    message = mail()
    message.add_attachment(mail(b"Here.\n", *named(files)))
    return message


def flowed(files):
    def folded(line):
        return b" \n".join(line[i : i + 60] for i in range(0, len(line), 60))

    lines = map(folded, texts(files).splitlines())
    head = b"From: a@example.org\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    return head + b"".join(b" " * line.startswith(b" ") + line + b"\n" for line in lines)


def form_export(files):
    out = io.StringIO()
    cells = [files[0]["armor"].decode(), files[1]["json"].decode(), one_line(files[2]).decode()]
    csv.writer(out).writerows([["Time", "Ballot"], *(["10:00", cell] for cell in cells)])
    return out.getvalue().encode()


def one_line(file):
    return json.dumps(json.loads(file["json"])).encode()


ARRIVALS = {
    "armor and json joined": texts,
    "binary joined": lambda f: b"".join(file["binary"] for file in f),
    "all forms joined": lambda f: f[0]["armor"] + f[1]["binary"] + f[2]["json"],
    "code fences": lambda f: b"".join(b"Mine:\n```json\n%b```\n" % file["json"] for file in f),
    "json array": lambda f: b'{"all": [%b]}' % b",".join(map(one_line, f)),
    "json lines": lambda f: b"\n".join(map(one_line, f)),
    "quoted": lambda f: quoted(quoted(texts(f))),
    "utf-16": lambda f: texts(f).decode().encode("utf-16"),
    "utf-16 appended": lambda f: f[0]["armor"] + texts(f[1:] + f[1:2]).decode().encode("utf-16"),
    "csv": form_export,
    "chat export": lambda f: (
        json.dumps([{"text": x["armor"].decode()} for x in f]).replace("/", r"\/").encode()
    ),
    "saved page": lambda f: b"<!-- saved from url=(0014)about:internet -->" + in_html(texts(f)),
    "quoted-printable": lambda f: mail(texts(f), cte="quoted-printable"),
    "base64": lambda f: mail(texts(f), cte="base64"),
    "flowed": flowed,
    "flowed with CRLF": lambda f: flowed(f).replace(b"; ", b";\n\t", 2).replace(b"\n", b"\r\n"),
    "not flowed": lambda f: mail(texts(f), params={"format": "fixed"}),
    "html table": lambda f: mail(in_table(texts(f)), as_html=True),
    "signed with PGP": lambda f: signed(f, "pgp-signature"),
    "signed with S/MIME": lambda f: signed(f, "pkcs7-signature"),
    "signed with old S/MIME": lambda f: signed(f, "x-pkcs7-signature"),
    "zipped folder": lambda f: zipped(("box/", b""), *((f"box/{n}", d) for n, d in named(f))),
    "html only": lambda f: mail(in_html(texts(f)), as_html=True),
    "alternatives": alternatives,
    "forwarded": forwarded,
    "mailbox": lambda f: mailbox(mail(f[0]["armor"]), *(mail(b"Hi", a) for a in named(f)[1:])),
    "zip in mail": lambda f: mail(b"Hi", ("all.zip", zipped(*named(f)))),
    "mail in zip": lambda f: zipped(("a.eml", mail(b"Hi", *named(f))), ("__MACOSX/._a.eml", b"x")),
    "tar.gz": lambda f: tarred("w:gz", *named(f)),
    "tar.bz2": lambda f: tarred("w:bz2", *named(f)),
    "tar.xz": lambda f: tarred("w:xz", *named(f)),
    "tars joined": lambda f: tarred("w", *named(f)[:1]) + tarred("w", *named(f)[1:]),
    "mailbox in gzip": lambda f: gzip.compress(mailbox(*(mail(b"Hi", a) for a in named(f)))),
}


@pytest.mark.parametrize("pack", ARRIVALS.values(), ids=ARRIVALS)
def test_every_ballot_and_cosignature_is_found(made, pack):
    Path("in").write_bytes(bytes(pack(made.ballots)))
    assert count(made, "in") == (ALL, [])
    words = ["verify", made.memo, "--ring", made.ring, "--at-least", "3", "-s", "-"]
    result = made.user.json(*words, stdin=bytes(pack(made.signatures)))
    assert all(each["ok"] for each in result["results"])


def test_a_body_in_two_forms_is_one_cosignature(made):
    Path("folder").mkdir()
    Path("folder/a.eml").write_bytes(bytes(alternatives(made.signatures)))
    words = ["verify", made.memo, "--ring", made.ring, "--at-least", "3", "-s", "folder"]
    result = made.user.json(*words)
    assert (len(result["results"]), result["shared_tags"]) == (3, [])


def test_what_may_hold_a_ballot_is_listed_with_its_place(made):
    ballot = made.ballots[0]["armor"]
    locked = bytearray(zipped(("a.ballot", ballot)))
    locked[6] |= 1
    encrypted = b"From: a@example.org\nContent-Type: application/pkcs7-mime\n\nAAAA\n"
    Path("box").write_bytes(
        mailbox(
            mail(b"From here on I abstain.\n"),
            mail(ballot, ("vote.pdf", b"%PDF-1.7\n"), ("v.docx", zipped(("word/a.xml", b"")))),
            mail(b"Hi", ("vote.zip", zipped(("caf\u00e9.ballot", ballot[:2000])))),
            mail(b"Hi", ("locked.zip", bytes(locked))),
            encrypted,
            mail(made.ballots[2]["json"] + quoted(made.poll.read_bytes())),
        )
    )
    assert count(made, "box") == (
        {"yes": 1, "no": 1},
        [
            "box: message 1",
            "box: message 2: vote.pdf",
            "box: message 2: v.docx",
            "box: message 3: vote.zip: caf\u00e9.ballot",
            "box: message 4: locked.zip: a.ballot",
            "box: message 5: part 1",
        ],
    )


def hard_link():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        entry = tarfile.TarInfo("second")
        entry.type, entry.linkname = tarfile.LNKTYPE, "first"
        archive.addfile(entry)
    return out.getvalue()


def mail_of_type(content_type):
    return b"From: a@example.org\nContent-Type: %b\n\n--b\n\nAAAA\n--b--\n" % content_type


UNREADABLE = {
    "pgp": (mail_of_type(b"multipart/encrypted; boundary=b"), "it is encrypted"),
    "s-mime": (mail_of_type(b"application/x-pkcs7-mime"), "it is encrypted"),
    "a.tar": (hard_link(), "it is a link"),
    "a.gz": (gzip.compress(b"x")[:10] + b"\xff" * 50, "cannot be unpacked"),
    **{f"a.{end}": (zipped(("a", b"")), "office document") for end in ["xlsx", "pptx", "pages"]},
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_what_cannot_be_opened_is_rejected_with_its_cause(made, name):
    contents, cause = UNREADABLE[name]
    Path(name).write_bytes(contents)
    Path("good").write_bytes(texts(made.ballots))
    result = made.user.json("poll", "count", made.poll, name, "good")
    (rejected,) = result["rejected"]
    assert result["counts"] == ALL
    assert rejected["file"].startswith(name) and cause in rejected["error"]["message"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("cut", [100, 5000])
def test_a_ballot_that_was_cut_off_does_not_take_the_next_with_it(made, form, cut):
    first, second, third = (ballot[form] for ballot in made.ballots)
    counts, rejected = count(made, "-", stdin=first + second[:cut] + third)
    assert counts == {"yes": 1, "no": 1}
    assert [place[:10] for place in rejected] == ["-: block 2"]


HIDDEN = {
    "no first line": lambda a, b: a["armor"] + b["armor"][100:],
    "json in a string": lambda a, b: a["armor"] + json.dumps(b["json"].decode()).encode(),
    "pasted mail": lambda a, b: a["armor"] + bytes(mail(b["armor"], cte="base64")),
    "zips joined": lambda a, b: zipped(("a", a["armor"])) + zipped(("b", b["armor"])),
    "after a zip": lambda a, b: zipped(("a", a["armor"])) + b["armor"],
    "after a gzip": lambda a, b: gzip.compress(a["armor"]) + b["binary"],
    "zip after text": lambda a, b: a["armor"] + zipped(("b", b["armor"])),
    "gzip after binary": lambda a, b: 2 * a["binary"] + gzip.compress(b["armor"]),
    "bare base64": lambda a, b: a["armor"] + base64.encodebytes(b["binary"]),
    "bare base64 in a body": lambda a, b: bytes(
        mail(base64.encodebytes(b["binary"]), ("a", a["armor"]))
    ),
    "small letters": lambda a, b: a["armor"] + b["armor"].replace(b"ONEOF BALLOT", b"Oneof Ballot"),
    "mails joined": lambda a, b: mailbox(
        mail(a["armor"]), bytes(mail(cte="base64")) + bytes(mail(b["armor"]))
    ),
    "text after base64": lambda a, b: mailbox(
        mail(a["armor"]), bytes(mail(cte="base64")) + b["armor"]
    ),
    "zip cut off": lambda a, b: zipped(("a", a["armor"]), ("b", b["armor"]))[:-3000],
}


@pytest.mark.parametrize("join", HIDDEN.values(), ids=HIDDEN)
def test_a_ballot_that_cannot_be_read_is_not_passed_over(made, join):
    counts, rejected = count(made, "-", stdin=join(made.ballots[0], made.ballots[2]))
    assert counts == {"yes": 1, "no": 0}
    assert rejected


def test_each_bad_entry_of_a_folder_is_rejected_alone_and_litter_is_skipped(made):
    Path("box/cur").mkdir(parents=True)
    Path("box/cur/1:2,S").write_bytes(bytes(mail(b"Hi", *named(made.ballots))))
    for litter in [".DS_Store", "._a", "Thumbs.db"]:
        Path("box", litter).write_bytes(b"\0\5\x16\7")
    os.mkfifo("box/pipe")
    Path("box/device").symlink_to("/dev/zero")
    Path("box/shut").mkdir(mode=0)
    shut = [] if os.access("box/shut", os.R_OK) else ["box/shut"]
    assert count(made, "box") == (ALL, ["box/device", "box/pipe", *shut])
    assert count(made, *sorted(Path("box").iterdir())) == count(made, "box")


def test_a_missing_library_rejects_only_the_files_that_need_it(made):
    for library in ["libarchive.so.13", "libgmime-3.0.so.0"]:
        Path(library).write_text("This cannot be loaded.")
    Path("a.zip").write_bytes(zipped(*named(made.ballots)))
    Path("a.eml").write_bytes(bytes(mail(texts(made.ballots))))
    Path("plain").write_bytes(made.ballots[2]["armor"])
    found = count(made, "a.zip", "a.eml", "plain", env={"LD_LIBRARY_PATH": str(Path.cwd())})
    assert found == ({"yes": 0, "no": 1}, ["a.zip", "a.eml"])


def nested(data, times):
    for _ in range(times):
        data = gzip.compress(data)
    return data


COSTLY = {
    "empty objects": lambda: b'{"a":[' + b"{}," * (5 << 20) + b"{}]}",
    "empty objects of ours": lambda: b'{"format":"oneof","a":[' + b"{}," * (5 << 20) + b"{}]}",
    "first lines": lambda: b"-BEGINONEOF" * (1 << 20),
    "bomb": lambda: zipped(("zeros", bytes(40 << 20))),
    "deep": lambda: nested(b"x", 50),
    "parts": lambda: b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * (1 << 20),
}


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (150 << 20, 150 << 20))


@pytest.mark.parametrize("make", COSTLY.values(), ids=COSTLY)
def test_a_costly_file_is_rejected_in_little_memory(made, make):
    Path("bad").write_bytes(make())
    Path("good").write_bytes(texts(made.ballots))
    counts, rejected = count(made, "bad", "good", "--threads", "2", preexec_fn=cap_memory)
    assert (counts, [place[:3] for place in rejected]) == (ALL, ["bad"])
    made.user.run("inspect", "bad", status=3, preexec_fn=cap_memory)


def test_blocks_of_other_kinds_do_no_harm_where_one_file_is_wanted(made):
    ring = made.user.run("export", made.ring).stdout
    Path("all").write_bytes(ring + made.signatures[0]["armor"] + quoted(made.poll.read_bytes()))
    made.user.run("verify", made.memo, "--ring", "all", "-s", "all")
    Path("ballot").write_bytes(made.ballots[2]["armor"])
    assert made.user.json("poll", "count", "all", "ballot")["counts"] == {"yes": 0, "no": 1}


def test_one_file_is_never_chosen_from_several(made):
    Path("two").write_bytes(made.signatures[0]["armor"] + made.signatures[1]["json"])
    verify = ["verify", made.memo, "--ring", made.ring, "-s"]
    for words in [["export"], ["inspect"], verify]:
        assert "several" in made.user.fails(3, "malformed", *words, "two")


def test_a_key_after_a_ring_in_json_is_not_dropped(made):
    ring = made.user.run("export", made.ring).stdout
    made.user.fails(3, "malformed", "ring", "id", "-", stdin=ring + made.ring.read_bytes())
