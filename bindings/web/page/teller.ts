// A teller's two screens: their file before the vote, and their turn after it.
import { statusOf, type Bundle, type Poll, type Stage } from "../jobs";
import { Box, surplusCard, type Contents } from "./box";
import { card, missingCard, paragraph } from "./cards";
import { byId, element, fact, list, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { KeyFields, lacking, marked, onSubmit, outsiderCard, unmark } from "./forms";
import { actions, copyable, copyButton, saveButton } from "./handing";
import { INCOMPLETE_ID } from "./look_up";
import { closingOf, isClosed, pollFacts, rejectedList, stagesView } from "./poll_views";

const ONLY_ONE =
  "A teller unwraps one bundle for each poll. Two that differ in one envelope would show that person's vote.";

const ownKey = new KeyFields("teller");
const turnKey = new KeyFields("unwrap");
const rest = byId("unwrap-rest", HTMLElement);
// The digest of each bundle that was unwrapped, by poll and turn. It is forgotten with the page.
const opened = new Map<string, string>();

async function makeFile(engine: Engine): Promise<Child> {
  const name =
    byId("teller-name", HTMLInputElement).value.trim() || lacking("type your name first");
  const { file, publicKey } = await ownKey.use((key) => engine.run("makeTeller", key, name));
  return card(
    "good",
    "made",
    "Your teller's file is ready.",
    actions(
      saveButton("Save the teller's file", file, `${name}.teller`),
      copyButton("Copy the teller's file", file),
    ),
    list("Next", [
      "Give it to the organiser. It holds no secret.",
      "Keep a second copy of your key file. If any teller loses theirs, no vote can be counted.",
      "Tell the voters your public key yourself, so that they can see that the poll names you.",
    ]),
    copyable("Public key", publicKey),
  );
}

async function turnView({ poll, bundles, rejected }: Contents, job: Engine): Promise<Child> {
  if (poll.tellers.length === 0)
    return card(
      "trouble",
      "usage",
      "This poll has no tellers, so its ballots can be counted as they are.",
    );
  const [bundle] = bundles;
  if (!bundle) {
    const wanted = "The collector's bundle, or that of the teller before you.";
    return missingCard([wanted], rejectedList("Of no use here", rejected));
  }
  if (bundles.length > 1) return surplusCard(bundles);
  if (!isClosed(poll))
    return card("trouble", "poll_open", "No envelope may be unwrapped yet.", closingOf(poll));
  const stages = await job.run("stagesOf", bundle.bytes);
  const next = poll.tellers[stages.length - 1];
  if (!next)
    return card(
      "trouble",
      "out_of_turn",
      "All tellers have had their turn, so this bundle can be counted.",
    );
  rest.hidden = false;
  // The published digest is not shown, so that the teller takes it from the announcement.
  const turn = sentence`It is the turn of ${next.name}. The bundle has ${stages.at(-1)?.entries ?? 0} of the ${stages[0]?.entries ?? 0} published envelopes.`;
  return element("div", {}, paragraph(turn), pollFacts(poll));
}

function unwrappedCard(poll: Poll, input: Stage, { file, stages }: Bundle): HTMLElement {
  const [published, left] = [stages[0]?.entries ?? 0, stages.at(-1)?.entries ?? 0];
  const turns = stages.length - 1;
  const next = poll.tellers[turns];
  return card(
    "good",
    "unwrapped",
    "Your layer is off, and the ballots are shuffled.",
    list("Take care", [
      left < published &&
        sentence`Only ${left} of the ${published} published envelopes are left. A few may have been junk. If many are missing, someone may be trying to learn one person's vote, so do not pass this bundle on.`,
    ]),
    actions(saveButton("Save the new bundle", file, `teller-${String(turns)}.bundle`)),
    list("Next", [
      next
        ? sentence`Pass it to the next teller, ${next.name}.`
        : "You were the last teller. Publish it, so that anyone can count it.",
      "Never unwrap another bundle for this poll, whoever asks. This page will not remember, so note the digest below.",
    ]),
    fact("Digest of the bundle that you unwrapped", input.digest),
    stagesView(poll, stages),
  );
}

async function unwrap({ poll, pollFile, bundles }: Contents, engine: Engine): Promise<Child> {
  const bundle = bundles[0]?.bytes ?? lacking("choose the bundle first");
  const published = byId("published-digest", HTMLInputElement).value;
  if (!published.trim()) lacking("paste the digest that the collector published first");
  const answer =
    marked("opened") ?? lacking("say first whether you have unwrapped a bundle before");
  const refusal = card(
    "bad",
    "already_unwrapped",
    "Do not unwrap this bundle.",
    paragraph(ONLY_ONE),
  );
  if (answer === "unsure") return refusal;
  let before: string | undefined;
  if (answer === "yes") {
    before = await engine.run("idIn", byId("opened-digest", HTMLInputElement).value);
    if (!before) return card("trouble", "usage", INCOMPLETE_ID, paragraph(ONLY_ONE));
  }

  const stages = await engine.run("stagesOf", bundle);
  const input = stages.at(-1) ?? lacking("choose the bundle first");
  const turn = `${poll.id} ${String(stages.length)}`;
  const remembered = opened.get(turn);
  if (remembered && remembered !== input.digest) return refusal;
  try {
    const next = await turnKey.use((key) =>
      engine.run("unwrap", key, pollFile, bundle, published, before),
    );
    opened.set(turn, input.digest);
    return unwrappedCard(poll, input, next);
  } catch (error) {
    if (statusOf(error).code === "already_unwrapped") return refusal;
    return outsiderCard(
      error,
      sentence`It is the turn of ${poll.tellers[stages.length - 1]?.name ?? ""}, who has another key.`,
      "If that is you, choose the key file with which you made your teller's file. Otherwise pass the bundle on to them.",
    );
  }
}

export function setUpTeller(): void {
  onSubmit("teller", "No teller's file was made.", makeFile);
  const activity = onSubmit("unwrap", "Nothing was unwrapped.", (engine) =>
    unwrap(box.contents ?? lacking("choose the poll first"), engine),
  );
  const box = new Box("unwrap", "These files cannot be read.", turnView, () => {
    activity.show();
    rest.hidden = true;
    unmark("opened");
  });
}
