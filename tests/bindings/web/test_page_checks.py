"""What a reader does on the page, with files that the command made."""

import itertools
import os
from pathlib import Path

import pytest
from interop_support import VECTORS, load

VOLE = ("--ring", "staff.txt", "--suite", "vole")
NAMED = ("--key", "me", *VOLE)


def test_files_come_in_any_order_and_it_says_what_is_missing(signer, reader):
    wanted = {"memo": "The message that", "memo.oneof": "A signature", "staff.txt": "The list of"}
    for *first, last in itertools.permutations(wanted):
        assert reader.check(*first) == "missing"
        assert [name for name, words in wanted.items() if words in reader.says()] == [last]
        assert reader.check(last) == "valid"
        assert "memo was signed by one of the 200 members" in reader.says()
        assert "This does not show Which member signed." in reader.says()
        reader.click("Remove all")


def test_files_are_dropped_and_pasted(signer, reader):
    Path("folder").mkdir()
    Path("memo").rename("folder/dropped")
    Path("folder/.DS_Store").write_bytes(b"\0\0\0\1Bud1")
    reader.go_to("check")
    reader.drop("check", "folder")
    assert reader.code() == "missing"
    ring = signer.run("export", "staff.txt", "--format", "armor").stdout.decode()
    poll = signer.run("export", VECTORS / "letters/poll.bin", "--format", "armor").stdout.decode()
    reader.paste(f"Dear editor,\n{Path('memo.oneof').read_text()}and the ring:\n{ring}{poll}")
    assert "Valid: folder/dropped was signed" in reader.says()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig", "cp1252"])
def test_text_as_windows_saves_it(signer, reader, encoding):
    for name in ("staff.txt", "memo.oneof"):
        text = Path(name).read_text().replace("Desk", "Caf\u00e9 \u20ac")
        Path(name).write_text(text, encoding=encoding, newline="\r\n")
    assert reader.check("memo", "memo.oneof", "staff.txt") == "valid"
    reader.unfold("See the 200 members")
    assert ("was read as Windows-1252" in reader.says()) == (encoding == "cp1252")
    reader.page.get_by_label("Search by name").fill("CAF\u00c9 \u20ac 199")
    assert reader.page.locator(".members li").count() == 1


def test_members_are_searched_and_the_id_compared(signer, reader):
    ring_id = signer.json("ring", "id", "staff.txt")["ring_id"]
    assert reader.check("memo", "memo.oneof", "staff.txt") == "valid"
    assert reader.fact("Ring id") == ring_id
    reader.unfold("See the 200 members")
    reader.page.get_by_label("Search by name").fill(signer.public_key[20:40])
    assert reader.page.locator(".members li").inner_text().split() == [
        "Desk",
        "0",
        signer.public_key,
    ]
    reader.page.fill("#published-id", f"Ring id: {ring_id[:32].upper()} {ring_id[32:]}.")
    assert "The id is the published one" in reader.says()
    reader.page.fill("#published-id", ring_id[:40])
    assert "That id is incomplete" in reader.says()
    reader.page.fill("#published-id", ring_id[::-1])
    assert reader.code() == "wrong_id"


def test_a_verdict_goes_as_soon_as_an_input_changes(signer, reader):
    fields = reader.page.locator("#published-id, #demands :is(input, select)").all()
    assert len(fields) == 9
    changes = [
        f"document.getElementById('{field.get_attribute('id')}')"
        ".dispatchEvent(new Event('input', { bubbles: true }))"
        for field in fields
    ]
    changes.append("document.querySelector('.files button').click()")
    reader.check("memo", "memo.oneof", "staff.txt")
    for change in changes:
        assert reader.code() == "valid"
        assert (
            reader.page.evaluate(
                f"() => {{ {change}; return document.querySelector('.card.good') }}"
            )
            is None
        )


