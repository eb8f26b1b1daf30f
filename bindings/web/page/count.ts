// The screen that counts a poll. It verifies on all cores, and no ballot twice.
import type { Piece, PollFile, Verified } from "../jobs";
import { Box, surplusCard, type Contents } from "./box";
import { card, missingCard, paragraph } from "./cards";
import type { Crew } from "./crew";
import { list, type Child } from "./dom";
import type { Engine } from "./engine";
import { noBallotCard, pollFacts, rejectedList } from "./poll_views";
import { resultCard } from "./results";

// By poll id and ballot. Work in hand is here too, so that a change of files does not repeat it.
const verdicts = new WeakMap<Crew, Map<string, Promise<Verified>>>();

function verifyAll(crew: Crew, job: Engine, poll: PollFile, ballots: Piece[]): Promise<Verified[]> {
  const known = verdicts.get(crew) ?? new Map<string, Promise<Verified>>();
  verdicts.set(crew, known);
  return crew.share(job, "Counting", ballots, ({ id, bytes }, engine) => {
    const verdict = known.get(poll.id + id) ?? engine.run("verifyBallot", poll, bytes);
    known.set(poll.id + id, verdict);
    return verdict;
  });
}

function obstacleIn({ poll, ballots, bundles, rejected }: Contents): Child {
  if (bundles.length > 0 && ballots.length > 0) {
    const surplus = list("Remove", ["Either the bundle, or the loose ballots."]);
    return card("trouble", "usage", "A bundle is counted by itself.", surplus);
  }
  if (bundles.length > 0 || ballots.length > 0) return surplusCard(bundles);
  if (poll.tellers.length > 0) {
    const wanted = "The bundle that the last teller published.";
    return missingCard([wanted], rejectedList("Rejected files", rejected), pollFacts(poll));
  }
  if (rejected.length > 0) return undefined;
  return missingCard(["The ballots, or the collector's bundle of them."], pollFacts(poll));
}

async function count(crew: Crew, contents: Contents, job: Engine): Promise<Child> {
  const obstacle = obstacleIn(contents);
  if (obstacle) return obstacle;
  const { poll, pollFile } = contents;
  const bundle = contents.bundles[0]?.bytes;
  job.show({ step: "Checking" });
  const entries = await job.unlessStopped(crew.first.run("countable", pollFile, bundle));
  const stages = bundle ? await job.unlessStopped(crew.first.run("stagesOf", bundle)) : [];
  const ballots = [...contents.ballots, ...entries.filter(({ kind }) => kind === "ballot")];
  const verified = await verifyAll(crew, job, pollFile, ballots);
  const tally = await job.unlessStopped(crew.first.run("count", pollFile, verified));

  const rejected = [
    ...ballots.map((piece, i) => ({ ...piece, status: verified[i]?.status ?? piece.status })),
    ...entries,
    ...contents.rejected,
  ].filter(({ status }) => status.code !== "ok");
  if (tally.voters + tally.voidVoters === 0) {
    if (rejected.length > 0) return noBallotCard(poll, rejected);
    return card(
      "waiting",
      "missing",
      "This bundle holds no ballot.",
      paragraph("Ask the collector."),
    );
  }
  const voidFiles = ballots.filter((_, i) => tally.isVoid[i]).map(({ name }) => name);
  return resultCard({ poll, tally, stages, voidFiles, rejected }, crew.first);
}

export function setUpCount(): void {
  const box: Box = new Box("count", "This could not be counted.", (contents, job) =>
    count(box.crew, contents, job),
  );
}
