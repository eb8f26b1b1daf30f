// Shows one screen at a time, so that the browser's Back button works as on any site.

function show(name: unknown): void {
  const wanted = typeof name === "string" ? name : "home";
  for (const screen of document.querySelectorAll("section")) screen.hidden = screen.id !== wanted;
  document.body.dataset.screen = wanted;
  scrollTo(0, 0);
  document.querySelector<HTMLElement>("section:not([hidden]) h2")?.focus({ preventScroll: true });
}

export function setUpScreens(): void {
  for (const heading of document.querySelectorAll("h2")) heading.tabIndex = -1;
  for (const link of document.querySelectorAll<HTMLElement>("[data-to]")) {
    link.addEventListener("click", () => {
      // The address stays as it is, so that the browser's history does not list what was done.
      history.pushState(link.dataset.to, "");
      show(link.dataset.to);
    });
  }
  addEventListener("popstate", ({ state }) => {
    show(state);
  });
  history.replaceState("home", "");
}
