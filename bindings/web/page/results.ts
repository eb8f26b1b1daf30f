// The card that ends a count.
import { statusOf, type Poll, type QuestionTally, type Rejected } from "../jobs";
import type { Stage, Tally } from "../jobs";
import { card, paragraph } from "./cards";
import { counted, element, fact, list, namesOf, quoted, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { lookUp } from "./look_up";
import { pollFacts, rejectedList, stagesView } from "./poll_views";
import { reasonFor } from "./refusals";

export interface Counted {
  poll: Poll;
  tally: Tally;
  /** None, for loose ballots. */
  stages: Stage[];
  voidFiles: string[];
  rejected: Rejected[];
}

// The number comes first, so that no choice can fake it.
function bars({ choices, counts }: QuestionTally): HTMLElement {
  const most = String(Math.max(1, ...Object.values(counts)));
  const rows = choices.map((choice) => {
    const votes = counts[choice] ?? 0;
    const bar = element("progress", { max: most, value: String(votes), "aria-hidden": "true" });
    return element(
      "tr",
      {},
      element("td", {}, votes.toLocaleString("en")),
      element("th", { scope: "row" }, quoted(choice), bar),
    );
  });
  const headings = ["Votes", "Choice"].map((text) => element("th", { scope: "col" }, text));
  return element(
    "table",
    { class: "counts" },
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows),
  );
}

function questionView(question: QuestionTally): HTMLElement {
  const { text, choose, blank, tied } = question;
  return element(
    "div",
    {},
    element("p", { class: "question" }, quoted(text)),
    choose > 1 && paragraph(sentence`Each voter could mark up to ${choose}.`),
    bars(question),
    tied.length > 0 && paragraph(sentence`A tie: ${namesOf(tied.map((name) => ({ name })))}.`),
    blank > 0 && paragraph(sentence`${counted(blank, "voter")} left it blank.`),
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

/** `engine` is the one that counted. */
export function resultCard(found: Counted, engine: Engine): HTMLElement {
  const { poll, tally, stages, voidFiles, rejected } = found;
  return card(
    "good",
    "counted",
    sentence`Counted ${tally.voters} of ${counted(poll.voters.keys.length, "voter")}.`,
    ...tally.questions.map(questionView),
    paragraph(
      sentence`${counted(tally.voidVoters, "voter")} void for casting different ballots; ${counted(rejected.length, "file")} rejected.`,
    ),
    lookUp("Look up a receipt", (text) => receiptAnswer(engine, text)),
    list("Void ballots", voidFiles.map(quoted)),
    rejectedList("Rejected files", rejected),
    stagesView(poll, stages),
    list("This does not show", [
      "That no ballot was left out. Only the voters can tell, each by their receipt.",
      "That this is the real poll. Compare its id with the published one.",
      stages.length > 0 && "That the bundle's digest above is the one that was announced.",
    ]),
    fact("Box digest", tally.box),
    lookUp("Compare with a published box digest", (text) => boxAnswer(engine, text)),
    pollFacts(poll),
  );
}
