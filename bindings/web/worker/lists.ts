// Lists of keys of every sort: rings, published rings, groups and SSH keys.
import type { Bytes, Item, Jobs, Members, Status } from "../jobs";
import { attempt, bytesIn, itemsOf, listOfBytes, make, makeSeveral, makeText } from "./library";
import { makeWithTexts, NONE, OK, statusFrom, textIn, using, type Handle } from "./library";
import { report } from "./progress";

interface Decoded {
  handle: Handle;
  members: Members;
}

function keysIn(list: Handle): string[] {
  return itemsOf(list, (key) => makeText("oneof_public_key_get_text", key));
}

export function membersOfRing(ring: Handle): Members {
  const keys = keysIn(make("oneof_ring_get_keys", ring));
  return { id: makeText("oneof_ring_get_id", ring), keys, names: [], warnings: [] };
}

export function ringIn(file: Bytes): Decoded {
  const [handle, warnings] = makeWithTexts("oneof_ring_decode", file, NONE);
  const names = itemsOf(make("oneof_member_names", file), textIn);
  return { handle, members: { ...membersOfRing(handle), names, warnings } };
}

function publishedIn(file: Bytes): Decoded {
  const handle = make("oneof_published_decode", file, NONE);
  const number = make("oneof_published_get_roster", handle);
  const [id = NONE, , names = NONE] = makeSeveral(3, "oneof_published_describe", handle, number);
  const members = {
    id: makeText("oneof_published_get_id", handle),
    keys: keysIn(make("oneof_published_get_keys", handle, number)),
    names: itemsOf(names, textIn),
    warnings: [],
    roster: { number, id: textIn(id) },
  };
  return { handle, members };
}

function groupIn(file: Bytes, demanded?: number): Decoded {
  const handle =
    demanded === undefined
      ? make("oneof_group_decode", file, NONE)
      : make("oneof_group_decode_for", file, demanded, NONE);
  const number = make("oneof_group_get_roster", handle);
  const members = {
    id: makeText("oneof_group_get_id", handle),
    keys: keysIn(make("oneof_group_get_members", handle)),
    names: [],
    warnings: [],
    roster: { number, id: makeText("oneof_group_get_roster_id", handle) },
  };
  return { handle, members };
}

function sshListIn(file: Bytes): Decoded {
  const [handle, warnings] = makeWithTexts("oneof_ssh_ring_decode", file, NONE);
  const [id = NONE, keys = NONE, names = NONE] = makeSeveral(3, "oneof_ssh_ring_describe", handle);
  const members = {
    id: textIn(id),
    keys: itemsOf(keys, textIn),
    names: itemsOf(names, textIn),
    warnings,
  };
  return { handle, members };
}

const READERS: Partial<Record<string, (file: Bytes, demanded?: number) => Decoded>> = {
  key_ring: ringIn,
  published_ring: publishedIn,
  group_file: groupIn,
  ssh_list: sshListIn,
};

// Decoding verifies a publisher's or a manager's signature, which once for each job is enough.
const known = new Map<string, Decoded>();

/** Nothing, if the file is no list. */
export function listIn({ outline, sha256, bytes, demanded }: Item): Decoded | undefined {
  const read = READERS[outline?.kind ?? ""];
  if (!read) return undefined;
  report("Reading the list");
  const decoded = known.get(sha256) ?? read(bytes, demanded);
  known.set(sha256, decoded);
  return decoded;
}

export function idIn(text: string): string | undefined {
  const [status, id = NONE] = attempt(1, "oneof_ring_id_parse", text);
  return status === OK ? using(id, () => makeText("oneof_ring_id_get_text", id)) : undefined;
}

export function checkId(list: Item, id: string): Status {
  const { handle = NONE, members } = listIn(list) ?? {};
  const kind = list.outline?.kind;
  if (kind === "published_ring") return statusFrom("oneof_published_check_id", handle, id);
  if (kind === "group_file") return statusFrom("oneof_group_check_id", handle, id);
  return members?.id === id ? OK : { code: "wrong_id", message: "the list has another id" };
}

export const joinLists: Jobs["joinLists"] = (files) => {
  report("Making the list");
  const [joined, sharedNames] = makeWithTexts("oneof_join_ring_files", listOfBytes(files), NONE);
  const file = using(joined, bytesIn);
  return { file, members: ringIn(file).members, sharedNames };
};
