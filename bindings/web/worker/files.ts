// Gets files and digests into the library, and files out of it.
import type { Bytes } from "../jobs";
import { bytesIn, call, callbacks, make, NONE, raw, using, type Handle } from "./library";
import { report } from "./progress";

export const ARMOR = 1;
export const BINARY = 2;
export const NO_BYTES: Bytes = new Uint8Array();

export function fileOf(handle: Handle, form = ARMOR): Bytes {
  return using(make("oneof_encode", handle, form), bytesIn);
}

export function hash(piece: Bytes, isFirst: boolean): void {
  if (isFirst) call("oneof_page_hash_start");
  call("oneof_page_hash_add", piece);
}

export function finishHash(): string {
  const digest = using(make("oneof_page_hash_finish"), bytesIn);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function sha256Of(file: Bytes): string {
  hash(file, true);
  return finishHash();
}

export function messageWith(sha256: string): Handle {
  const digest = Uint8Array.from(sha256.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return make("oneof_message_from_sha256", digest);
}

/** Files that the library loads one by one, so that a bad one fails alone. */
export function listOfFiles(step: string, files: Bytes[]): Handle {
  callbacks.load = (index) => {
    report(step, files.length > 1 ? index / files.length : undefined);
    try {
      return make("oneof_bytes_new", files[index] ?? NO_BYTES);
    } catch {
      return NONE;
    }
  };
  return make("oneof_list_of_files", files.length, raw("oneof_page_loader"), NONE);
}
