// A worker with the library in it. Each job with a key gets a new one, so no key outlives its job.
import { Failure, type Jobs, type Progress, type Reply, type Request } from "../jobs";

// assemble.py fills these in.
declare const WORKER_SOURCE: string;
declare const LIBRARY_BASE64: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

async function compile(): Promise<WebAssembly.Module> {
  if (!("Worker" in window)) throw new Error("this browser has no workers");
  const text = atob(LIBRARY_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export const library = compile();

export class Engine {
  isStopped = false;
  private worker: Worker | undefined;
  private waiting: ((reply: Reply) => void)[] = [];

  constructor(readonly show: (progress: Progress) => void = () => undefined) {}

  private startWorker(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("progress" in data) this.show(data.progress);
      else this.waiting.shift()?.(data);
    };
    worker.onerror = (): void => {
      const failure = { code: "system", message: "the browser stopped the work" };
      for (const resolve of this.waiting.splice(0)) resolve({ failure });
    };
    return worker;
  }

  async run<Job extends keyof Jobs>(
    job: Job,
    ...given: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    const request: Request = { module: await library, now: Date.now(), job, arguments: given };
    const reply = await new Promise<Reply>((resolve) => {
      if (this.isStopped) return;
      this.waiting.push(resolve);
      (this.worker ??= this.startWorker()).postMessage(request);
    });
    if ("failure" in reply) throw new Failure(reply.failure);
    return (reply as { result: ReturnType<Jobs[Job]> }).result;
  }

  /** Makes work that was done elsewhere end no more than this engine's own, once that is stopped. */
  async unlessStopped<Result>(work: Promise<Result>): Promise<Result> {
    const result = await work;
    return this.isStopped ? new Promise(() => undefined) : result;
  }

  /** What is running never ends, so that nothing stale is shown. */
  stop(): void {
    this.isStopped = true;
    this.waiting = [];
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }
}
