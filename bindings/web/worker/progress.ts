import type { Reply } from "../jobs";

const PAUSE_MS = 50;
let last = { step: "", time: 0 };

export function reply(message: Reply): void {
  postMessage(message);
}

export function report(step: string, done?: number): void {
  const time = performance.now();
  if (step === last.step && time < last.time + PAUSE_MS) return;
  last = { step, time };
  reply({ progress: { step, done } });
}
