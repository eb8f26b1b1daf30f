"""Each case of the vectors gives the page the verdict that tests/interop gets from the command."""

import pytest
from browsing import Reader
from interop_support import CASES, FILE_INPUTS, edited, inputs_of

# The page has no way to ask for these.
NOT_ON_OFFER = {
    name
    for name, case in CASES.items()
    if "history" in case["inputs"] and {"ring", "roster"} & set(case["inputs"])
}

# One call for all fields, since there are hundreds of cases.
FILL = """([fields, signer]) => {
  for (const button of document.querySelectorAll("button[aria-label^=Remove]")) button.click();
  for (const [id, value] of Object.entries(fields)) {
    document.getElementById(id)[typeof value === "boolean" ? "checked" : "value"] = value;
  }
  document.getElementById("check-text").value = signer;
  document.getElementById("check-add").click();
}"""


@pytest.fixture(scope="module")
def reader(browser):
    with browser.new_context() as context:
        reader = Reader(context)
        yield reader
        assert reader.faults == []


def enter(reader, inputs, tab):
    fields = {
        "published-id": inputs.get("ring_id", ""),
        "scope": inputs.get("scope", ""),
        "pen-name": inputs.get("pen_name", ""),
        "suite": {"kkw": "1", "vole": "2"}.get(inputs.get("suite"), ""),
        "compact": "compact" in inputs,
        "newest": "history" not in inputs,
        "roster": str(inputs.get("roster", "")),
    }
    reader.page.evaluate(FILL, [fields, inputs.get("signer", "")])
    reader.choose(f"{tab}-files", *(inputs[name] for name in FILE_INPUTS if name in inputs))


def codes_of(reader, attribute):
    return [found.get_attribute(attribute) for found in reader.page.locator(f"[{attribute}]").all()]


def page_says(reader, inputs):
    enter(reader, inputs, "check")
    code = reader.code()
    if code != "missing":
        return code
    # With no part given to each file, one that cannot be read leaves its part missing.
    rows = reader.page.locator("#check .files li").filter(has_not_text=inputs["message"].name)
    unread = rows.locator("[data-unread]").all()
    return unread[0].get_attribute("data-unread") if unread else code


def page_says_of_ballot(reader, inputs):
    enter(reader, inputs, "count")
    reader.page.locator("#count-activity .card").wait_for(state="attached")
    code = reader.page.locator("#count-activity .card").get_attribute("data-code")
    if code != "counted":
        return code
    return (codes_of(reader, "data-rejected") or ["valid"])[0]


@pytest.mark.parametrize("name", [name for name in CASES if name not in NOT_ON_OFFER])
def test_case(name, reader):
    inputs = edited(inputs_of(name), *CASES[name]["edits"])
    says = page_says_of_ballot if "poll" in inputs else page_says
    assert says(reader, inputs) == CASES[name]["expect"]
