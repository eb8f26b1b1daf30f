import { setUpCheck } from "./check";
import { setUpCount } from "./count";
import { byId } from "./dom";
import { library } from "./engine";
import { setUpNewKey } from "./new_key";
import { setUpTakePart } from "./take_part";

function setUpTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  const select = (chosen: HTMLElement | undefined): void => {
    if (!chosen) return;
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
    }
    chosen.focus();
  };
  tabs.forEach((tab, i) => {
    const places: Record<string, number> = {
      ArrowLeft: i - 1,
      ArrowRight: (i + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    tab.addEventListener("click", () => {
      select(tab);
    });
    tab.addEventListener("keydown", (event) => {
      const place = places[event.key];
      if (place === undefined) return;
      event.preventDefault();
      select(tabs.at(place));
    });
  });
}

// A file that misses its target would otherwise replace the page, and all that is on it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    const isChooser = event.target instanceof HTMLInputElement && event.target.type === "file";
    if (!isChooser && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

setUpTabs();
setUpCheck();
setUpCount();
setUpNewKey();
setUpTakePart();
library.catch(() => (byId("unsupported", HTMLElement).hidden = false));
