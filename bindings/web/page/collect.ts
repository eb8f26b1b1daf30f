// The collector's screen: it gathers the ballots that arrived into a bundle.
import { Box, type Contents } from "./box";
import { card, missingCard, paragraph } from "./cards";
import { counted, list, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { actions, copyable, saveButton } from "./handing";
import { isClosed, noBallotCard, pollFacts, rejectedList } from "./poll_views";

async function collect(contents: Contents, job: Engine): Promise<Child> {
  const { poll, pollFile, ballots, bundles } = contents;
  if (ballots.length + bundles.length + contents.rejected.length === 0)
    return missingCard(["The ballots that arrived: saved mails, a zip or files."], pollFacts(poll));
  const files = ballots.map(({ bytes }) => bytes);
  const { file, stages, statuses } = await job.run("collect", pollFile, files);
  const refused = ballots
    .map((piece, i) => ({ ...piece, status: statuses[i] ?? piece.status }))
    .filter(({ status }) => status.code !== "ok");
  const rejected = [...refused, ...bundles, ...contents.rejected];
  const [published] = stages;
  if (!published?.entries) return noBallotCard(poll, rejected);

  const copies = ballots.length - refused.length - published.entries;
  const [teller] = poll.tellers;
  return card(
    "good",
    "collected",
    sentence`The bundle has ${counted(published.entries, "ballot")}.`,
    paragraph(
      sentence`${counted(copies, "duplicate")} left out; ${counted(rejected.length, "file")} rejected.`,
    ),
    actions(saveButton("Save the bundle", file, "collected.bundle")),
    copyable("Bundle digest", published.digest),
    list("Next", [
      poll.closes !== undefined &&
        !isClosed(poll) &&
        "The poll is still open. Wait until it closes, and collect again with all that has arrived.",
      "Publish the bundle and its digest in one place that all voters see. It shows no sender.",
      teller
        ? sentence`Then it goes to the first teller, ${teller.name}, who unwraps only one bundle.`
        : "Anyone can then count it.",
    ]),
    rejectedList("Rejected files", rejected),
    pollFacts(poll),
  );
}

export function setUpCollect(): void {
  new Box("collect", "Nothing was collected.", collect);
}
