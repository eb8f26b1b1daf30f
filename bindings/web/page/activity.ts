// The place where one job shows its progress, can be cancelled, and gives its outcome.
import { statusOf, type Progress } from "../jobs";
import { card, paragraph, troubleCard } from "./cards";
import { button, byId, element, type Child } from "./dom";
import { Engine } from "./engine";

// Painting the bar anew for each ballot would take time from the workers that count.
const BAR_STEPS = 50;

export interface Manner {
  /** The person is in the middle of something else, such as typing, so the page must not move. */
  isQuiet?: boolean;
}

function isTyping(): boolean {
  return document.activeElement?.matches("textarea, input:not([type=file])") ?? false;
}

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
      this.reveal();
    });
    this.working = element("div", { class: "working", hidden: "" }, this.step, this.bar, cancel);
    byId(id, HTMLElement).append(this.working, this.outcome);
  }

  /** Whether it is at work, or shows a result that was reached. */
  get isUnderWayOrDone(): boolean {
    return !this.working.hidden || this.outcome.querySelector(".card.good") !== null;
  }

  /** On a phone the outcome would otherwise be below the screen. */
  reveal(): void {
    if (!this.working.hidden) {
      this.working.scrollIntoView({ block: "nearest" });
    } else if (this.outcome.childElementCount > 0) {
      this.outcome.focus({ preventScroll: true });
      this.outcome.scrollIntoView({ block: "start" });
    }
  }

  /** Ends any work, and replaces any outcome. */
  show(outcome?: Child): void {
    this.engine?.stop();
    this.engine = undefined;
    this.working.hidden = true;
    this.outcome.replaceChildren(...(outcome ? [outcome] : []));
  }

  run(work: (engine: Engine) => Promise<Child>, { isQuiet = false }: Manner = {}): void {
    const focused = document.activeElement;
    const hasFocus = this.outcome.contains(focused);
    this.show();
    if (hasFocus) this.outcome.focus({ preventScroll: true });
    this.again = (): void => {
      this.run(work);
    };
    const engine = new Engine((progress) => {
      this.progress(progress);
    });
    this.engine = engine;
    this.progress({ step: "Starting" });
    this.working.hidden = false;
    if (!isQuiet) this.reveal();
    void work(engine)
      .catch((error: unknown) => troubleCard(this.failed, statusOf(error)))
      .then((outcome) => {
        if (this.engine !== engine) return;
        this.show(outcome);
        const hasMovedOn = isTyping() && document.activeElement !== focused;
        if (!isQuiet && !hasMovedOn) this.reveal();
      });
  }

  private progress({ step, done }: Progress): void {
    if (this.step.textContent !== `${step}…`) this.step.textContent = `${step}…`;
    if (done === undefined) this.bar.removeAttribute("value");
    else this.bar.value = Math.floor(done * BAR_STEPS) / BAR_STEPS;
  }
}
