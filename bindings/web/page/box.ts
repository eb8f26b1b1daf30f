// A tray for a poll and what goes with it. It unpacks each file once, and finds the poll among them.
import { statusOf, type Piece, type Poll, type PollFile } from "../jobs";
import { isLitter } from "../litter";
import { Activity, type Manner } from "./activity";
import { card, missingCard, paragraph } from "./cards";
import { Crew } from "./crew";
import { button, element, fact, list, namesOf, quoted, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { bytesOf, type Given } from "./given";
import { rejectedList } from "./poll_views";
import { Tray } from "./tray";

export interface Contents {
  poll: Poll;
  pollFile: PollFile;
  ballots: Piece[];
  bundles: Piece[];
  /** What is neither, and is not harmless either. */
  rejected: Piece[];
}

function distinct(pieces: Piece[], kind: Piece["kind"]): Piece[] {
  const all = pieces.filter((piece) => piece.kind === kind);
  return [...new Map(all.map((piece) => [piece.id, piece])).values()];
}

/** Nothing, if there is at most one. */
export function surplusCard(pieces: Piece[]): Child {
  if (pieces.length < 2) return undefined;
  const surplus = list("Remove", [sentence`All but one of ${namesOf(pieces)}.`]);
  return card("trouble", "usage", "There are too many files here.", surplus);
}

export class Box {
  /** It is replaced when the last file goes, and all that was remembered goes with it. */
  crew = new Crew();
  /** Of the files as they are now, once they have been read. */
  contents: Contents | undefined;
  private readonly activity: Activity;
  private readonly tray: Tray;
  private pieces = new WeakMap<Given, Promise<Piece[]>>();
  private chosenId: string | undefined;

  /** `view` makes the outcome, and `changed` is told first of each change. */
  constructor(
    name: string,
    failed: string,
    private readonly view: (contents: Contents, job: Engine) => Child | Promise<Child>,
    private readonly changed: () => void = () => undefined,
  ) {
    this.activity = new Activity(`${name}-view`, failed);
    this.tray = new Tray(name, (manner) => {
      this.start(manner);
    });
  }

  private start(manner?: Manner): void {
    this.contents = undefined;
    this.changed();
    if (this.tray.files.length > 0) {
      this.activity.run((job) => this.work(job), manner);
      return;
    }
    this.activity.show();
    this.crew.stop();
    this.crew = new Crew();
    this.pieces = new WeakMap();
    this.chosenId = undefined;
  }

  private piecesOf(given: Given, engine: Engine): Promise<Piece[]> {
    const { name, file } = given;
    const found =
      this.pieces.get(given) ??
      bytesOf(file).then(
        (bytes) => engine.run("unpack", name, bytes),
        (error: unknown): Piece[] => [
          { name, status: statusOf(error), kind: "damaged", bytes: new Uint8Array(), id: "" },
        ],
      );
    this.pieces.set(given, found);
    return found;
  }

  private async work(job: Engine): Promise<Child> {
    const files = this.tray.files.filter(({ name }) => !isLitter(name));
    const read = (given: Given, engine: Engine) => this.piecesOf(given, engine);
    const pieces = (await this.crew.share(job, "Reading", files, read)).flat();
    const polls = distinct(pieces, "poll");
    const chosen = polls.length === 1 ? polls[0] : polls.find(({ id }) => id === this.chosenId);
    if (!chosen) return this.noPollView(polls, pieces);

    const pollFile = { id: chosen.id, bytes: chosen.bytes };
    const poll = await job.unlessStopped(this.crew.first.run("describePoll", pollFile));
    this.contents = {
      poll,
      pollFile,
      ballots: pieces.filter(({ kind }) => kind === "ballot"),
      bundles: distinct(pieces, "bundle"),
      rejected: pieces.filter(
        ({ kind, id, isAside }) =>
          kind !== "ballot" && kind !== "bundle" && id !== chosen.id && !isAside,
      ),
    };
    return this.view(this.contents, job);
  }

  // A voter can hand in another poll in place of a ballot.
  private noPollView(polls: Piece[], pieces: Piece[]): HTMLElement {
    const offers = polls.map(({ name, id }) => {
      const choose = button("Use this poll", () => {
        this.chosenId = id;
        this.start();
      });
      return element("div", {}, quoted(name), fact("Poll id", id), paragraph(choose));
    });
    const choice = list("Choose the published one", offers);
    if (choice) return card("trouble", "usage", "There are several polls here.", choice);
    const damaged = pieces.filter(({ kind }) => kind === "damaged");
    const wanted = "The poll, from its organiser. Its name often ends in .poll.";
    return missingCard([wanted], rejectedList("Cannot be read", damaged));
  }
}
