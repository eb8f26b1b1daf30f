import { setUpArrival } from "./arrival";
import { setUpCheck } from "./check";
import { setUpCollect } from "./collect";
import { setUpCount } from "./count";
import { byId } from "./dom";
import { library } from "./engine";
import { setUpKeys } from "./keys";
import { setUpOrganise } from "./organise";
import { setUpScreens } from "./screens";
import { setUpSign } from "./sign";
import { setUpTeller } from "./teller";
import { setUpVote } from "./vote";

// A file that misses its target would otherwise replace the page, and all that is on it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    const isChooser = event.target instanceof HTMLInputElement && event.target.type === "file";
    if (!isChooser && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

setUpScreens();
setUpCheck();
setUpSign();
setUpKeys();
setUpVote();
setUpArrival();
setUpCount();
setUpOrganise();
setUpTeller();
setUpCollect();

// too_old.js shows its notice unless this is reached.
byId("screens", HTMLElement).hidden = false;
library.catch(() => {
  byId("screens", HTMLElement).hidden = true;
  byId("unsupported", HTMLElement).hidden = false;
});
