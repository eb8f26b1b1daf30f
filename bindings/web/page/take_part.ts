// Votes and signs with a key file.
import { Failure, statusOf, type LockedKey, type Poll, type Settings } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { pollFacts } from "./count";
import {
  button,
  byId,
  copyable,
  counted,
  element,
  fact,
  list,
  quoted,
  saveButton,
  sentence,
  type Child,
} from "./dom";
import type { Engine } from "./engine";
import { comparison } from "./look_up";
import { membersView, warningsOf } from "./members";

const VOLE = 2;
const FORMS: Record<string, Settings> = {
  standard: {},
  compact: { compact: true },
  vole: { suite: VOLE },
};

const keyForm = byId("key", HTMLFormElement);
const passphrase = byId("passphrase", HTMLInputElement);
// The receipt of each saved ballot, by poll and voter. It is forgotten when the page is closed.
const saved = new Map<string, string>();

function lacking(message: string): never {
  throw new Failure({ code: "missing_input", message });
}

function chosen(id: string): File | undefined {
  return byId(id, HTMLInputElement).files?.[0];
}

function lockedKey(): LockedKey {
  return {
    file: chosen("key-file") ?? lacking("choose your key file first"),
    passphrase: passphrase.value,
  };
}

// The passphrase does not stay on the page, so the next job often comes without it.
async function withKey<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    const result = await work();
    passphrase.value = "";
    return result;
  } catch (error) {
    if (statusOf(error).code === "wrong_passphrase" && !passphrase.value)
      lacking("type your key's passphrase first");
    throw error;
  }
}

// An outcome lasts only as long as its form, and the key, stay as they were.
function onSubmit(name: string, failed: string, work: (engine: Engine) => Promise<Child>): void {
  const form = byId(name, HTMLFormElement);
  const activity = new Activity(`${name}-activity`, failed);
  for (const source of new Set([form, keyForm])) {
    source.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement && target.type === "search")) activity.show();
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    activity.run(work);
  });
}

function onChoice(
  id: string,
  failed: string,
  view: (engine: Engine, file: File) => Promise<Child>,
): void {
  const activity = new Activity(`${id}-view`, failed);
  byId(id, HTMLInputElement).addEventListener("change", () => {
    const file = chosen(id);
    if (file) activity.run((engine) => view(engine, file));
    else activity.show();
  });
}

function ballotPaper(poll: Poll): HTMLElement {
  const choices = poll.choices.map((choice, i) =>
    element(
      "label",
      { class: "option" },
      element("input", { type: "radio", name: "choice", value: String(i) }),
      quoted(choice),
    ),
  );
  return element(
    "div",
    {},
    element("fieldset", {}, element("legend", {}, quoted(poll.question)), ...choices),
    pollFacts(poll),
  );
}

async function vote(engine: Engine): Promise<Child> {
  const key = lockedKey();
  const pollFile = chosen("poll-file") ?? lacking("choose the poll's file first");
  const marked = document.querySelector<HTMLInputElement>("[name=choice]:checked");
  const poll = await engine.run("readPoll", pollFile);
  const choice = poll.choices[Number(marked?.value)] ?? lacking("mark your choice first");
  const { file, receipt, voter } = await withKey(() => engine.run("vote", key, pollFile, choice));
  const remember = (): void => void saved.set(poll.id + voter, receipt);
  const ready = card(
    "good",
    "voted",
    sentence`Your ballot for ${choice} is ready.`,
    list("Before you send it", [
      "Compare the poll id with the published one. An organiser who gives each voter a poll of their own knows every vote.",
      "Anyone can read the ballot's choice, so send it in a way that does not name you.",
      "Keep the receipt private. It lets you check the count, and it shows your vote. Voting the same way again gives the same receipt.",
      "Ballots from your key for different choices are all void.",
    ]),
    fact("Poll id", poll.id),
    copyable("Receipt", receipt),
    element(
      "p",
      { class: "actions" },
      saveButton("Save the ballot", file, "vote.ballot", remember),
      saveButton("Save the receipt", new Blob([`${receipt}\n`]), "receipt.txt"),
    ),
  );
  if ((saved.get(poll.id + voter) ?? receipt) === receipt) return ready;
  const confirm = button("The first ballot was never sent", () => {
    refusal.replaceWith(ready);
  });
  const refusal = card(
    "trouble",
    "already_voted",
    "You have saved a ballot for another choice.",
    paragraph("If both ballots are sent, both are void, and you have no vote."),
    paragraph(confirm),
  );
  return refusal;
}

async function sign(engine: Engine): Promise<Child> {
  const key = lockedKey();
  const ring = chosen("ring-file") ?? lacking("choose the ring's file first");
  const [file, text] = [chosen("message-file"), byId("message-text", HTMLTextAreaElement).value];
  if (Boolean(file) === Boolean(text)) lacking("either choose a file to sign, or write a message");
  const attach = !file || byId("attach", HTMLInputElement).checked;
  const settings = FORMS[byId("form", HTMLSelectElement).value] ?? {};
  const members = await engine.run("readRing", ring);
  const message = file ?? new Blob([text]);
  const signature = await withKey(() => engine.run("sign", key, ring, message, attach, settings));
  return card(
    "good",
    "signed",
    sentence`Signed as one of ${counted(members.keys.length, "member")}.`,
    list("Before you send it", [
      attach
        ? "The signature has the message in it. Readers need the ring as well."
        : "Readers need the signature, the unchanged message and the ring.",
      "You hide only among the real people who hold the other keys. Compare the ring id with the published one.",
      "The signature does not name you, but your words, the file's metadata and the way you send it can.",
    ]),
    fact("Ring id", members.id),
    paragraph(saveButton("Save the signature", signature, `${file?.name ?? "message"}.oneof`)),
  );
}

export function setUpTakePart(): void {
  onChoice("poll-file", "That poll cannot be read.", async (engine, file) =>
    ballotPaper(await engine.run("readPoll", file)),
  );
  onChoice("ring-file", "That ring cannot be read.", async (engine, file) => {
    const members = await engine.run("readRing", file);
    return element(
      "div",
      {},
      warningsOf(members),
      membersView(members, "Ring id"),
      comparison("ring id", members.id),
    );
  });
  onSubmit("key", "The key was not opened.", async (engine) =>
    card(
      "good",
      "opened",
      "The key file opens.",
      copyable("Public key", await engine.run("publicKeyOf", lockedKey())),
    ),
  );
  onSubmit("vote", "No ballot was made.", vote);
  onSubmit("sign", "Nothing was signed.", sign);
}
