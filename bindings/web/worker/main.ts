import { statusOf, type Jobs, type Request } from "../jobs";
import { check } from "./checking";
import { checkBox, choiceOf, count } from "./counting";
import { start } from "./library";
import { reply } from "./progress";
import { describePoll, pollIn, read, readRing } from "./reading";
import { makeKey, publicKeyOf, sign, vote } from "./signing";

const jobs: Jobs = {
  read,
  check,
  count,
  choiceOf,
  checkBox,
  readRing,
  readPoll: (file) => describePoll(pollIn(file)),
  makeKey,
  publicKeyOf,
  vote,
  sign,
};

async function serve(request: Request): Promise<void> {
  try {
    await start(request.module);
    reply({
      result: (jobs[request.job] as (...given: unknown[]) => unknown)(...request.arguments),
    });
  } catch (error) {
    reply({ failure: statusOf(error) });
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
