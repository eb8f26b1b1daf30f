// The form in which an organiser writes a poll's questions.
import type { Question } from "../jobs";
import { button, byId, element, labelled } from "./dom";
import { lacking } from "./forms";

interface Fields {
  legend: HTMLElement;
  text: HTMLInputElement;
  choices: HTMLTextAreaElement;
  choose: HTMLInputElement;
  remove: HTMLElement;
}

export class PaperEditor {
  private readonly host = byId("questions", HTMLElement);
  private all: Fields[] = [];

  constructor(private readonly changed: () => void) {
    this.add();
    byId("add-question", HTMLButtonElement).addEventListener("click", () => {
      this.add().text.focus();
      changed();
    });
  }

  /** The library judges them. This only says which field was left empty. */
  questions(): Question[] {
    return this.all.map(({ text, choices, choose }, i) => {
      const which = `question ${String(i + 1)}`;
      const lines = choices.value.split("\n").map((line) => line.trim());
      if (!text.value.trim()) lacking(`write ${which} first`);
      if (!choose.value || !choose.validity.valid)
        lacking(`say how many choices a voter may mark in ${which}, as a whole number from 1 up`);
      return {
        text: text.value.trim(),
        choices: lines.filter(Boolean),
        choose: choose.valueAsNumber,
      };
    });
  }

  private add(): Fields {
    const fields: Fields = {
      legend: element("legend"),
      text: element("input", { type: "text", dir: "auto" }),
      choices: element("textarea", { rows: "3", dir: "auto" }),
      choose: element("input", { type: "number", min: "1", value: "1" }),
      remove: button("Remove this question", () => {
        view.remove();
        this.all = this.all.filter((other) => other !== fields);
        this.renumber();
        this.all.at(-1)?.text.focus();
        this.changed();
      }),
    };
    const view = element(
      "fieldset",
      { class: "step" },
      fields.legend,
      labelled("What you ask", fields.text),
      labelled("Its choices", fields.choices, "one on each line"),
      labelled("How many a voter may mark", fields.choose),
      fields.remove,
    );
    this.host.append(view);
    this.all.push(fields);
    this.renumber();
    return fields;
  }

  private renumber(): void {
    this.all.forEach(({ legend, remove }, i) => {
      legend.textContent = `Question ${String(i + 1)}`;
      remove.hidden = this.all.length === 1;
    });
  }
}
