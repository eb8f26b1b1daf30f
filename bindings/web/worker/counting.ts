// Counts a poll's ballots, and then answers questions about that count.
import { Failure, statusOf, type NoPoll, type Status, type Tally } from "../jobs";
import { isLitter } from "../litter";
import { Batch, bytesOf } from "./files";
import { attempt, make, makeText, NONE, OK, statusFrom, using } from "./library";
import { report } from "./progress";
import { blocksIn, describePoll, outlineOf, pollIn } from "./reading";

let tally = NONE;

export function checkReceipt(receipt: string): string {
  return makeText("oneof_tally_get_choice", tally, receipt);
}

export function checkBox(box: string): Status {
  return statusFrom("oneof_tally_check_box", tally, box);
}

// Its kind and a poll's id, or the reason why a file that looks like one of oneof cannot be read.
function lookAt(file: File): { kind?: string; id?: string; damage?: Status } {
  try {
    const outline = outlineOf(file);
    const { kind } = outline;
    return kind === "poll" ? { kind, id: outline.poll_id } : { kind };
  } catch (error) {
    const status = statusOf(error);
    // An unreadable folder must not pass for one rejected ballot and an empty box.
    if (status.code === "missing_input") throw error;
    return status.code === "not_found" ? {} : { damage: status };
  }
}

interface Found {
  file: File;
  id?: string;
  damage?: Status;
  /** Another block of its file may be a ballot, so this one need not be. */
  isBesideOthers?: boolean;
}

function findIn(file: File): Found[] {
  const blocks = blocksIn(file).map((block) => ({ file: block, ...lookAt(block) }));
  if (blocks.length === 0) return [{ file, ...lookAt(file) }];
  const mayBeBallot = ({ kind }: { kind?: string }): boolean => (kind ?? "ballot") === "ballot";
  const hasBallot = blocks.some(mayBeBallot);
  return blocks.map((block) => ({ ...block, isBesideOthers: hasBallot && !mayBeBallot(block) }));
}

function isVoid(file: File): boolean {
  const ballot = make("oneof_ballot_decode", bytesOf(file));
  const receipt = using(ballot, () => makeText("oneof_ballot_get_receipt", ballot));
  return statusFrom("oneof_tally_check_receipt", tally, receipt) !== OK;
}

export function count(files: File[], pollId: string | undefined): Tally | NoPoll {
  const found = files.flatMap((file, i) => {
    report("Reading", i / files.length);
    return isLitter(file.name) ? [] : findIn(file);
  });
  const polls = new Map(found.flatMap(({ file, id }) => (id ? [[id, file] as const] : [])));
  const chosen = pollId ?? (polls.size === 1 ? [...polls.keys()][0] : undefined);
  const pollFile = polls.get(chosen ?? "");
  if (!pollFile) {
    return {
      polls: [...polls].map(([id, { name }]) => ({ name, id })),
      unread: found.flatMap(({ file, damage }) =>
        damage ? [{ name: file.name, status: damage }] : [],
      ),
    };
  }
  const handle = pollIn(pollFile);
  const ballots = found
    .filter(({ id, isBesideOthers }) => id !== chosen && !isBesideOthers)
    .map(({ file }) => file);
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
