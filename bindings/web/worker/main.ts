import { statusOf, type Jobs, type Request } from "../jobs";
import { check } from "./checking";
import * as counting from "./counting";
import { hash } from "./files";
import { start } from "./library";
import { checkId, idIn, joinLists } from "./lists";
import { checkCollected, collect, describePoll, makePoll, stagesOf } from "./polls";
import { pollIn, withBundle } from "./polls";
import { reply } from "./progress";
import { read, readLarge } from "./reading";
import * as signing from "./signing";
import { unpack } from "./unpacking";

type Served = {
  [Job in keyof Jobs]: (
    ...given: Parameters<Jobs[Job]>
  ) => ReturnType<Jobs[Job]> | Promise<ReturnType<Jobs[Job]>>;
};

const jobs: Served = {
  hash,
  readLarge,
  read,
  idIn,
  checkId,
  check,
  joinLists,
  makePoll,
  unpack,
  stagesOf: (file) => withBundle(file, stagesOf),
  describePoll: (poll) => describePoll(pollIn(poll)),
  collect,
  checkCollected,
  ...counting,
  ...signing,
};

async function serve(request: Request): Promise<void> {
  try {
    await start(request);
    const job = jobs[request.job] as (...given: unknown[]) => unknown;
    reply({ result: await job(...request.arguments) });
  } catch (error) {
    reply({ failure: statusOf(error) });
  }
}

// The page takes the replies to be in the order of its requests.
let queue = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => serve(data));
});
