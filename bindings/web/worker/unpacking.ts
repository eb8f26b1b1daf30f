// Finds the polls, ballots and bundles in a file, however it is packed.
import { statusOf, type Bytes, type Piece, type Status } from "../jobs";
import { Allowance, OPENERS, unpackingFailure, type Part } from "./containers";
import { BINARY, fileOf, NO_BYTES, sha256Of } from "./files";
import { attempt, NONE, OK, using, type Handle } from "./library";
import { blocksIn, OTHER, outlineOf, packagingOf } from "./reading";

const MOST_DEPTH = 6;
const TOO_DEEP = { code: "over_limit", message: "it is packed too many times over" };

export function rejected(name: string, status: Status, kind: Piece["kind"] = "damaged"): Piece {
  return { name, status, kind, bytes: NO_BYTES, id: "" };
}

export function ballotPiece(name: string, ballot: Handle): Piece {
  const bytes = using(ballot, () => fileOf(ballot, BINARY));
  return { name, status: OK, kind: "ballot", bytes, id: sha256Of(bytes) };
}

// The status of any other piece says why it is no ballot.
function pieceOf(name: string, bytes: Bytes): Piece {
  const [status, ballot = NONE] = attempt(1, "oneof_ballot_decode", bytes);
  if (status === OK) return ballotPiece(name, ballot);
  try {
    const { kind, poll_id: id = "" } = outlineOf(bytes);
    if (kind === "poll") return { name, status, kind, bytes, id };
    if (kind === "bundle") return { name, status, kind, bytes, id: sha256Of(bytes) };
    return rejected(name, status, "other");
  } catch (error) {
    const cause = statusOf(error);
    return cause.code === OTHER.code ? rejected(name, status, "other") : rejected(name, cause);
  }
}

function isFind({ kind }: Piece): boolean {
  return kind !== "poll" && kind !== "other";
}

function piecesOfLeaf(name: string, file: Bytes): Piece[] {
  const pieces = blocksIn(name, file).map((block) => pieceOf(block.name, block.bytes));
  const hasFind = pieces.some(isFind);
  return pieces.map((piece) => ({ ...piece, isAside: hasFind && !isFind(piece) }));
}

async function piecesOf(part: Part, allowance: Allowance, depth: number): Promise<Piece[]> {
  const { name, contents } = part;
  if (!(contents instanceof Uint8Array)) return [rejected(name, contents)];
  const packaging = packagingOf(contents);
  const open = OPENERS[packaging];
  if (!open) return piecesOfLeaf(name, contents);
  if (depth === MOST_DEPTH) return [rejected(name, TOO_DEEP)];
  let parts: Part[];
  try {
    parts = await open(contents, allowance);
  } catch (error) {
    return [rejected(name, unpackingFailure(error))];
  }

  const isMail = packaging === "mail";
  const found: Piece[] = [];
  // A mail often has its text twice, once as HTML.
  const inText = new Set<string>();
  for (const inner of parts) {
    const named = { ...inner, name: `${name}: ${inner.name}` };
    for (const piece of await piecesOf(named, allowance, depth + 1)) {
      if (inner.isMailText && (piece.kind === "other" || inText.has(piece.id))) continue;
      if (inner.isMailText) inText.add(piece.id);
      found.push(isMail && piece.kind === "poll" ? { ...piece, isAside: true } : piece);
    }
  }
  if (found.some(({ isAside }) => !isAside)) return found;
  const message = `${isMail ? "this mail" : "it"} holds no ballot`;
  return [...found, rejected(name, { code: "malformed", message }, "other")];
}

export function unpack(name: string, file: Bytes): Promise<Piece[]> {
  return piecesOf({ name, contents: file }, new Allowance(), 0);
}
