// Lists the files that were given, so that any of them can be found and removed.
import { button, counted, element, labelled, quoted, sentence, visible, type Child } from "./dom";
import type { Given } from "./given";
import { hasWordsOf, plain, searchField } from "./searching";

const FEW = 5;
const MORE_ROWS = 50;

export class FileList {
  readonly view: HTMLElement;
  private readonly rows = element("ul", { class: "files" });
  private readonly summary = element("p", { class: "actions" });
  private readonly search = searchField();
  private readonly finder = labelled("Find a file", this.search);
  private readonly notes = new Map<Given, HTMLElement>();
  private about: (file: Given) => Child = () => undefined;
  private files: Given[] = [];
  private mostRows = MORE_ROWS;

  constructor(private readonly keep: (files: Given[]) => void) {
    this.view = element("div", { hidden: "" }, this.finder, this.rows, this.summary);
    this.search.addEventListener("input", () => {
      this.show(this.files);
    });
  }

  show(files: Given[]): void {
    if (files !== this.files) this.about = () => undefined;
    this.files = files;
    this.view.hidden = files.length === 0;
    this.finder.hidden = files.length <= FEW;
    if (this.finder.hidden) this.search.value = "";
    const isWanted = hasWordsOf(this.search.value);
    const found = files.filter(({ name }) => isWanted(plain(name)));
    this.notes.clear();
    this.rows.replaceChildren(...found.slice(0, this.mostRows).map((file) => this.row(file)));

    const removeAll = button("Remove all", () => {
      this.keep([]);
    });
    const showMore = button("Show more", () => {
      this.mostRows += MORE_ROWS;
      this.show(files);
      this.rows.children[this.mostRows - MORE_ROWS]?.querySelector("button")?.focus();
    });
    const listed = sentence`${this.notes.size} of ${counted(files.length, "file")} shown`;
    this.summary.replaceChildren(
      files.length > 1 ? removeAll : "",
      found.length > this.mostRows ? showMore : "",
      this.finder.hidden ? "" : listed,
    );
  }

  /** Says what each file is. The rows stay, so that the keyboard does not lose its place. */
  describe(about: (file: Given) => Child): void {
    this.about = about;
    for (const [file, note] of this.notes) note.replaceChildren(about(file) || "");
  }

  private row(file: Given): HTMLElement {
    const remove = button("Remove", () => {
      this.keep(this.files.filter((other) => other !== file));
    });
    remove.setAttribute("aria-label", `Remove ${visible(file.name)}`);
    const note = element("small", {}, this.about(file));
    this.notes.set(file, note);
    return element("li", {}, element("div", {}, quoted(file.name), note), remove);
  }
}