def test_no_verdict_stands_beside_a_file_that_is_not_signed(signer, reader):
    signer.json("sign", "memo", *NAMED, "--attach", "-o", "letter")
    Path("forged").write_text("It did take place.\n")
    assert reader.check("letter", "staff.txt", "forged") == "wrong_message"
    assert reader.check("memo") == "usage"
    assert "forged is not what was signed" in reader.says()
    reader.click("Remove all")
    # A signed signature is only a message, and vouches for no file of its own.
    signer.json("sign", "memo.oneof", *NAMED)
    assert reader.check("memo", "memo.oneof", "memo.oneof.oneof", "staff.txt") == "usage"


def test_a_file_that_changed_on_disk_is_not_called_valid(signer, reader):
    assert reader.check("memo", "memo.oneof") == "missing"
    Path("memo").write_text("It did.")
    os.utime("memo", (0, 1))
    assert reader.check("staff.txt") == "missing_input"


def test_a_message_may_look_like_any_other_file(signer, reader):
    Path("note").write_text(f"My new key is {signer.public_key}\n")
    for message in ("note", "staff.txt", "memo.oneof"):
        signer.json("sign", message, *NAMED)
        assert reader.check(*{message, f"{message}.oneof", "staff.txt"}) == "valid"
        assert f"Valid: {message} was signed" in reader.says()
        reader.click("Remove all")


def test_only_the_attached_message_is_called_valid(signer, reader):
    block = signer.run("sign", "memo", *NAMED, "--attach", "-o", "-").stdout.decode()
    Path("mail").write_text(f"I confess to everything.\n{block}")
    assert reader.check("mail", "staff.txt") == "valid"
    assert "Valid: the message shown below" in reader.says()
    assert "confess" not in reader.says()
    assert reader.save("Save the message").read_bytes() == Path("memo").read_bytes()


def test_pen_names_and_claims(signer, reader):
    names = {}
    for pen, key in (("first", "me"), ("second", "other")):
        made = signer.json("pen", "new", *VOLE[:2], "--key", key, "--unencrypted", "-o", pen)
        names[pen] = made["pen_name"]
    for letter, pen in (("a", "first"), ("b", "first"), ("c", "second")):
        Path(letter).write_text(letter)
        signer.json("sign", letter, *VOLE, "--pen", pen, "--attach")
    assert reader.check("a.oneof", "staff.txt") == "valid"
    assert names["first"] in reader.says()
    assert reader.check("b.oneof") == "valid"
    assert "all 2 signatures have the same signer" in reader.says()
    assert reader.check("c.oneof") == "not_same_signer"
    under_first = f"Under {names['first']}: a.oneof, b.oneof"
    assert reader.rows("By pen name") == [under_first, f"Under {names['second']}: c.oneof"]

    reader.click("Remove all")
    signer.json("pen", "claim", "memo", "--pen", "first", "--suite", "vole", "-o", "claim")
    reader.paste(signer.public_key)
    assert reader.check("memo", "claim") == "wrong_kind"
    reader.click("Check it as a claim to its pen name")
    assert f"owns the pen name {names['first']}" in reader.says()


def test_a_cosigner_counts_once(signer, reader):
    cosign = ("sign", "memo", *VOLE, "--cosign", "-o", "-", "--key")
    Path("all").write_bytes(
        b"".join(signer.run(*cosign, key).stdout for key in ("me", "me", "other"))
    )
    assert reader.check("all", "memo", "memo.oneof", "staff.txt") == "valid"
    assert "co-signed by 2 of the 200 members" in reader.says()
    assert "Not counted: memo.oneof" in reader.says()

    # The mail shows one co-signature, and the page cannot see what else it holds.
    Path("saved.eml").write_bytes(b"From: a@example.org\n\n" + signer.run(*cosign, "me").stdout)
    assert reader.check("saved.eml") == "valid"
    assert "co-signed by 2 of the 200 members" in reader.says()
    assert "Not counted: saved.eml (block 2). It is a saved e-mail" in reader.says()


