// Verifies a poll's ballots one by one, adds them up, and then answers questions about that count.
import { Failure, type Bytes, type Piece, type QuestionTally } from "../jobs";
import type { PollFile, Tally, Verified } from "../jobs";
import { NO_BYTES } from "./files";
import { attempt, bytesIn, call, listOfBytes, make, makeText, NONE, OK, raw } from "./library";
import { statusFrom, using } from "./library";
import { pollIn, stagesOf, withBundle } from "./polls";
import { ballotPiece, rejected } from "./unpacking";

let tally = NONE;

export function countable(poll: PollFile, file: Bytes | undefined): Piece[] {
  if (!file) {
    call("oneof_check_is_countable", pollIn(poll), NONE, NONE);
    return [];
  }
  return withBundle(file, (bundle) => {
    call("oneof_check_is_countable", pollIn(poll), bundle, NONE);
    return Array.from({ length: stagesOf(bundle).at(-1)?.entries ?? 0 }, (_, i) => {
      const name = `entry ${String(i + 1)}`;
      const [status, ballot = NONE] = attempt(1, "oneof_bundle_get_ballot", bundle, i);
      return status === OK ? ballotPiece(name, ballot) : rejected(name, status);
    });
  });
}

export function verifyBallot(poll: PollFile, file: Bytes): Verified {
  return using(make("oneof_ballot_decode", file), (ballot) => {
    const [status, vote = NONE] = attempt(1, "oneof_verify_ballot", pollIn(poll), ballot, NONE);
    // Lack of memory is no fault of the ballot, and would make the count a wrong one.
    if (status.code === "system") throw new Failure(status);
    if (status !== OK) return { status, vote: NO_BYTES, receipt: "" };
    const receipt = makeText("oneof_ballot_get_receipt", ballot);
    return { status, vote: using(vote, bytesIn), receipt };
  });
}

export function count(poll: PollFile, ballots: Verified[]): Tally {
  const [status, counted = NONE] = using(listOfBytes(ballots.map(({ vote }) => vote)), (votes) =>
    attempt(1, "oneof_count_votes", pollIn(poll), votes),
  );
  if (counted === NONE) throw new Failure(status);
  raw("oneof_free", tally);
  tally = counted;
  return {
    status,
    questions: JSON.parse(makeText("oneof_tally_describe", tally)) as QuestionTally[],
    voters: make("oneof_tally_get_voters", tally),
    voidVoters: make("oneof_tally_get_void_voters", tally),
    isVoid: ballots.map(
      ({ receipt }) =>
        receipt !== "" && statusFrom("oneof_tally_check_receipt", tally, receipt) !== OK,
    ),
    box: makeText("oneof_tally_get_box", tally),
  };
}

export function choiceOf(receipt: string): string {
  return makeText("oneof_tally_get_choice", tally, receipt);
}

export function checkBox(box: string): void {
  call("oneof_tally_check_box", tally, box);
}
