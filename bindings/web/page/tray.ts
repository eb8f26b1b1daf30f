// Collects files that are dropped, chosen or pasted, and lists them.
import { button, byId, counted, element, quoted, sentence, type Child } from "./dom";
import { filesIn } from "./dropped";

const MOST_ROWS = 50;

export class Tray {
  files: File[] = [];
  private readonly rows = element("ul", { class: "files" });
  private readonly summary = element("p", { class: "actions" });
  private readonly chooser: HTMLElement;
  private pasted = 0;

  constructor(
    name: string,
    private readonly changed: () => void,
  ) {
    const panel = byId(name, HTMLElement);
    const zone = byId(`${name}-zone`, HTMLElement);
    const text = byId(`${name}-text`, HTMLTextAreaElement);
    this.chooser = byId(`${name}-files`, HTMLInputElement);
    zone.after(this.rows, this.summary);

    for (const input of zone.querySelectorAll("input")) {
      input.addEventListener("change", () => {
        this.add([...(input.files ?? [])]);
        input.value = "";
      });
    }
    byId(`${name}-add`, HTMLButtonElement).addEventListener("click", () => {
      this.addText(text.value);
      text.value = "";
    });
    panel.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.add("over");
    });
    panel.addEventListener("dragleave", () => {
      zone.classList.remove("over");
    });
    panel.addEventListener("drop", (event) => {
      zone.classList.remove("over");
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      void filesIn(event.dataTransfer).then((files) => {
        this.add(files);
      });
    });
    document.addEventListener("paste", ({ clipboardData, target }) => {
      if (panel.hidden || !clipboardData) return;
      const isTyping =
        target instanceof Element && target.matches("textarea, input:not([type=file])");
      if (clipboardData.files.length > 0) this.add([...clipboardData.files]);
      else if (!isTyping) this.addText(clipboardData.getData("text/plain"));
    });
  }

  /** `about` says what each file is. */
  show(about: (file: File) => Child = () => undefined): void {
    const row = (file: File): HTMLElement => {
      const remove = button("Remove", () => {
        this.keep(this.files.filter((other) => other !== file));
      });
      remove.setAttribute("aria-label", `Remove ${quoted(file.name).textContent}`);
      const name = element("div", {}, quoted(file.name), element("small", {}, about(file)));
      return element("li", {}, name, remove);
    };
    // Rows are kept, so that the keyboard does not lose its place.
    if (this.rows.hasChildNodes()) {
      this.rows.querySelectorAll("small").forEach((place, i) => {
        const file = this.files[i];
        place.replaceChildren((file && about(file)) || "");
      });
      return;
    }
    this.rows.replaceChildren(...this.files.slice(0, MOST_ROWS).map(row));
    this.summary.replaceChildren(
      this.files.length > 1
        ? button("Remove all", () => {
            this.keep([]);
          })
        : "",
      this.files.length > 4 ? counted(this.files.length, "file") : "",
      this.files.length > MOST_ROWS ? sentence`(the first ${MOST_ROWS} are listed)` : "",
    );
  }

  private addText(text: string): void {
    if (text) this.add([new File([text], `pasted text ${String(++this.pasted)}`)]);
  }

  private add(files: File[]): void {
    if (files.length > 0) this.replace([...this.files, ...files]);
  }

  private keep(files: File[]): void {
    this.replace(files);
    this.chooser.focus();
  }

  private replace(files: File[]): void {
    this.files = files;
    this.rows.replaceChildren();
    this.show();
    this.changed();
  }
}