def test_several_signatures_do_not_pass_for_several_signers(signer, reader):
    signer.json("sign", "memo", *NAMED, "-o", "again")
    assert reader.check("memo", "memo.oneof", "again", "staff.txt") == "valid"
    assert "One member could have made all" in reader.says()
    reader.click("Remove all")
    for name in ("one", "two"):
        signer.json("sign", "memo", *NAMED, "--scope", "May", "-o", name)
    assert reader.check("memo", "one", "two", "staff.txt") == "not_all_valid"
    reader.click("That is the scope that I expect")
    assert reader.code() == "repeated_tag"


@pytest.mark.slow
def test_an_older_roster_needs_a_seal_once_someone_is_revoked(reader):
    history = VECTORS / "history"
    files = VECTORS / "message.txt", history / "sealed.sig.json", history / "board-4.bin"
    assert reader.check(*files) == "since_revoked"
    assert reader.check(history / "seal.bin") == "valid"
    assert "made under roster 1, and this file ends at roster 4" in reader.says()
    assert "A seal also covers members since revoked." in reader.says()

    reader.click("Remove seal.bin")
    reader.unfold("Demand more")
    reader.page.check("#newest")
    assert reader.code() == "wrong_roster"
    reader.page.fill("#roster", "1")
    assert "A former member can still sign under an older roster." in reader.says()
    assert not reader.page.is_checked("#newest")


def test_a_published_list_names_the_roster_and_those_who_left(signer, reader):
    def publish(lines):
        Path("now.txt").write_text("".join(lines))
        words = ("--from", "now.txt", "--key", "other", "--force", "-o", "staff.ring")
        return signer.json("ring", "publish", "staff", *words)

    lines = Path("staff.txt").read_text().splitlines(keepends=True)
    first = publish(lines[:4])
    signer.json("sign", "memo", "--key", "me", "--ring", "staff.ring", *VOLE[2:], "-o", "signed")
    second = publish(lines[:5])
    assert reader.check("memo", "signed", "staff.ring") == "valid"
    assert "one of 4 members of the list staff" in reader.says()
    assert f"roster 1 of {first['date']}, and this file ends at roster 2" in reader.says()
    assert reader.fact("List id") == second["list_id"]
    assert reader.fact("Id of roster 2") == second["roster_id"]
    reader.page.fill("#published-id", first["roster_id"])
    assert "The id is the published one" in reader.says()
    reader.page.fill("#published-id", first["ring_id"])
    assert reader.code() == "wrong_id"

    reader.click("Remove all")
    publish(lines[:3])
    assert reader.check("memo", "signed", "staff.ring") == "since_revoked"
    reader.unfold("Demand more")
    reader.page.fill("#roster", "1")
    assert "A former member can still sign" in reader.says()


def test_a_renewed_group_keeps_its_id_and_its_older_signatures(outsider, reader):
    before, renewed = VECTORS / "history/board-3.bin", VECTORS / "rosters/board-6.json"
    signature = VECTORS / "history/roster-3.sig.bin"
    assert reader.check(VECTORS / "message.txt", signature, renewed) == "valid"
    assert "made under roster 3" in reader.says()
    assert "this file ends at roster 6" in reader.says()
    assert reader.fact("Group id") == outsider.json("inspect", before)["group_id"]


def test_a_list_of_ssh_keys_is_not_called_post_quantum(outsider, reader):
    Path("memo").write_text("It leaks.")
    team, grown = VECTORS / "ssh/team.keys", VECTORS / "ssh/grown.keys"
    Path("key").write_bytes((VECTORS / "ssh/ana").read_bytes())
    Path("key").chmod(0o600)
    signed = outsider.json("sign", "memo", "--ring", team, "--ssh-key", "key")
    assert reader.check("memo", "memo.oneof") == "missing"
    assert "The list of SSH keys" in reader.says()
    assert reader.check(team) == "valid"
    assert f"one of {signed['members']} SSH keys" in reader.says()
    assert "not post-quantum" in reader.rows("Take care")[0]
    assert reader.fact("Ring id") == signed["ring_id"]

    reader.click("Remove team.keys")
    assert reader.check(grown) == "wrong_ring"
    reader.unfold("Demand more")
    reader.mark("only some of the SSH keys")
    [added] = outsider.json("verify", "memo", "--ring", grown, "--subset")["missing_keys"]
    assert f"left out 1 key of your list: {added}" in reader.says()


