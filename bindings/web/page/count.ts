// The part of the page that counts a poll.
import { statusOf, type Poll, type Rejected, type Status, type Tally } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { counted, element, fact, list, quoted, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { membersView } from "./members";
import { reasonFor } from "./refusals";
import { Tray } from "./tray";

export function pollFacts(poll: Poll): HTMLElement {
  return element("div", {}, fact("Poll id", poll.id), membersView(poll.voters, "Voters' ring id"));
}

// The number comes first, so that no choice can fake it.
function bars({ poll, counts }: Tally): HTMLElement {
  const most = String(Math.max(1, ...counts));
  const rows = poll.choices.map((choice, i) => {
    const votes = counts[i] ?? 0;
    const bar = element("progress", { max: most, value: String(votes), "aria-hidden": "true" });
    return element(
      "tr",
      {},
      element("td", {}, votes.toLocaleString("en")),
      element("th", { scope: "row" }, quoted(choice), bar),
    );
  });
  const head = element(
    "tr",
    {},
    element("th", { scope: "col" }, "Votes"),
    element("th", { scope: "col" }, "Choice"),
  );
  return element(
    "table",
    { class: "counts" },
    element("thead", {}, head),
    element("tbody", {}, ...rows),
  );
}

function lookUp(
  label: string,
  success: string,
  ask: (text: string) => Promise<Status>,
): HTMLElement {
  const field = element("input", {
    type: "text",
    class: "digits",
    autocomplete: "off",
    spellcheck: "false",
  });
  const answer = element("p", { role: "status", class: "answer" });
  field.addEventListener("input", () => {
    const asked = field.value;
    answer.replaceChildren();
    if (!asked) return;
    void ask(asked)
      .catch(statusOf)
      .then((status) => {
        if (field.value !== asked) return;
        answer.replaceChildren(
          status.code === "ok" ? `✓ ${success}` : sentence`✕ ${reasonFor(status)}`,
        );
      });
  });
  return element("div", {}, element("label", {}, label, field), answer);
}

function rejectedList(title: string, files: Rejected[]): Child {
  return list(
    title,
    files.map(({ name, status }) =>
      element("span", { "data-rejected": status.code }, sentence`${name}: ${reasonFor(status)}`),
    ),
  );
}

function tallyView(tally: Tally, engine: Engine): HTMLElement {
  const { poll, voters, voidVoters, voidFiles, rejected, box } = tally;
  const electorate = counted(poll.voters.keys.length, "voter");
  return card(
    "good",
    "counted",
    sentence`Counted ${voters} of ${electorate}.`,
    element("p", { class: "question" }, quoted(poll.question)),
    bars(tally),
    paragraph(
      sentence`${counted(voidVoters, "voter")} void for signing several choices; ${counted(rejected.length, "file")} rejected.`,
    ),
    list("Void ballots", voidFiles.map(quoted)),
    rejectedList("Rejected files", rejected),
    list("This does not show", [
      "That no ballot was left out. Only the voters can tell, each by their receipt.",
      "That this is the real poll. Compare its id with the published one.",
    ]),
    fact("Box digest", box),
    pollFacts(poll),
    lookUp("Look up a receipt", "The ballot with that receipt was counted.", (text) =>
      engine.run("checkReceipt", text),
    ),
    lookUp("Compare with a published box digest", "These are the same ballots.", (text) =>
      engine.run("checkBox", text),
    ),
  );
}

export function setUpCount(): void {
  const activity = new Activity("count-activity", "This could not be counted.");
  const countFiles = async (engine: Engine): Promise<Child> => {
    const tally = await engine.run("count", tray.files);
    if ("poll" in tally) return tallyView(tally, engine);
    const wanted = list("Add", ["The poll's file, from its organiser."]);
    return card(
      "waiting",
      "missing",
      "Something is still missing.",
      wanted,
      rejectedList("Cannot be read", tally.unread),
    );
  };
  const tray = new Tray("count", () => {
    if (tray.files.length > 0) activity.run(countFiles, { keepEngine: true });
    else activity.show();
  });
}
