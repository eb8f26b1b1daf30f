// The id and the keys of a ring or roster, to look through and search.
import type { Members } from "../jobs";
import { code, counted, element, fact, list, quoted, sentence, visible, type Child } from "./dom";
import { searchField } from "./look_up";

const MOST_ROWS = 100;

// Keyboards differ in accents, spaces and apostrophes. By way of capitals, ı becomes i.
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function warningsOf(members: Members | undefined): Child {
  return list("Warnings about the ring", members?.warnings.map(visible) ?? []);
}

export function membersView({ id, keys, names }: Members, idName: string): HTMLElement {
  const search = searchField();
  const found = element("p", { class: "hint", role: "status" });
  const rows = element("ul", { class: "members", tabindex: "0", "aria-label": "Members" });
  let plainNames: string[] | undefined;
  const show = (): void => {
    plainNames ??= names.map(plain);
    const wanted = plain(search.value);
    const matches = [...keys.keys()].filter(
      (i) => keys[i]?.includes(wanted) || plainNames?.[i]?.includes(wanted),
    );
    const rest =
      matches.length > MOST_ROWS ? sentence`; the first ${MOST_ROWS} are shown.` : new Text(".");
    found.replaceChildren(sentence`${matches.length} of ${counted(keys.length, "member")}${rest}`);
    rows.replaceChildren(
      ...matches
        .slice(0, MOST_ROWS)
        .map((i) => element("li", {}, names[i] && quoted(names[i]), code(keys[i] ?? ""))),
    );
  };
  const details = element(
    "details",
    {},
    element("summary", {}, sentence`See the ${counted(keys.length, "member")}`),
    element("label", {}, "Search by name or key", search),
    found,
    rows,
    names.some(Boolean) &&
      element(
        "p",
        { class: "hint" },
        "The id covers the keys alone. Whoever sent the file could have changed the names.",
      ),
  );
  search.addEventListener("input", show);
  details.addEventListener("toggle", show);
  return element("div", { "aria-live": "off" }, fact(idName, id), details);
}
