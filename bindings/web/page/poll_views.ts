// What several screens show of a poll, its bundles and the files that were left out.
import type { Poll, Rejected, Stage } from "../jobs";
import { card, paragraph } from "./cards";
import { code, counted, element, fact, list, sentence, type Child } from "./dom";
import { comparison } from "./look_up";
import { membersView } from "./members";
import { reasonFor } from "./refusals";

export function isClosed({ closes }: Poll): boolean {
  return closes !== undefined && Date.parse(closes) <= Date.now();
}

/** In the reader's own time zone. */
export function closingOf(poll: Poll): Child {
  if (poll.closes === undefined) return undefined;
  const time = new Date(poll.closes).toLocaleString("en-GB", {
    dateStyle: "long",
    timeStyle: "long",
  });
  return paragraph(`The poll ${isClosed(poll) ? "closed" : "closes"} on ${time}.`);
}

export function tellersOf({ tellers }: Poll): Child {
  if (tellers.length === 0)
    return paragraph("This poll has no tellers, so whoever receives a ballot can read it.");
  return list(
    "Tellers, who together decrypt the ballots",
    tellers.map(({ name, public_key: key }) => sentence`${name} ${code(key)}`),
  );
}

export function pollFacts(poll: Poll): HTMLElement {
  return element(
    "div",
    {},
    closingOf(poll),
    tellersOf(poll),
    fact("Poll id", poll.id),
    comparison("poll id", (id) => id === poll.id),
    membersView(poll.voters, "voter", "Ring id of the voters"),
  );
}

export function stagesView({ tellers }: Poll, stages: Stage[]): Child {
  const noun = tellers.length > 0 ? "envelope" : "ballot";
  const rows = stages.map(({ entries, digest }, i) => {
    const size = counted(entries, noun);
    if (i === 0) return sentence`The collector published ${size}, with the digest ${code(digest)}.`;
    const dropped = (stages[i - 1]?.entries ?? 0) - entries;
    return sentence`${tellers[i - 1]?.name ?? ""} passed on ${entries}, and dropped ${dropped}.`;
  });
  return list("The bundle so far", rows);
}

export function rejectedList(title: string, files: Rejected[]): Child {
  return list(
    title,
    files.map(({ name, status }) =>
      element("span", { "data-rejected": status.code }, sentence`${name}: ${reasonFor(status)}`),
    ),
  );
}

/** In place of a count or a bundle of nothing. */
export function noBallotCard(poll: Poll, files: Rejected[]): HTMLElement {
  const counts = new Map<string, number>();
  for (const { status } of files) counts.set(status.code, (counts.get(status.code) ?? 0) + 1);
  const most = Math.max(...counts.values());
  const typical = files.find(({ status }) => counts.get(status.code) === most);
  const other = counts.has("wrong_poll") ? ", or else the poll that these ballots are for" : "";
  return card(
    "bad",
    "no_valid_ballot",
    "None of these files is a valid ballot for this poll.",
    typical && paragraph("The commonest cause: ", reasonFor(typical.status)),
    list("Add", [`The ballots of this poll${other}.`]),
    rejectedList("Rejected files", files),
    pollFacts(poll),
  );
}
