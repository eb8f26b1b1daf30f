// Makes and describes polls, and gathers their ballots into bundles.
import type { Bundle, Bytes, Draft, Jobs, Poll, PollFile, Stage, Status } from "../jobs";
import { BINARY, fileOf, listOfFiles } from "./files";
import { listOf, make, makeSeveral, makeText, NONE, raw, statusFrom, textIn } from "./library";
import { using, type Handle } from "./library";
import { membersOfRing, ringIn } from "./lists";
import { report } from "./progress";

let last = { id: "", handle: NONE };

export function pollIn({ id, bytes }: PollFile): Handle {
  if (id === last.id) return last.handle;
  const handle = make("oneof_poll_decode", bytes);
  raw("oneof_free", last.handle);
  last = { id, handle };
  return handle;
}

export function describePoll(handle: Handle): Poll {
  return {
    ...(JSON.parse(makeText("oneof_poll_describe", handle)) as Omit<Poll, "id" | "voters">),
    id: makeText("oneof_poll_get_id", handle),
    voters: using(make("oneof_poll_get_ring", handle), membersOfRing),
  };
}

export function makePoll({ voters, questions, tellers, closes }: Draft) {
  report("Making the poll");
  const decoded = listOf(tellers.map((file) => make("oneof_teller_decode", file)));
  const paper = JSON.stringify({ questions });
  const ring = ringIn(voters).handle;
  const made = make("oneof_poll_create_with_paper", ring, paper, decoded, closes, NONE);
  return { file: fileOf(made), poll: describePoll(made) };
}

export function withBundle<Result>(file: Bytes, use: (bundle: Handle) => Result): Result {
  return using(make("oneof_bundle_decode", file, NONE), use);
}

export function stagesOf(bundle: Handle): Stage[] {
  return Array.from({ length: make("oneof_bundle_get_turns", bundle) + 1 }, (_, turns) => {
    const [digest = NONE, entries = 0] = makeSeveral(2, "oneof_bundle_get_stage", bundle, turns);
    return { digest: using(digest, textIn), entries };
  });
}

export function bundleOf(bundle: Handle): Bundle {
  return using(bundle, () => ({ file: fileOf(bundle, BINARY), stages: stagesOf(bundle) }));
}

export const collect: Jobs["collect"] = (poll, ballots) => {
  const [bundle = NONE, batch = NONE] = using(listOfFiles("Collecting", ballots), (files) =>
    makeSeveral(2, "oneof_collect", pollIn(poll), files, NONE),
  );
  const statuses = using(batch, () =>
    ballots.map((_, i) => statusFrom("oneof_batch_check_signature", batch, i)),
  );
  return { ...bundleOf(bundle), statuses };
};

export function checkCollected(poll: PollFile, bundleFile: Bytes, ballotFile: Bytes): Status {
  return withBundle(bundleFile, (bundle) =>
    using(make("oneof_ballot_decode", ballotFile), (ballot) =>
      statusFrom("oneof_check_collected", pollIn(poll), bundle, ballot),
    ),
  );
}
