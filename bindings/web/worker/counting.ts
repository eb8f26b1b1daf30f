// Counts a poll's ballots, and then answers questions about that count.
import { Failure, statusOf, type NoPoll, type Outline, type Status, type Tally } from "../jobs";
import { isLitter } from "../litter";
import { Batch, bytesOf, type Source } from "./files";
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

function lookAt(file: File): { name: string; bytes: Source; outline?: Outline; unread?: Status }[] {
  return blocksIn(file).map((block) => {
    try {
      return { ...block, outline: outlineOf(block.bytes) };
    } catch (error) {
      return { ...block, unread: statusOf(error) };
    }
  });
}

function isVoid(file: Source): boolean {
  const ballot = make("oneof_ballot_decode", bytesOf(file));
  const receipt = using(ballot, () => makeText("oneof_ballot_get_receipt", ballot));
  return statusFrom("oneof_tally_check_receipt", tally, receipt) !== OK;
}

export function count(files: File[], pollId: string | undefined): Tally | NoPoll {
  const blocksByFile = files.map((file, i) => {
    report("Reading", i / files.length);
    return isLitter(file.name) ? [] : lookAt(file);
  });
  const all = blocksByFile.flat();
  const polls = new Map(
    all.filter(({ outline }) => outline?.kind === "poll").map((one) => [one.outline?.poll_id, one]),
  );
  const chosen = polls.size === 1 ? [...polls.keys()][0] : pollId;
  const pollFile = polls.get(chosen);
  if (!pollFile) {
    return {
      polls: [...polls].map(([id = "", { name }]) => ({ name, id })),
      unread: all.flatMap(({ name, unread: status }) =>
        status && status.code !== "not_found" ? [{ name, status }] : [],
      ),
    };
  }
  const handle = pollIn(pollFile.bytes);
  // Beside a ballot, blocks of other kinds do no harm. Alone, they are rejected by name.
  const ballots = blocksByFile.flatMap((blocks) => {
    const likely = blocks.filter(({ outline }) => !outline || outline.kind === "ballot");
    return likely.length > 0 ? likely : blocks.filter(({ outline }) => outline?.poll_id !== chosen);
  });
  const sources = ballots.map(({ bytes }) => bytes);
  const batch = new Batch("Counting", sources);
  const [status, counted = NONE] = attempt(1, "oneof_count_ballots", handle, batch.list, NONE);
  if (counted === NONE) throw new Failure(status);
  tally = counted;

  const poll = describePoll(handle);
  const voidVoters = make("oneof_tally_get_void_voters", tally);
  const voidFiles: string[] = [];
  const rejected: Tally["rejected"] = [];
  ballots.forEach(({ name, bytes }, i) => {
    const status = batch.statusAt(i, "oneof_tally_check_ballot", tally);
    if (status !== OK) rejected.push({ name, status });
    else if (voidVoters > 0 && isVoid(bytes)) voidFiles.push(name);
  });
  return {
    status,
    poll,
    counts: poll.choices.map((_, i) => make("oneof_tally_get_count", tally, i)),
    voters: make("oneof_tally_get_voters", tally),
    voidVoters,
    voidFiles,
    rejected,
    box: makeText("oneof_tally_get_box", tally),
  };
}
