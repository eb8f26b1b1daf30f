// Counts a poll's ballots, and then answers questions about that count.
import { Failure, statusOf, type NoPoll, type Outline, type Status, type Tally } from "../jobs";
import { isLitter } from "../litter";
import { Batch, bytesOf } from "./files";
import { attempt, call, make, makeText, NONE, OK, statusFrom, using } from "./library";
import { report } from "./progress";
import { blocksIn, describePoll, outlineOf, pollIn } from "./reading";

let tally = NONE;

export function choiceOf(receipt: string): string {
  return makeText("oneof_tally_get_choice", tally, receipt);
}

export function checkBox(box: string): void {
  call("oneof_tally_check_box", tally, box);
}

function lookAt(file: File): { file: File; outline?: Outline; unread?: Status } {
  try {
    return { file, outline: outlineOf(file) };
  } catch (error) {
    return { file, unread: statusOf(error) };
  }
}

function isVoid(file: File): boolean {
  const ballot = make("oneof_ballot_decode", bytesOf(file));
  const receipt = using(ballot, () => makeText("oneof_ballot_get_receipt", ballot));
  return statusFrom("oneof_tally_check_receipt", tally, receipt) !== OK;
}

export function count(files: File[], pollId: string | undefined): Tally | NoPoll {
  const blocksByFile = files.map((file, i) => {
    report("Reading", i / files.length);
    return isLitter(file.name) ? [] : blocksIn(file).map(lookAt);
  });
  const polls = new Map<string | undefined, File>();
  for (const { file, outline } of blocksByFile.flat())
    if (outline?.kind === "poll") polls.set(outline.poll_id, file);
  const chosen = pollId ?? (polls.size === 1 ? [...polls.keys()][0] : undefined);
  const pollFile = polls.get(chosen);
  if (!pollFile) {
    return {
      polls: [...polls].map(([id = "", { name }]) => ({ name, id })),
      unread: blocksByFile
        .flat()
        .flatMap(({ file, unread }) =>
          unread && unread.code !== "not_found" ? [{ name: file.name, status: unread }] : [],
        ),
    };
  }
  const handle = pollIn(pollFile);
  // Beside a ballot, blocks of other kinds do no harm. Alone, they are rejected by name.
  const ballots = blocksByFile.flatMap((blocks) => {
    const likely = blocks.filter(({ outline }) => !outline || outline.kind === "ballot");
    const others = blocks.filter(({ outline }) => outline?.poll_id !== chosen);
    return (likely.length > 0 ? likely : others).map(({ file }) => file);
  });
  const batch = new Batch("Counting", ballots);
  const [status, counted = NONE] = attempt(1, "oneof_count_ballots", handle, batch.list, NONE);
  if (counted === NONE) throw new Failure(status);
  tally = counted;

  const poll = describePoll(handle);
  const statuses = ballots.map((file, i) => ({
    file,
    status: batch.statusAt(i, "oneof_tally_check_ballot", tally),
  }));
  const voidVoters = make("oneof_tally_get_void_voters", tally);
  return {
    status,
    poll,
    counts: poll.choices.map((_, i) => make("oneof_tally_get_count", tally, i)),
    voters: make("oneof_tally_get_voters", tally),
    voidVoters,
    voidFiles: statuses
      .filter(({ file, status }) => voidVoters > 0 && status === OK && isVoid(file))
      .map(({ file }) => file.name),
    rejected: statuses
      .filter(({ status }) => status !== OK)
      .map(({ file, status }) => ({ name: file.name, status })),
    box: makeText("oneof_tally_get_box", tally),
  };
}
