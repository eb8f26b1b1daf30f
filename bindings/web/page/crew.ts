// A worker for each core. They never get a secret, so they can stay from one count to the next.
import { Engine } from "./engine";

// Each has a copy of the library and of the poll, so memory sets a limit.
const MOST_WORKERS = 16;

export class Crew {
  readonly first = new Engine();
  private readonly engines = [this.first];

  constructor() {
    const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
    while (this.engines.length < cores) this.engines.push(new Engine());
  }

  /**
   * Gives each item to the next free worker, and shows the progress of `job`. If that is stopped,
   * the items in hand are finished and this never ends.
   */
  async share<Item, Result>(
    job: Engine,
    step: string,
    items: Item[],
    work: (item: Item, engine: Engine) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const left = items.entries();
    let done = 0;
    const takeTurns = async (engine: Engine): Promise<void> => {
      for (const [i, item] of left) {
        job.show({ step, done: done / items.length });
        results[i] = await job.unlessStopped(work(item, engine));
        ++done;
      }
    };
    await Promise.all(this.engines.map(takeTurns));
    return results;
  }

  stop(): void {
    for (const engine of this.engines) engine.stop();
  }
}
