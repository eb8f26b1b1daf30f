// The voter's screen.
import type { Ballot, Poll } from "../jobs";
import type { Activity } from "./activity";
import { BallotPaper } from "./ballot_paper";
import { Box, type Contents } from "./box";
import { card, paragraph } from "./cards";
import { button, byId, counted, element, fact, list, quoted, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { KeyFields, lacking, marked, onSubmit, outsiderCard, unmark } from "./forms";
import { actions, copyButton, saveButton } from "./handing";
import { closingOf, isClosed, pollFacts } from "./poll_views";

const key = new KeyFields("vote");
const rest = byId("vote-rest", HTMLElement);
let paper: BallotPaper | undefined;
// Each ballot that was saved or copied, by poll and voter. It is forgotten with the page.
const handedOver = new Map<string, Ballot>();

function paperView({ poll }: Contents): Child {
  if (isClosed(poll))
    return card("trouble", "poll_closed", "It is too late to vote.", closingOf(poll));
  paper = new BallotPaper(poll.questions);
  rest.hidden = false;
  return element("div", { "aria-live": "off" }, paper.view, pollFacts(poll));
}

function answerRows({ questions }: Poll, answers: string[][]): Child[] {
  return questions.map(({ text }, i) => {
    const marks = (answers[i] ?? []).flatMap((choice, place) => [
      place > 0 && ", ",
      quoted(choice),
    ]);
    return sentence`${text}: ${element("span", {}, marks.length === 0 && "left blank", ...marks)}`;
  });
}

function readyCard(poll: Poll, answers: string[][], ballot: Ballot): HTMLElement {
  const remember = (): void => void handedOver.set(poll.id + ballot.voter, ballot);
  const advice =
    poll.tellers.length > 0
      ? [
          "It is encrypted in an envelope, so you can send it to the collector by ordinary e-mail.",
          "Keep it. If in doubt, send this same one again. Never make a second: that would show your vote.",
        ]
      : [
          "Anyone can read its answers, so send it in a way that does not name you.",
          "If you also send a ballot with other answers, both are void.",
        ];
  return card(
    "good",
    "voted",
    "Your ballot is ready. Now send it.",
    list("You answered", answerRows(poll, answers)),
    actions(
      saveButton("Save the ballot", ballot.file, "vote.ballot", remember),
      copyButton("Copy the ballot", ballot.file, remember),
    ),
    list("Before you send it", [
      ...advice,
      "Compare the poll id with the published one. An organiser who gives each voter a poll of their own knows every vote.",
      "Keep the receipt private. It lets you check the count, and it shows your vote.",
    ]),
    fact("Receipt", ballot.receipt),
    actions(
      saveButton("Save the receipt", `${ballot.receipt}\n`, "receipt.txt"),
      copyButton("Copy the receipt", ballot.receipt),
    ),
  );
}

function harmOfTwo({ tellers }: Poll): string {
  return tellers.length > 0
    ? "A second ballot would show how you voted, even with the same answers. If in doubt, send the first one again."
    : "If two ballots with different answers are sent, both are void, and you have no vote.";
}

async function vote(contents: Contents, answers: string[][], engine: Engine, activity: Activity) {
  const { poll, pollFile } = contents;
  let ballot: Ballot;
  try {
    ballot = await key.use((locked) => engine.run("vote", locked, pollFile, answers));
  } catch (error) {
    return outsiderCard(
      error,
      sentence`Your key is not among this poll's ${counted(poll.voters.keys.length, "voter")}.`,
      "If you have another key file, try that. Otherwise ask the poll's organiser, and send them this public key.",
    );
  }
  const first = handedOver.get(poll.id + ballot.voter) ?? ballot;
  if (first.receipt === ballot.receipt) return readyCard(poll, answers, first);
  const confirm = button("The first ballot was never sent", () => {
    activity.show(readyCard(poll, answers, ballot));
    activity.reveal();
  });
  const headline = "You have already taken a ballot with other answers.";
  return card("trouble", "already_voted", headline, paragraph(harmOfTwo(poll)), paragraph(confirm));
}

// The page keeps no memory, so it has to ask.
async function askThenVote(contents: Contents, engine: Engine, activity: Activity): Promise<Child> {
  const answers = paper?.answers() ?? [];
  const hasVoted = marked("voted") ?? lacking("say first whether you have already voted");
  if (hasVoted === "no") return vote(contents, answers, engine, activity);
  const again = button("I have marked the same answers as before", () => {
    activity.run((next) => vote(contents, answers, next, activity));
  });
  return card(
    "trouble",
    "already_voted",
    "A vote cannot be changed.",
    paragraph(harmOfTwo(contents.poll)),
    contents.poll.tellers.length === 0 && paragraph(again),
  );
}

export function setUpVote(): void {
  const activity: Activity = onSubmit("vote", "No ballot was made.", (engine) =>
    askThenVote(box.contents ?? lacking("choose the poll first"), engine, activity),
  );
  const box = new Box("vote", "That poll cannot be read.", paperView, () => {
    activity.show();
    rest.hidden = true;
    unmark("voted");
  });
}
