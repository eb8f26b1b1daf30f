// The id and the keys of a list, to look through and search.
import type { Item, Members } from "../jobs";
import { code, counted, element, fact, labelled, list, quoted, sentence, visible } from "./dom";
import type { Child } from "./dom";
import { hasWordsOf, plain, searchField } from "./searching";

const MOST_ROWS = 100;

export function warningsOf(members: Members | undefined): Child {
  return list("Warnings about the list", members?.warnings.map(visible) ?? []);
}

/** The command's word for this id, since whoever announces the id may have it from the command. */
export function idNameOf({ outline }: Item): string {
  if (outline?.kind === "group_file") return "Group id";
  return outline?.kind === "published_ring" ? "List id" : "Ring id";
}

export function rosterIdOf({ roster }: Members): Child {
  return roster && fact(`Id of roster ${String(roster.number)}, the newest`, roster.id);
}

/** `noun` is what each key stands for, such as "voter". */
export function membersView(members: Members, noun: string, idName: string) {
  const { id, keys, names, roster } = members;
  const search = searchField();
  const found = element("p", { class: "hint", role: "status" });
  const rows = element("ul", { class: "members", tabindex: "0", "aria-label": `The ${noun}s` });
  let plainNames: string[] | undefined;
  const show = (): void => {
    plainNames ??= names.map(plain);
    const [typed, isWanted] = [search.value.trim(), hasWordsOf(search.value)];
    const hasKey = (key = ""): boolean => key.includes(typed) || key.includes(typed.toLowerCase());
    // A short word, such as "dan", turns up in some key by chance.
    const matches = [...keys.keys()].filter(
      (i) =>
        isWanted(plainNames?.[i] ?? "") || ((typed.length > 5 || !names[i]) && hasKey(keys[i])),
    );
    const rest =
      matches.length > MOST_ROWS ? sentence`; the first ${MOST_ROWS} are shown.` : new Text(".");
    found.replaceChildren(sentence`${matches.length} of ${counted(keys.length, noun)}${rest}`);
    rows.replaceChildren(
      ...matches
        .slice(0, MOST_ROWS)
        .map((i) => element("li", {}, names[i] && quoted(names[i]), code(keys[i] ?? ""))),
    );
  };
  const unsigned = "The id covers the keys alone. Whoever sent the file could change the names.";
  const details = element(
    "details",
    {},
    element("summary", {}, sentence`See the ${counted(keys.length, noun)}`),
    labelled(names.some(Boolean) ? "Search by name or key" : "Search by key", search),
    found,
    rows,
    !roster && names.some(Boolean) && element("p", { class: "hint" }, unsigned),
  );
  search.addEventListener("input", show);
  details.addEventListener("toggle", show);
  return element("div", { "aria-live": "off" }, fact(idName, id), rosterIdOf(members), details);
}
