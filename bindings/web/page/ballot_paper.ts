// The paper that a voter marks.
import type { Question } from "../jobs";
import { element, option, quoted, sentence } from "./dom";
import { lacking } from "./forms";

export class BallotPaper {
  readonly view = element("div");
  /** For each question: a box for each choice, and perhaps a last one to leave it blank. */
  private readonly boxes: HTMLInputElement[][] = [];

  constructor(private readonly questions: Question[]) {
    questions.forEach((question, i) => {
      this.view.append(this.fieldset(question, `question-${String(i)}`));
    });
  }

  /** A question with one mark must be answered, so that none is left blank by oversight. */
  answers(): string[][] {
    return this.questions.map(({ choices, choose }, i) => {
      const boxes = this.boxes[i] ?? [];
      const which = this.questions.length > 1 ? ` in question ${String(i + 1)}` : "";
      if (choose === 1 && !boxes.some(({ checked }) => checked))
        lacking(`mark your choice${which} first`);
      return choices.filter((_, place) => boxes[place]?.checked);
    });
  }

  private fieldset({ text, choices, choose }: Question, name: string): HTMLElement {
    const labels = [...choices.map(quoted), ...(choose === 1 ? ["Leave this blank"] : [])];
    const type = choose === 1 ? "radio" : "checkbox";
    const boxes = labels.map(() => element("input", { type, name }));
    this.boxes.push(boxes);
    const number = this.questions.length > 1 && `${String(this.boxes.length)}. `;
    const fieldset = element(
      "fieldset",
      {},
      element("legend", {}, number, quoted(text)),
      choose > 1 && element("p", { class: "hint" }, sentence`Mark up to ${choose}, or none.`),
      ...boxes.map((box, i) => option(box, labels[i])),
    );
    fieldset.addEventListener("input", () => {
      const isFull = choose > 1 && boxes.filter(({ checked }) => checked).length >= choose;
      for (const box of boxes) box.disabled = isFull && !box.checked;
    });
    return fieldset;
  }
}
