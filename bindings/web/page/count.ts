// The part of the page that counts a poll.
import { statusOf, type NoPoll, type Poll, type Rejected, type Tally } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { button, counted, element, fact, list, quoted, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { comparison, lookUp } from "./look_up";
import { membersView } from "./members";
import { reasonFor } from "./refusals";
import { Tray } from "./tray";

export function pollFacts(poll: Poll): HTMLElement {
  return element(
    "div",
    {},
    fact("Poll id", poll.id),
    comparison("poll id", poll.id),
    membersView(poll.voters, "Voters' ring id"),
  );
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

function refusalOf(error: unknown): Node {
  return sentence`✕ ${reasonFor(statusOf(error))}`;
}

// It names the choice, because a receipt that someone else handed over may be for another.
function receiptAnswer(engine: Engine, receipt: string): Promise<Child> {
  return engine
    .run("choiceOf", receipt)
    .then(
      (choice) => sentence`✓ The ballot with that receipt was counted for ${choice}.`,
      refusalOf,
    );
}

function boxAnswer(engine: Engine, box: string): Promise<Child> {
  return engine.run("checkBox", box).then(() => "✓ These are the same ballots.", refusalOf);
}

function commonestCause(files: Rejected[]): Child {
  const counts = new Map<string, number>();
  for (const { status } of files) counts.set(status.code, (counts.get(status.code) ?? 0) + 1);
  const most = Math.max(...counts.values());
  const typical = files.find(({ status }) => counts.get(status.code) === most);
  return typical && paragraph("The commonest cause: ", reasonFor(typical.status));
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
  if (tally.status.code !== "ok")
    return card(
      "bad",
      tally.status.code,
      "None of these files is a valid ballot for this poll.",
      commonestCause(rejected),
      rejectedList("Rejected files", rejected),
      pollFacts(poll),
    );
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
    lookUp("Look up a receipt", (text) => receiptAnswer(engine, text)),
    lookUp("Compare with a published box digest", (text) => boxAnswer(engine, text)),
  );
}

// A voter can hand in another poll in place of a ballot.
function noPollView({ polls, unread }: NoPoll, count: (id: string) => void): HTMLElement {
  const offers = polls.map(({ name, id }) =>
    element(
      "div",
      {},
      quoted(name),
      fact("Poll id", id),
      paragraph(
        button("Count this poll", () => {
          count(id);
        }),
      ),
    ),
  );
  if (offers.length > 0)
    return card(
      "trouble",
      "usage",
      "There are several polls here.",
      list("Choose the published one", offers),
    );
  const wanted = list("Add", ["The poll's file, from its organiser."]);
  return card(
    "waiting",
    "missing",
    "Something is still missing.",
    wanted,
    rejectedList("Cannot be read", unread),
  );
}

export function setUpCount(): void {
  const activity = new Activity("count-activity", "This could not be counted.");
  const count = (pollId?: string): void => {
    const work = async (engine: Engine): Promise<Child> => {
      const found = await engine.run("count", tray.files, pollId);
      return "poll" in found ? tallyView(found, engine) : noPollView(found, count);
    };
    activity.run(work, { keepEngine: true });
  };
  const tray = new Tray("count", () => {
    if (tray.files.length > 0) count();
    else activity.show();
  });
}
