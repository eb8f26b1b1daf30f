// The screen that checks signatures.
import type { Check, Item, Signers } from "../jobs";
import { Activity, type Manner } from "./activity";
import { card, paragraph } from "./cards";
import { demandedRoster, demandedSettings, dropDemands, faultOfDemands } from "./demands";
import { keepDemandsOf, onDemand, publishedId, remedyFor } from "./demands";
import { byId, code, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { itemsOf, known } from "./given";
import { INCOMPLETE_ID } from "./look_up";
import { idNameOf, membersView } from "./members";
import { describe, obstacleIn } from "./missing";
import { isSingleKey, sort, type Sorted } from "./sorting";
import { Tray } from "./tray";
import { verdictOn } from "./verdicts";

const idAnswer = byId("id-answer", HTMLElement);
const roll = byId("check-roll", HTMLElement);
const activity = new Activity("check-activity", "This could not be checked.");
const tray = new Tray("check", (manner) => {
  if (tray.files.length === 0) dropDemands();
  start(manner);
});
let shownSigners: Item | undefined;

function signersIn(item: Item | undefined): Signers {
  if (!item) return { are: "ring_id", text: publishedId() };
  if (isSingleKey(item)) return { are: "key", text: item.members?.keys[0] ?? "" };
  return { are: "listed", file: { ...item, members: undefined } };
}

// Which question to ask the library. It alone gives the answer.
function wayToCheck({ signatures, letter }: Sorted): Check["as"] {
  if (letter) return "cosigners";
  const hasPen = signatures.some(({ claims }) => claims.kind === "pen_signature");
  return hasPen && signatures.length > 1 ? "same_signer" : "many";
}

function showSigners(item: Item | undefined): void {
  if (item === shownSigners) return;
  shownSigners = item;
  const noun = item?.outline?.kind === "ssh_list" ? "key" : "member";
  roll.replaceChildren(
    item?.members && !isSingleKey(item) ? membersView(item.members, noun, idNameOf(item)) : "",
  );
}

async function refusalOfId(signers: Item | undefined, engine: Engine): Promise<Child> {
  if (!publishedId() || !signers?.members) return undefined;
  const id = await engine.run("idIn", publishedId());
  if (!id) return card("trouble", "malformed", INCOMPLETE_ID);
  const status = await engine.run("checkId", signers, id);
  if (status.code === "ok") {
    idAnswer.textContent = "✓ That id fits the file above.";
    return undefined;
  }
  const actual = paragraph(sentence`${signers.name} has the id ${code(signers.members.id)}.`);
  const older =
    signers.members.roster && paragraph("If that is a roster's id, the file is too old or false.");
  return card("bad", status.code, "Not the published id.", actual, older);
}

async function checkFiles(engine: Engine): Promise<Child> {
  const isIdPublished = publishedId() !== "";
  const sorted = sort(await itemsOf(tray.files, engine, demandedRoster()), isIdPublished);
  if (engine.isStopped) return undefined;
  const { signatures, letter, seals, openings } = sorted;
  const [signers] = sorted.signers.length === 1 ? sorted.signers : [];
  keepDemandsOf(signatures);
  tray.list.describe((file) => {
    const item = known.get(file);
    return item && describe(item, sorted);
  });
  showSigners(signers);

  const obstacle =
    (await refusalOfId(signers, engine)) ||
    obstacleIn(sorted, isIdPublished) ||
    faultOfDemands(signers);
  if (obstacle) return obstacle;
  const check: Check = {
    signatures,
    as: wayToCheck(sorted),
    letter,
    signers: signersIn(signers),
    seal: seals[0]?.bytes,
    opening: openings[0]?.bytes,
    settings: demandedSettings(),
  };
  const findings = await engine.run("check", check);
  return verdictOn({ ...findings, check, signers, isIdPublished }, remedyFor(signatures, start));
}

function start(manner?: Manner): void {
  idAnswer.textContent = "";
  if (!tray.files.some((file) => known.get(file) === shownSigners)) showSigners(undefined);
  if (tray.files.length > 0) activity.run(checkFiles, manner);
  else activity.show();
}

export function setUpCheck(): void {
  onDemand(() => {
    start({ isQuiet: true });
  });
}
