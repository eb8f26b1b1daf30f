// What the page asks of a worker, and what comes back.

/** Files cross as bytes, since WebKit lets no worker of a saved page read a Blob. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Only a message may be larger, since it alone is streamed. */
export const MOST_BYTES = 128 << 20;
export const TOO_LARGE: Status = {
  code: "over_limit",
  message: "it is larger than the 128 MiB that this page holds at once",
};

/** `code` is "ok", or the name that the command gives an error or a verdict. */
export interface Status {
  code: string;
  message: string;
  /** A check said no, as opposed to an error that kept it from running. */
  isRefusal?: boolean;
  /** Of the key file, if the job failed after that was opened. */
  publicKey?: string;
}

/** What a file claims, as oneof_inspect() gives it. None of it counts until it is verified. */
export interface Outline {
  kind: string;
  description: string;
  signature?: Outline;
  message_sha256?: string;
  ring?: { id: string; members: number };
  group_id?: string;
  roster?: { number: number; members: number };
  name?: string;
  scope?: string;
  pen_name?: string;
  signer?: string;
  poll_id?: string;
  public_key?: string;
}

/** The keys of a list, or of the newest roster of a published ring or a group. */
export interface Members {
  id: string;
  keys: string[];
  names: string[];
  warnings: string[];
  roster?: { number: number; id: string };
}

/** A file, or one block of it. It has an outline, or the reason why it has none. */
export interface Item {
  name: string;
  /** Empty if it is no file of oneof, since a message is known by its digest. */
  bytes: Bytes;
  sha256: string;
  outline?: Outline;
  members?: Members;
  unread?: Status;
  blocks?: Item[];
  /** The one roster that was demanded when it was read. A group builds no other. */
  demanded?: number;
}

export interface Settings {
  scope?: string;
  penName?: string;
  suite?: number;
  compact?: boolean;
  compactOnly?: boolean;
  history?: boolean;
  roster?: number;
  oldTags?: boolean;
  subset?: boolean;
}

export type Signers = { are: "key" | "ring_id"; text: string } | { are: "listed"; file: Item };

export interface Signed {
  item: Item;
  claims: Outline;
  /** Without one, the message is the one inside the signature. */
  message: Item | undefined;
}

export interface Check {
  signatures: Signed[];
  as: "cosigners" | "same_signer" | "many";
  /** For co-signers: a signature of the message that they are counted for. */
  letter: Signed | undefined;
  signers: Signers;
  seal: Bytes | undefined;
  opening: Bytes | undefined;
  settings: Settings;
}

/** What a valid signature has shown, as oneof_batch_get_shown() gives it. */
export interface Shown {
  kind: string;
  members: number;
  public_key?: string;
  roster?: number;
  scope?: string;
  tag?: string;
  pen_name?: string;
  date?: string;
  newest_roster?: number;
  newest_date?: string;
  caution?: string;
  missing_keys?: string[];
}

export interface Finding extends Signed {
  status: Status;
  shown?: Shown;
  extracted?: Bytes;
}

export interface Findings {
  whole: Status;
  each: Finding[];
  cosigners: number;
  sharedTags: string[];
}

export interface Question {
  text: string;
  choices: string[];
  choose: number;
}

export interface Poll {
  id: string;
  questions: Question[];
  tellers: { name: string; public_key: string }[];
  closes?: string;
  voters: Members;
}

/** A worker decodes it only if its last poll had another id. */
export interface PollFile {
  id: string;
  bytes: Bytes;
}

export interface Rejected {
  name: string;
  status: Status;
}

/** What was found in a file, a mail or an archive. */
export interface Piece extends Rejected {
  /** "other" is a sound file of another kind, or no file of oneof. */
  kind: "ballot" | "poll" | "bundle" | "other" | "damaged";
  bytes: Bytes;
  /** A poll's id, or else the SHA-256 of the bytes. It is the same for all forms of a ballot. */
  id: string;
  /** It stands beside a ballot or in a mail, where it does no harm. */
  isAside?: boolean;
}

/** What verifying a ballot gave. The vote is empty unless it is valid. */
export interface Verified {
  status: Status;
  vote: Bytes;
  receipt: string;
}

export interface QuestionTally extends Question {
  counts: Record<string, number>;
  blank: number;
  tied: string[];
}

export interface Tally {
  /** The refusal, if there are ballots and none is valid. */
  status: Status;
  questions: QuestionTally[];
  voters: number;
  voidVoters: number;
  /** For each ballot. */
  isVoid: boolean[];
  box: string;
}

/** The published bundle, or what a teller made of it. */
export interface Stage {
  digest: string;
  entries: number;
}

export interface Bundle {
  file: Bytes;
  stages: Stage[];
}

export interface LockedKey {
  file: Bytes;
  passphrase: string;
}

export interface Ballot {
  file: Bytes;
  receipt: string;
  voter: string;
}

export interface Draft {
  voters: Bytes;
  questions: Question[];
  tellers: Bytes[];
  /** As in RFC 3339, or empty. */
  closes: string;
}

export interface Jobs {
  /** Adds a piece to the file that `readLarge` is then asked about. */
  hash(piece: Bytes, isFirst: boolean): void;
  readLarge(name: string, start: Bytes): Item;
  read(name: string, file: Bytes, demanded?: number): Item;
  /** The id in a pasted text, if it is complete. */
  idIn(text: string): string | undefined;
  checkId(list: Item, id: string): Status;
  check(check: Check): Findings;

  isVeryWeak(passphrase: string): boolean;
  makeKey(name: string, passphrase: string): { file: Bytes; publicKey: string };
  publicKeyOf(key: LockedKey): string;
  sign(key: LockedKey, list: Bytes, sha256: string, settings: Settings, attached?: Bytes): Bytes;
  vote(key: LockedKey, poll: PollFile, answers: string[][]): Ballot;
  makeTeller(key: LockedKey, name: string): { file: Bytes; publicKey: string };
  /** `opened` is the digest of the bundle that this teller has opened before, if any. */
  unwrap(key: LockedKey, poll: PollFile, bundle: Bytes, published: string, opened?: string): Bundle;

  joinLists(files: Bytes[]): { file: Bytes; members: Members; sharedNames: string[] };
  makePoll(draft: Draft): { file: Bytes; poll: Poll };
  unpack(name: string, file: Bytes): Piece[];
  stagesOf(bundle: Bytes): Stage[];

  describePoll(poll: PollFile): Poll;
  collect(poll: PollFile, ballots: Bytes[]): Bundle & { statuses: Status[] };
  checkCollected(poll: PollFile, bundle: Bytes, ballot: Bytes): Status;
  /** The ballots of a bundle that can be counted. Without one, it asks about loose ballots. */
  countable(poll: PollFile, bundle: Bytes | undefined): Piece[];
  verifyBallot(poll: PollFile, ballot: Bytes): Verified;
  count(poll: PollFile, ballots: Verified[]): Tally;
  /** These two ask about the last count. */
  choiceOf(receipt: string): string;
  checkBox(box: string): void;
}

export interface Request {
  module: WebAssembly.Module;
  /** The page's clock, in milliseconds. The library goes by it, as the page's own words do. */
  now: number;
  job: keyof Jobs;
  arguments: unknown[];
}

export interface Progress {
  step: string;
  /** From 0 to 1, if it is known. */
  done?: number;
}

export type Reply = { progress: Progress } | { result: unknown } | { failure: Status };

export class Failure extends Error {
  constructor(readonly status: Status) {
    super(status.message);
  }
}

export function statusOf(error: unknown): Status {
  return error instanceof Failure ? error.status : { code: "system", message: String(error) };
}
