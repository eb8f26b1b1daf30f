// Opens mails and archives, one level at a time.
import { Gunzip, unzipSync, type UnzipFileInfo } from "fflate";
import PostalMime from "postal-mime";
import { Failure, MOST_BYTES, statusOf, TOO_LARGE, type Bytes, type Status } from "../jobs";
import { isLitter } from "../litter";
// The package does not export this, and does not apply it to a mail that has only HTML.
import { htmlToText } from "../node_modules/postal-mime/dist/esm/text-format.js";

export interface Part {
  name: string;
  contents: Bytes | Status;
  isMailText?: boolean;
}

/** How much more one dropped file may unpack to, so that a small one cannot fill the memory. */
export class Allowance {
  private left = 4 * MOST_BYTES;

  take(bytes: number): void {
    this.left -= bytes;
    if (this.left < 0)
      throw new Failure({ code: "over_limit", message: "it unpacks to more than 512 MiB" });
  }
}

export function unpackingFailure(error: unknown): Status {
  if (error instanceof Failure) return statusOf(error);
  return { code: "malformed", message: "it cannot be unpacked: it is damaged, or has a password" };
}

async function partsOfMail(file: Bytes): Promise<Part[]> {
  const { text, html, attachments } = await PostalMime.parse(file, {
    forceRfc822Attachments: true,
  });
  const encoder = new TextEncoder();
  const bodies = [text, html && htmlToText(html)].flatMap((body) =>
    body ? [{ name: "text", contents: encoder.encode(body), isMailText: true }] : [],
  );
  const files = attachments.map(({ filename, content }, i) => ({
    name: filename ?? `attachment ${String(i + 1)}`,
    contents: typeof content === "string" ? encoder.encode(content) : new Uint8Array(content),
  }));
  return [...bodies, ...files];
}

function partsOfMailbox(file: Bytes): Part[] {
  // One character for each byte, so that a place in the text is a place in the file.
  const text = new TextDecoder("windows-1252").decode(file);
  const starts = [...text.matchAll(/(^\s*|^\xEF\xBB\xBF|\n)From [^\n]*\n(?=[!-9;-~]+:)/g)];
  return starts.map((start, i) => ({
    name: `mail ${String(i + 1)}`,
    contents: file.slice(start.index + start[0].length, (starts[i + 1]?.index ?? Infinity) + 1),
  }));
}

function partsOfZip(file: Bytes, allowance: Allowance): Part[] {
  const unzip = (isWanted: (entry: UnzipFileInfo, place: number) => boolean) => {
    let place = 0;
    return unzipSync(file, { filter: (entry) => isWanted(entry, place++) });
  };
  const entries = new Map<number, UnzipFileInfo>();
  unzip((entry, place) => {
    if (!entry.name.endsWith("/") && !isLitter(entry.name)) entries.set(place, entry);
    return false;
  });
  const fits = ({ originalSize }: UnzipFileInfo): boolean => originalSize <= MOST_BYTES;
  for (const entry of [...entries.values()].filter(fits))
    allowance.take(Math.max(entry.size, entry.originalSize));
  let byName: Record<string, Bytes> | undefined;
  try {
    if (new Set([...entries.values()].map(({ name }) => name)).size === entries.size)
      byName = unzip((entry, place) => entries.has(place) && fits(entry));
  } catch {
    // Then they are unpacked one by one, as when two have one name. That is much slower.
  }
  return [...entries].map(([place, entry]) => {
    const { name } = entry;
    if (!fits(entry)) return { name, contents: TOO_LARGE };
    try {
      const contents = (byName ?? unzip((_, other) => other === place))[name];
      return { name, contents: contents ?? unpackingFailure(undefined) };
    } catch (error) {
      return { name, contents: unpackingFailure(error) };
    }
  });
}

function partsOfGzip(file: Bytes, allowance: Allowance): Part[] {
  const STEP_BYTES = 1 << 14;
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((piece) => {
    if ((size += piece.length) > MOST_BYTES) throw new Failure(TOO_LARGE);
    pieces.push(piece);
  });
  for (let at = 0; at < file.length; at += STEP_BYTES)
    stream.push(file.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= file.length);
  allowance.take(size);
  const contents = new Uint8Array(size);
  for (const piece of pieces.reverse()) contents.set(piece, (size -= piece.length));
  return [{ name: "unpacked", contents }];
}

type Opener = (file: Bytes, allowance: Allowance) => Part[] | Promise<Part[]>;

/** By the library's name for the packaging. */
export const OPENERS: Partial<Record<string, Opener>> = {
  mail: partsOfMail,
  mailbox: partsOfMailbox,
  zip: partsOfZip,
  gzip: partsOfGzip,
};
