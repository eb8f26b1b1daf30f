// The screen on which a voter checks that the collector has their ballot.
import { Box, surplusCard, type Contents } from "./box";
import { card, missingCard, paragraph, troubleCard } from "./cards";
import { element, fact, type Child } from "./dom";
import type { Engine } from "./engine";
import { comparison } from "./look_up";
import { rejectedList } from "./poll_views";
import { reasonFor } from "./refusals";

const FAILED = "This could not be checked.";

async function check(
  { pollFile, ballots, bundles, rejected }: Contents,
  job: Engine,
): Promise<Child> {
  const [[ballot], [bundle]] = [ballots, bundles];
  if (!ballot || !bundle) {
    const wanted = [
      !bundle && "The bundle that the collector published.",
      !ballot && "The ballot that you sent.",
    ];
    return missingCard(wanted, rejectedList("Of no use here", rejected));
  }
  const surplus = surplusCard(bundles) ?? surplusCard(ballots);
  if (surplus) return surplus;

  const status = await job.run("checkCollected", pollFile, bundle.bytes, ballot.bytes);
  const digest = (await job.run("stagesOf", bundle.bytes))[0]?.digest ?? "";
  const facts = element(
    "div",
    {},
    fact("Bundle digest", digest),
    comparison("digest", (id) => id === digest),
  );
  if (status.code === "ok") {
    const advice = paragraph("Make sure that this is the bundle that everyone was told of.");
    return card("good", "valid", "Your ballot is in this bundle.", advice, facts);
  }
  if (!status.isRefusal) return troubleCard(FAILED, status);
  const isAbsent = status.code === "ballot_absent";
  const advice = isAbsent ? "Tell the collector and the tellers now." : reasonFor(status);
  return card("bad", status.code, "Your ballot is not in this bundle.", paragraph(advice), facts);
}

export function setUpArrival(): void {
  new Box("arrival", FAILED, check);
}