def test_an_old_tag_passes_only_once_its_box_is_ticked(reader):
    signature = VECTORS / "vole-scoped.sig.json"
    assert reader.check(VECTORS / "message.txt", signature, VECTORS / "ring.json") == "wrong_scope"
    reader.click("That is the scope that I expect")
    assert reader.code() == "old_tag"
    assert "tick “Old tags”" in reader.says()
    reader.page.get_by_label("Old tags").check()
    assert reader.code() == "valid"
    assert f"has the tag {load(signature)['tag']}" in reader.says()


def test_strangers_text_stays_text(signer, reader):
    markup = "<img src=x onerror=alert(1)>\u202e"
    Path("staff.txt").write_text(Path("staff.txt").read_text().replace("Desk", markup))
    persian = "\u0645\u06cc\u200c\u062e"
    Path(markup).write_text(f"{markup}\x1b[2J\n{persian}a\u200cb")
    signer.json("sign", markup, *NAMED, "--scope", markup, "--attach")
    assert reader.check(f"{markup}.oneof", "staff.txt") == "wrong_scope"
    assert markup[:-1] + "\\u{202e}" in reader.says()
    reader.click("That is the scope that I expect")
    shown = markup[:-1] + "\\u{202e}\\u{1b}[2J\n" + persian + "a\\u{200c}b"
    assert reader.outcome().locator("pre").inner_text() == shown
    reader.unfold("See the 200 members")
    reader.page.locator(".members li").first.wait_for()
    assert reader.page.locator("img").count() == 0
    assert "\u202e" not in reader.page.inner_text("main")


def test_bad_input_gets_its_cause_and_the_page_goes_on(signer, reader):
    Path("cut").write_text(Path("memo.oneof").read_text()[:900])
    assert reader.check("memo", "cut", "staff.txt") == "malformed"
    assert "cut cannot be read. Its armor has no END line: it is truncated." in reader.says()
    reader.click("Remove cut")
    assert reader.check("memo.oneof") == "valid"


@pytest.mark.parametrize(
    ("vector", "count"),
    [
        ("letters/attached-pen.sig.bin", len((VECTORS / "message.txt").read_bytes())),
        ("ring.bin", 3),
        ("group.bin", 3),
        ("history/seal.bin", len(load("history/seal.json")["signatures"])),
    ],
)
@pytest.mark.parametrize("added", [2**27, 2**32 - 256])
def test_a_count_does_not_wrap_in_32_bits(vector, count, added, outsider, reader):
    data, field = (VECTORS / vector).read_bytes(), count.to_bytes(4)
    assert field in data
    Path("edited").write_bytes(data.replace(field, (count + added).to_bytes(4)))
    assert reader.check("edited") == outsider.json("inspect", "edited", status=3)["error"]["code"]


@pytest.mark.slow
def test_a_message_larger_than_the_page_holds_is_streamed_and_can_be_cancelled(signer, reader):
    with open("large", "wb") as large:
        large.truncate(129 << 20)
    signer.json("sign", "large", *NAMED)
    # The click comes with the first report of progress, however fast the machine is.
    reader.page.evaluate("""() => {
      const bar = document.querySelector("#check progress");
      const watcher = new MutationObserver(() => {
        if (bar.value === 0) return;
        watcher.disconnect();
        bar.nextSibling.click();
      });
      watcher.observe(bar, { attributes: true });
    }""")
    assert reader.check("large", "large.oneof", "staff.txt") == "cancelled"
    reader.click("Start again")
    assert reader.code() == "valid"
