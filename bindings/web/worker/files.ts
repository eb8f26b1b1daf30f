// Gets the browser's files into the library, and the library's out.
import { Failure, statusOf, UNREADABLE, type Status } from "../jobs";
import { bytesIn, callbacks, make, NONE, raw, statusFrom, using, type Handle } from "./library";
import { report } from "./progress";

// Only a message may be larger, since it alone is streamed.
const MOST_MIB = 128;
const CHUNK_BYTES = 4 << 20;
const ARMOR = 1;

export function isTooLarge(file: Blob): boolean {
  return file.size > MOST_MIB << 20;
}

/** A block stays in memory, since a browser takes milliseconds to make and read each Blob. */
export type Source = Blob | Uint8Array<ArrayBuffer>;

export function bytesOf(file: Source): Uint8Array {
  if (file instanceof Uint8Array) return file;
  if (isTooLarge(file)) {
    const message = `it is larger than the ${String(MOST_MIB)} MiB that this page holds at once`;
    throw new Failure({ code: "over_limit", message });
  }
  try {
    if (file.type === UNREADABLE) throw new Error();
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  } catch {
    const message = "a file or folder cannot be read, or has changed since it was chosen";
    throw new Failure({ code: "missing_input", message });
  }
}

export function fileIn(bytes: Handle): Blob {
  return new Blob([bytesIn(bytes)], { type: "application/octet-stream" });
}

export function fileOf(handle: Handle): Blob {
  return using(make("oneof_encode", handle, ARMOR), fileIn);
}

export function messageOf(file: Blob): Handle {
  let offset = 0;
  let chunk = bytesOf(file.slice(0, CHUNK_BYTES));
  callbacks.read = (buffer) => {
    if (chunk.length === 0 && offset < file.size) {
      report("Reading", offset / file.size);
      try {
        chunk = bytesOf(file.slice(offset, offset + CHUNK_BYTES));
      } catch {
        return -1;
      }
    }
    const part = chunk.subarray(0, buffer.length);
    buffer.set(part);
    chunk = chunk.subarray(part.length);
    offset += part.length;
    return part.length;
  };
  return make("oneof_message_read", raw("oneof_page_reader"), NONE);
}

/** Files that the library loads one by one. */
export class Batch {
  readonly list: Handle;
  private readonly unreadable = new Map<number, Status>();

  constructor(step: string, files: Source[]) {
    callbacks.load = (index) => {
      report(step, files.length > 1 ? index / files.length : undefined);
      try {
        return make("oneof_bytes_new", bytesOf(files[index] ?? new Blob()));
      } catch (error) {
        this.unreadable.set(index, statusOf(error));
        return NONE;
      }
    };
    this.list = make("oneof_list_of_files", files.length, raw("oneof_page_loader"), NONE);
  }

  statusAt(index: number, check: `oneof_${string}`, results: Handle): Status {
    return this.unreadable.get(index) ?? statusFrom(check, results, index);
  }
}
