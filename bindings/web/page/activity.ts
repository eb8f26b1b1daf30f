// The place where one job shows its progress, can be cancelled, and gives its outcome.
import { statusOf, type Progress } from "../jobs";
import { card, paragraph, troubleCard } from "./cards";
import { button, byId, element, type Child } from "./dom";
import { Engine } from "./engine";

export class Activity {
  private readonly step = element("span", { role: "status" });
  private readonly bar = element("progress", { "aria-label": "Progress" });
  private readonly working: HTMLElement;
  private readonly outcome = element("div", {
    class: "outcome",
    role: "status",
    "aria-atomic": "false",
    tabindex: "-1",
  });
  private engine: Engine | undefined;
  private again = (): void => undefined;

  /** `failed` heads the library's error. */
  constructor(
    id: string,
    private readonly failed: string,
  ) {
    const cancel = button("Cancel", () => {
      const again = paragraph(button("Start again", this.again));
      this.show(card("waiting", "cancelled", "Cancelled.", again));
      this.outcome.focus();
    });
    this.working = element("div", { class: "working", hidden: "" }, this.step, this.bar, cancel);
    byId(id, HTMLElement).append(this.working, this.outcome);
  }

  /** Ends any work, and replaces any outcome. */
  show(outcome?: Child): void {
    this.engine?.stop();
    this.engine = undefined;
    this.working.hidden = true;
    this.outcome.replaceChildren(outcome || "");
  }

  /** The engine stays only if the outcome will ask it more. */
  run(work: (engine: Engine) => Promise<Child>, { keepEngine = false } = {}): void {
    const hasFocus = this.outcome.contains(document.activeElement);
    this.show();
    if (hasFocus) this.outcome.focus();
    this.again = (): void => {
      this.run(work, { keepEngine });
    };
    const engine = new Engine((progress) => {
      this.progress(progress);
    });
    this.engine = engine;
    this.progress({ step: "Starting" });
    this.working.hidden = false;
    void work(engine)
      .catch((error: unknown) => troubleCard(this.failed, statusOf(error)))
      .then((outcome) => {
        if (this.engine !== engine) return;
        if (!keepEngine) engine.stop();
        this.working.hidden = true;
        this.outcome.replaceChildren(outcome || "");
      });
  }

  private progress({ step, done }: Progress): void {
    if (this.step.textContent !== `${step}…`) this.step.textContent = `${step}…`;
    if (done === undefined) this.bar.removeAttribute("value");
    else this.bar.value = done;
  }
}
