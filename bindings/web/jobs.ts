// What the page asks of a worker, and what comes back.

/** `code` is "ok", or the name that the command gives an error or a verdict. */
export interface Status {
  code: string;
  message: string;
  /** A check said no, as opposed to an error that kept it from running. */
  isRefusal?: boolean;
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
}

/** The type of an empty File that stands for a folder that cannot be listed. */
export const UNREADABLE = "inode/unreadable";

/** The keys of a ring, or of a group's newest roster. */
export interface Members {
  id: string;
  keys: string[];
  names: string[];
  warnings: string[];
}

/** A file, or one block of it. It has an outline, or the reason why it has none. */
export interface Item {
  name: string;
  bytes: Blob;
  sha256: string;
  outline?: Outline;
  members?: Members;
  unread?: Status;
  blocks?: Item[];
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
}

export type Signers =
  { are: "key" | "ring_id"; text: string } | { are: "ring" | "group"; file: Item };

export interface Signed {
  item: Item;
  claims: Outline;
  /** Without one, the message is the one inside the signature. */
  message: Item | undefined;
}

export interface Check {
  signatures: Signed[];
  as: "cosigners" | "same_signer" | "many";
  signers: Signers;
  seal: Blob | undefined;
  opening: Blob | undefined;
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
}

export interface Finding extends Signed {
  status: Status;
  shown?: Shown;
  extracted?: Blob;
}

export interface Findings {
  whole: Status;
  each: Finding[];
  cosigners: number;
  sharedTags: string[];
}

export interface Poll {
  id: string;
  question: string;
  choices: string[];
  voters: Members;
}

export interface Rejected {
  name: string;
  status: Status;
}

export interface Tally {
  poll: Poll;
  counts: number[];
  voters: number;
  voidVoters: number;
  voidFiles: string[];
  rejected: Rejected[];
  box: string;
  /** The refusal, if there are files and none is a valid ballot. */
  status: Status;
}

/** There are several, or none. It may be among the files that cannot be read. */
export interface NoPoll {
  polls: { name: string; id: string }[];
  unread: Rejected[];
}

export interface LockedKey {
  file: Blob;
  passphrase: string;
}

export interface Ballot {
  file: Blob;
  receipt: string;
  voter: string;
}

export interface Jobs {
  read(file: File): Item;
  check(check: Check): Findings;
  count(files: File[], pollId: string | undefined): Tally | NoPoll;
  /** These two ask about the last count. */
  choiceOf(receipt: string): string;
  checkBox(box: string): void;
  readRing(file: Blob): Members;
  readPoll(file: Blob): Poll;
  makeKey(name: string, passphrase: string): { file: Blob; publicKey: string };
  publicKeyOf(key: LockedKey): string;
  vote(key: LockedKey, poll: Blob, choice: string): Ballot;
  sign(key: LockedKey, ring: Blob, message: Blob, attach: boolean, settings: Settings): Blob;
}

export interface Request {
  module: WebAssembly.Module;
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
