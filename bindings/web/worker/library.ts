// Calls the C interface. A worker serves one job, so only a loop needs to free its handles.
import { Failure, type Bytes, type Request, type Status } from "../jobs";

export type Handle = number;
/** Text and bytes become a pointer and a size. */
type Argument = number | boolean | string | Uint8Array;
export type Name = `oneof_${string}`;

export const NONE: Handle = 0;
export const OK: Status = { code: "ok", message: "" };

/** What the library's callbacks do at present. They must not throw. */
export const callbacks = {
  load: (_index: number): Handle => NONE,
  remember: (_digest: string): boolean => false,
};

let library: WebAssembly.Exports | undefined;
let clock = 0;

export async function start({ module, now }: Request): Promise<void> {
  clock = now;
  if (library) return;
  const NOT_SUPPORTED = 52;
  const instance = await WebAssembly.instantiate(module, {
    page: {
      remember: (_: number, digest: number) => callbacks.remember(textAt(digest)),
      load: (_: number, index: number) => callbacks.load(index),
    },
    env: { emscripten_notify_memory_growth: () => undefined },
    // The library has no files and no environment. All that it gets is randomness and the time.
    wasi_snapshot_preview1: {
      clock_time_get: (_clock: number, _precision: bigint, nanoseconds: number) => {
        const now = BigInt(clock) * 1_000_000n;
        new DataView(view(0).buffer).setBigUint64(nanoseconds, now, true);
        return 0;
      },
      random_get: (buffer: number, size: number) => {
        crypto.getRandomValues(view(buffer, size));
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        view(count, 4).fill(0);
        view(size, 4).fill(0);
        return 0;
      },
      environ_get: () => 0,
      fd_close: () => NOT_SUPPORTED,
    },
  });
  library = instance.exports;
  raw("_initialize");
}

export function raw(name: Name | "_initialize" | "malloc" | "free", ...words: number[]): number {
  return (library?.[name] as (...words: number[]) => number)(...words);
}

// It lasts only until the next call, which may grow the memory.
function view(address: number, size?: number): Bytes {
  return new Uint8Array((library?.memory as WebAssembly.Memory).buffer, address, size);
}

function textAt(address: number): string {
  return new TextDecoder().decode(view(address, view(address).indexOf(0)));
}

/** Calls a function whose last arguments are the places for `count` results. */
export function attempt(count: number, name: Name, ...given: Argument[]): [Status, ...number[]] {
  const lent: [address: number, size: number][] = [];
  const lend = (bytes: Uint8Array): [number, number] => {
    const address = raw("malloc", bytes.length + 1);
    if (address === 0) throw new Failure({ code: "system", message: "out of memory" });
    view(address).set(bytes);
    lent.push([address, bytes.length]);
    return [address, bytes.length];
  };
  try {
    const words = given.flatMap((value) => {
      if (typeof value !== "string") return typeof value === "object" ? lend(value) : [+value];
      const text = new TextEncoder().encode(value);
      const place = lend(text);
      text.fill(0);
      return place;
    });
    const places = Array.from({ length: count }, () => lend(new Uint8Array(4))[0]);
    const status = raw(name, ...words, ...places);
    const results = places.map((place) => new DataView(view(0).buffer).getUint32(place, true));
    if (status === 0) return [OK, ...results];
    const code = textAt(raw("oneof_status_name", status));
    return [{ code, message: textAt(raw("oneof_last_error")), isRefusal: status > 0 }, ...results];
  } finally {
    for (const [address, size] of lent) {
      view(address, size).fill(0);
      raw("free", address);
    }
  }
}

export function statusFrom(name: Name, ...given: Argument[]): Status {
  return attempt(0, name, ...given)[0];
}

export function call(name: Name, ...given: Argument[]): void {
  const status = statusFrom(name, ...given);
  if (status !== OK) throw new Failure(status);
}

export function makeSeveral(count: number, name: Name, ...given: Argument[]): number[] {
  const [status, ...results] = attempt(count, name, ...given);
  if (status !== OK) throw new Failure(status);
  return results;
}

/** The one result of a function: a handle or a number. */
export function make(name: Name, ...given: Argument[]): Handle {
  return makeSeveral(1, name, ...given)[0] ?? NONE;
}

/** A result, and the texts that come after it, such as warnings. */
export function makeWithTexts(name: Name, ...given: Argument[]): [Handle, string[]] {
  const [result = NONE, texts = NONE] = makeSeveral(2, name, ...given);
  return [result, itemsOf(texts, textIn)];
}

export function using<Result>(handle: Handle, use: (handle: Handle) => Result): Result {
  try {
    return use(handle);
  } finally {
    raw("oneof_free", handle);
  }
}

export function bytesIn(handle: Handle): Bytes {
  return view(raw("oneof_bytes_data", handle), raw("oneof_bytes_size", handle)).slice();
}

export function textIn(handle: Handle): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesIn(handle));
}

export function makeText(name: Name, ...given: Argument[]): string {
  return using(make(name, ...given), textIn);
}

export function itemsOf<Result>(list: Handle, use: (item: Handle) => Result): Result[] {
  const length = raw("oneof_list_size", list);
  return using(list, () => Array.from({ length }, (_, i) => use(raw("oneof_list_at", list, i))));
}

export function listOf(handles: Handle[]): Handle {
  const list = make("oneof_list_new");
  for (const handle of handles) call("oneof_list_add", list, handle);
  return list;
}

export function listOfBytes(all: (string | Uint8Array)[]): Handle {
  const list = make("oneof_list_new");
  for (const one of all) {
    using(make("oneof_bytes_new", one), (bytes) => {
      call("oneof_list_add", list, bytes);
    });
  }
  return list;
}
