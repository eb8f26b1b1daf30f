"""Each case of the vectors gives the page the verdict that tests/interop gets from the command."""

import pytest
from browsing import watched_reader
from interop_support import CASES, FILE_INPUTS, MANIFESTS, edited, inputs_of

# The page has no way to enter these: they name no file, or misuse a flag.
NOT_ON_OFFER = {
    "no such file",
    "empty scope",
    "roster with a sign",
    "roster in other digits",
    "history: no such seal",
    "vole: unknown suite demanded",
    "defaults: newest with a roster",
    "defaults: newest with history",
    "rosters: id with a signer",
    "history: history with a roster",
    "history: history with a ring",
}

# The command refuses a sound file in the wrong place. The page gives it its right place.
PLACED_ANEW = {
    "nothing to check against": "missing",
    "ring file as signature": "missing",
    "credential as group file": "missing",
    "signature as opening": "not_all_valid",
    "history: group file as seal": "since_revoked",
    "history: seal as signature": "missing",
    "history: bad seal, no signature": "missing",
    "history: slim credential as group": "missing",
    "history: slim credential as seal": "usage",
    "history: handover as group": "missing",
    "letters: ballot as signature (kkw)": "missing",
    "letters: ballot as signature (vole)": "missing",
    "letters: ring file as poll": "missing",
    "vole: circuit proof as signature": "missing",
    "rosters: ring as group": "valid",
    "rosters: credential as group": "missing",
    "defaults: keyed pen as signature": "missing",
    "defaults: unsafe ring, no signature": "missing",
    "ssh: ring id alone": "missing",
    "defaults: unsafe ring in JSON": "wrong_kind",  # It has one key, so it stands for that key.
}

# The command is told what each input is. To the page these are no longer ours, and may be messages.
PAST_RECOGNITION = {"binary magic": "missing", "signer with a Kelvin sign for K": "missing"}

EXPECTED = {name: case["expect"] for name, case in CASES.items() if name not in NOT_ON_OFFER}
EXPECTED |= PLACED_ANEW | PAST_RECOGNITION
# The page shows no green count of nothing.
EXPECTED["elections: empty bundle"] = "missing"
# The command streams a bundle. The page holds it whole, and first sees that it is too short.
EXPECTED["elections: binary, entry too long"] = "malformed"

# The library is the command's, so most cases differ only in what it does. The page's own part is
# tried by one case for each outcome, one for each set of inputs, and a few of each manifest. The
# rest are slow.
USUAL = ("valid", "invalid_proof", "malformed")
SAMPLE = {
    sort: case["name"]
    for i, manifest in enumerate(MANIFESTS)
    for case in reversed(manifest["cases"])
    if case["name"] in EXPECTED
    for outcome in [EXPECTED[case["name"]]]
    for sort in ((outcome, i) if outcome in USUAL else outcome, frozenset(case["inputs"]))
}.values()
# Here the library does not simply repeat the command: it has another libsodium, and has to tell the
# sorts of list apart by itself.
SAMPLE = {*SAMPLE, "ssh: signed with a key of mixed order", "ssh: list takes: name like a key"}

# One call for all fields, since there are hundreds of cases.
FILL = """([fields, signer, screen]) => {
  for (const list of document.querySelectorAll(".files"))
    (list.nextSibling.querySelector("button") ?? list.querySelector("button"))?.click();
  if (document.getElementById(screen).hidden) document.querySelector(`[data-to=${screen}]`).click();
  for (const [id, value] of Object.entries(fields)) {
    document.getElementById(id)[typeof value === "boolean" ? "checked" : "value"] = value;
  }
  document.getElementById("check-text").value = signer;
  document.getElementById("check-add").click();
}"""
READ = "(card) => [card.dataset.code, card.querySelector('[data-rejected]')?.dataset.rejected]"


@pytest.fixture(scope="module")
def reader(context):
    with watched_reader(context) as reader:
        yield reader


def enter(reader, inputs, tab):
    fields = {
        "published-id": inputs.get("ring_id", inputs.get("id", "")),
        "scope": inputs.get("scope", ""),
        "pen-name": inputs.get("pen_name", ""),
        "suite": {"kkw": "1", "vole": "2"}.get(inputs.get("suite"), ""),
        "compact": "compact" in inputs,
        "old-tags": "old_tags" in inputs,
        "newest": "newest" in inputs,
        "subset": "subset" in inputs,
        "roster": str(inputs.get("roster", "")),
    }
    reader.page.evaluate(FILL, [fields, inputs.get("signer", ""), tab])
    reader.choose(f"{tab}-files", *(inputs[name] for name in FILE_INPUTS if name in inputs))


def page_says(reader, inputs):
    screen = "collect" if "envelope" in inputs else "count" if "poll" in inputs else "check"
    enter(reader, inputs, screen)
    code, rejected = reader.outcome(screen).evaluate(READ)
    if code in ("counted", "collected"):
        return "valid"
    # The verdict on a lone ballot or a damaged file stands beside its name.
    is_of_whole_bundle = code == "no_valid_ballot" and "entry 1" in reader.says(screen)
    return rejected if rejected and not is_of_whole_bundle else code


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in SAMPLE else pytest.mark.slow) for name in EXPECTED],
)
def test_case(name, reader):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    assert page_says(reader, inputs) == EXPECTED[name]
