"""Each case of the vectors gives the page the verdict that tests/interop gets from the command."""

import pytest
from browsing import watched_reader
from interop_support import CASES, FILE_INPUTS, edited, inputs_of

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
} | {
    name
    for name, case in CASES.items()
    if ("history" in case["inputs"] and {"ring", "roster"} & set(case["inputs"]))
    or "id" in case["inputs"]
    or case["inputs"].get("ring", "").startswith("rosters/")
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
    "rosters: ring as group": "missing",
    "rosters: credential as group": "missing",
    "defaults: keyed pen as signature": "missing",
    "defaults: unsafe ring, no signature": "missing",
    "defaults: unsafe ring in JSON": "wrong_kind",  # It has one key, so it stands for that key.
}

# The command is told what each input is. To the page these are no longer ours, and may be messages.
PAST_RECOGNITION = {"binary magic": "missing", "signer with a Kelvin sign for K": "missing"}

# The page lists a group's present members, so it builds the newest roster whichever is demanded.
BUILDS_THE_NEWEST = {"rosters: odd group: wrong newest roster, older named": "invalid_roster"}

# One call for all fields, since there are hundreds of cases.
FILL = """([fields, signer]) => {
  for (const button of document.querySelectorAll(".files + .actions button")) button.click();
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
        "published-id": inputs.get("ring_id", ""),
        "scope": inputs.get("scope", ""),
        "pen-name": inputs.get("pen_name", ""),
        "suite": {"kkw": "1", "vole": "2"}.get(inputs.get("suite"), ""),
        "compact": "compact" in inputs,
        "old-tags": "old_tags" in inputs,
        "newest": "newest" in inputs,
        "roster": str(inputs.get("roster", "")),
    }
    reader.page.evaluate(FILL, [fields, inputs.get("signer", "")])
    reader.choose(f"{tab}-files", *(inputs[name] for name in FILE_INPUTS if name in inputs))


def page_says(reader, inputs):
    enter(reader, inputs, "count" if "poll" in inputs else "check")
    if "poll" not in inputs:
        return reader.code()
    card = reader.page.locator("#count-activity .card")
    code = card.get_attribute("data-code")
    for rejected in card.locator("[data-rejected]").all():
        return rejected.get_attribute("data-rejected")
    return "valid" if code == "counted" else code


@pytest.mark.parametrize("name", [name for name in CASES if name not in NOT_ON_OFFER])
def test_case(name, reader):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    expected = (PLACED_ANEW | PAST_RECOGNITION | BUILDS_THE_NEWEST).get(name, CASES[name]["expect"])
    assert page_says(reader, inputs) == expected
