// A worker with the library in it. Each job gets a new one, so no key outlives its job.
import { Failure, type Jobs, type Progress, type Reply, type Request } from "../jobs";

// assemble.py fills these in.
declare const WORKER_SOURCE: string;
declare const LIBRARY_BASE64: string;

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(LIBRARY_BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export const library = compile();

export class Engine {
  private readonly worker = new Worker(script);
  private waiting: ((reply: Reply) => void)[] = [];

  constructor(private readonly show: (progress: Progress) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("progress" in data) this.show(data.progress);
      else this.waiting.shift()?.(data);
    };
    this.worker.onerror = (): void => {
      this.waiting.shift()?.({
        failure: { code: "system", message: "the browser stopped the work" },
      });
    };
  }

  async run<Job extends keyof Jobs>(
    job: Job,
    ...given: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    const request: Request = { module: await library, job, arguments: given };
    const reply = await new Promise<Reply>((resolve) => {
      this.waiting.push(resolve);
      this.worker.postMessage(request);
    });
    if ("failure" in reply) throw new Failure(reply.failure);
    return (reply as { result: ReturnType<Jobs[Job]> }).result;
  }

  /** What is running never ends, so that nothing stale is shown. */
  stop(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.waiting = [];
  }
}
