// Keeps a click that was meant for the game or the ballot from landing on the view that follows it.

const STILL_MS = 1000;

/** Keeps an element from taking clicks until they have stopped for a moment: those were meant for what it replaced. */
export function ignoreStrayClicks(element) {
  const listening = new AbortController();
  let timer = 0;
  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      element.inert = false;
      listening.abort();
    }, STILL_MS);
  }
  element.inert = true;
  for (const type of ["pointerdown", "pointerup"]) addEventListener(type, wait, { signal: listening.signal });
  addEventListener("contextmenu", (event) => event.preventDefault(), { signal: listening.signal });
  wait();
}
