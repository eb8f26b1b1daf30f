// The organiser's screen: voters, questions and tellers become a poll.
import { Failure, type Item, type Jobs } from "../jobs";
import { isLitter } from "../litter";
import { Activity } from "./activity";
import { card, inWords, paragraph } from "./cards";
import { byId, counted, element, list, sentence, visible, type Child } from "./dom";
import type { Engine } from "./engine";
import { lacking, onSubmit } from "./forms";
import { itemsOf, known, type Given } from "./given";
import { actions, copyable, copyButton, saveButton } from "./handing";
import { membersView } from "./members";
import { PaperEditor } from "./paper_editor";
import { closingOf, tellersOf } from "./poll_views";
import { Tray } from "./tray";

type Voters = ReturnType<Jobs["joinLists"]> & { warnings: Child };

const VOTERS = { kinds: ["key_ring", "published_ring", "group_file"], what: "a public key" };
const TELLERS = { kinds: ["teller"], what: "a teller's file" };

function faultOf({ outline, unread }: Item, { kinds, what }: typeof VOTERS): string | undefined {
  if (unread?.code === "not_found") return `It does not hold ${what}.`;
  if (unread) return inWords(unread);
  if (kinds.includes(outline?.kind ?? "")) return undefined;
  if (outline?.kind === "secret_key")
    return "It is someone's key file, which they must keep to themselves.";
  return `It is a ${outline?.description ?? ""}, not ${what}.`;
}

function partsOf(item: Item | undefined): Item[] {
  return item?.blocks ?? (item ? [item] : []);
}

// One file that cannot be used stops the poll, so that nobody is left out in silence.
async function usableIn(tray: Tray, wanted: typeof VOTERS, engine: Engine): Promise<Item[]> {
  const files = tray.files.filter(({ name }) => !isLitter(name));
  const items = (await itemsOf(files, engine)).flatMap(partsOf);
  const about = (item: Item): Child =>
    faultOf(item, wanted) ??
    (item.members
      ? counted(item.members.keys.length, "key")
      : sentence`The teller ${item.outline?.name ?? ""} `);
  tray.list.describe((file: Given) => element("span", {}, ...partsOf(known.get(file)).map(about)));
  for (const item of items) {
    const fault = faultOf(item, wanted);
    const message = `remove “${item.name}”. ${fault?.slice(0, -1) ?? ""}`;
    if (fault) throw new Failure({ code: item.unread?.code ?? "usage", message });
  }
  return items;
}

async function votersIn(tray: Tray, engine: Engine): Promise<Voters> {
  const items = await usableIn(tray, VOTERS, engine);
  if (items.length === 0) lacking("add the voters' public keys first");
  const voters = await engine.run(
    "joinLists",
    items.map(({ bytes }) => bytes),
  );
  const unnamed = voters.members.names.filter((name) => !name).length;
  const warnings = list("Take care", [
    ...voters.sharedNames.map(
      (name) =>
        sentence`Several keys have the name ${name}. One person with two keys has two votes.`,
    ),
    unnamed > 0 &&
      sentence`There is no name for ${counted(unnamed, "key")}, so make sure that nobody has sent two.`,
    ...items.flatMap(({ name, members }) =>
      (members?.warnings ?? []).map((line) => sentence`${name}: ${new Text(visible(line))}`),
    ),
  ]);
  return { ...voters, warnings };
}

function votersView({ file, members, warnings }: Voters): HTMLElement {
  const save = saveButton("Save the list", file, "voters.txt");
  save.className = "";
  return element(
    "div",
    {},
    element("p", { class: "answer" }, sentence`${counted(members.keys.length, "voter")} so far.`),
    warnings,
    membersView(members, "voter", "Ring id"),
    actions(save),
  );
}

function closingTime(hasTellers: boolean): string {
  const { value, validity } = byId("closes", HTMLInputElement);
  if (validity.badInput) lacking("the closing time needs both a day and an hour");
  if (!value && hasTellers) lacking("a poll with tellers needs a closing time");
  return value && new Date(value).toISOString().replace(".000", "");
}

async function makePoll(voterTray: Tray, paper: PaperEditor, tellerTray: Tray, engine: Engine) {
  if (voterTray.hasTextLeft || tellerTray.hasTextLeft)
    lacking(
      "some pasted text is not in the poll yet: press “Add this text” below it, or delete it",
    );
  const voters = await votersIn(voterTray, engine);
  if (voters.members.keys.length === 1) lacking("add at least one more voter first");
  const questions = paper.questions();
  const tellers = (await usableIn(tellerTray, TELLERS, engine)).map(({ bytes }) => bytes);
  const closes = closingTime(tellers.length > 0);
  const draft = { voters: voters.file, questions, tellers, closes };
  const { file, poll } = await engine.run("makePoll", draft);
  return card(
    "good",
    "created",
    sentence`Your poll for ${counted(poll.voters.keys.length, "voter")} is ready.`,
    voters.warnings,
    actions(saveButton("Save the poll", file, "vote.poll"), copyButton("Copy the poll", file)),
    copyable("Poll id", poll.id),
    closingOf(poll),
    tellersOf(poll),
    list("Next", [
      "Publish the poll, its id and the list of voters in one place that all voters see.",
      tellers.length > 0
        ? "Tell the voters who collects the ballots."
        : "Give the voters a way to hand in ballots that does not name them. If they use e-mail, add a teller first.",
    ]),
  );
}

export function setUpOrganise(): void {
  const activity = onSubmit("organise", "No poll was made.", (engine) =>
    makePoll(voters, paper, tellers, engine),
  );
  const paper = new PaperEditor(() => {
    activity.show();
  });
  const trayFor = (name: string, view: (tray: Tray, engine: Engine) => Promise<Child>): Tray => {
    const shown = new Activity(`${name}-view`, "One of these cannot be used.");
    // The organiser goes on pasting, so the page stays where it is.
    const tray = new Tray(name, () => {
      activity.show();
      if (tray.files.length > 0) shown.run((engine) => view(tray, engine), { isQuiet: true });
      else shown.show();
    });
    return tray;
  };
  const voters = trayFor("voters", async (tray, engine) =>
    votersView(await votersIn(tray, engine)),
  );
  const tellers = trayFor("tellers", async (tray, engine) => {
    const items = await usableIn(tray, TELLERS, engine);
    const order = items.length > 1 ? ", who take their turns in this order" : " so far";
    return paragraph(counted(items.length, "teller"), `${order}.`);
  });
}
