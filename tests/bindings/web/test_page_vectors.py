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
    "defaults: newest with a ring",
    "defaults: newest with history",
    "rosters: newest with a ring id",
    "rosters: newest with a signer",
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
    "defaults: unsafe ring in JSON": "wrong_kind",  # It has one key, so it stands for that key.
}

# The command is told what each input is. To the page these are no longer ours, and may be messages.
PAST_RECOGNITION = {"binary magic": "missing", "signer with a Kelvin sign for K": "missing"}

EXPECTED = {name: case["expect"] for name, case in CASES.items() if name not in NOT_ON_OFFER}
EXPECTED |= PLACED_ANEW | PAST_RECOGNITION

# The library is the command's, so most cases differ only in what it does. One case for each outcome
# in each manifest, and one for each set of inputs, try the page's own part. The rest are slow.
SAMPLE = {
    sort: case["name"]
    for i, manifest in enumerate(MANIFESTS)
    for case in reversed(manifest["cases"])
    if case["name"] in EXPECTED
    for sort in ((i, EXPECTED[case["name"]]), frozenset(case["inputs"]))
}.values()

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
    enter(reader, inputs, "count" if "poll" in inputs else "check")
    if "poll" not in inputs:
        return reader.code()
    card = reader.outcome("count")
    code = card.get_attribute("data-code")
    for rejected in card.locator("[data-rejected]").all():
        return rejected.get_attribute("data-rejected")
    return "valid" if code == "counted" else code


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in SAMPLE else pytest.mark.slow) for name in EXPECTED],
)
def test_case(name, reader):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    assert page_says(reader, inputs) == EXPECTED[name]
