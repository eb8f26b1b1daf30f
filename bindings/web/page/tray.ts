// Takes files that are dropped, chosen or pasted.
import type { Manner } from "./activity";
import { button, byId, element, labelled } from "./dom";
import { filesIn } from "./dropped";
import { FileList } from "./file_list";
import type { Given } from "./given";

function givenAs(file: File): Given {
  return { name: file.webkitRelativePath || file.name, file };
}

/**
 * It fills the element `NAME-zone`, whose `data-takes` is "one", "files" or "folders", and whose
 * `data-paste` labels the field for text.
 */
export class Tray {
  files: Given[] = [];
  readonly list: FileList;
  private readonly zone: HTMLElement;
  private readonly text = element("textarea", {
    rows: "4",
    form: "",
    autocomplete: "off",
    spellcheck: "false",
  });
  private pasted = 0;

  constructor(
    name: string,
    private readonly changed: (manner: Manner) => void,
  ) {
    this.zone = byId(`${name}-zone`, HTMLElement);
    const { takes, paste = "" } = this.zone.dataset;
    const chooser =
      takes === "one"
        ? this.chooser("Choose the file", { id: `${name}-files` })
        : this.chooser("Choose files", { id: `${name}-files`, multiple: "" });
    this.zone.append(
      chooser,
      takes === "folders"
        ? this.chooser("Choose a folder", { id: `${name}-folder`, webkitdirectory: "" })
        : "",
      this.pasteField(name, paste),
    );
    this.list = new FileList((files) => {
      this.replace(files, { isQuiet: true });
      chooser.querySelector("input")?.focus({ preventScroll: files.length > 0 });
    });
    this.zone.after(this.list.view);

    // The first tray of a screen also takes what misses it.
    const screen = this.zone.closest("section");
    const isFirst = screen?.querySelector(".zone") === this.zone;
    this.takeDrops(this.zone);
    if (!screen || !isFirst) return;
    this.takeDrops(screen);
    this.takePastes(screen);
  }

  /** Whether there is text in the field for pasting that was never added. */
  get hasTextLeft(): boolean {
    return this.text.value.trim() !== "";
  }

  private chooser(label: string, attributes: Record<string, string>): HTMLElement {
    const input = element("input", { type: "file", form: "", ...attributes });
    input.addEventListener("change", () => {
      this.add([...(input.files ?? [])].map(givenAs));
      input.value = "";
    });
    return element("label", { class: "button" }, label, input);
  }

  private pasteField(name: string, label: string): HTMLElement {
    const { text } = this;
    text.id = `${name}-text`;
    const add = button("Add this text", () => {
      this.addText(text.value);
      text.value = "";
    });
    add.id = `${name}-add`;
    const summary = element("summary", {}, "Paste text instead");
    return element("details", {}, summary, labelled(label, text), add);
  }

  private takeDrops(target: HTMLElement): void {
    const isForUs = (event: DragEvent): boolean =>
      (event.dataTransfer?.types.includes("Files") ?? false) &&
      !event.defaultPrevented &&
      // A key file that is dropped on its own field is not for the tray.
      (target === this.zone || !(event.target instanceof HTMLInputElement));
    target.addEventListener("dragover", (event) => {
      if (!isForUs(event)) return;
      event.preventDefault();
      this.zone.classList.add("over");
    });
    target.addEventListener("dragleave", () => {
      this.zone.classList.remove("over");
    });
    target.addEventListener("drop", (event) => {
      this.zone.classList.remove("over");
      if (!isForUs(event) || !event.dataTransfer) return;
      event.preventDefault();
      void filesIn(event.dataTransfer).then((files) => {
        this.add(files);
      });
    });
  }

  private takePastes(screen: HTMLElement): void {
    document.addEventListener("paste", ({ clipboardData, target }) => {
      if (screen.hidden || !clipboardData) return;
      const isTyping =
        target instanceof Element && target.matches("textarea, input:not([type=file])");
      if (clipboardData.files.length > 0) this.add([...clipboardData.files].map(givenAs));
      else if (!isTyping) this.addText(clipboardData.getData("text/plain"));
    });
  }

  private addText(text: string): void {
    if (text) this.add([{ name: `pasted text ${String(++this.pasted)}`, file: new Blob([text]) }]);
  }

  private add(files: Given[]): void {
    const kept = this.zone.dataset.takes === "one" ? [] : this.files;
    if (files.length > 0) this.replace([...kept, ...files], {});
  }

  private replace(files: Given[], manner: Manner): void {
    this.files = files;
    this.list.show(files);
    this.changed(manner);
  }
}
