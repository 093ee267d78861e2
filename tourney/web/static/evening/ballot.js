import { clock, make, masthead } from "./dom.js";

/** For a server with no judging gun. A button lights only once the vote is in the file. */
export function ballot(first, ask) {
  const [time, notice] = [make("span.time"), make("p.panel.notice")];
  const buttons = [];
  const rows = first.aliases.map((alias) => {
    const pair = ["bot", "human"].map((said) => {
      const button = make(`button.${said}`, { onclick: () => ask("vote", { alias, human: said === "human" }) }, said.toUpperCase());
      Object.assign(button.dataset, { alias, said });
      return button;
    });
    buttons.push(...pair);
    return make("div.choice", {}, make("b", {}, alias), pair);
  });
  return {
    element: make("div.narrow", {}, masthead(`You are ${first.you}`, time), notice, make("div.panel", { hidden: !rows.length }, rows)),
    page(page) {
      [notice.textContent, notice.hidden] = [page.notice, !page.notice];
      for (const button of buttons) button.disabled = !page.open;
    },
    status({ paused, waiting, countdown, secondsLeft }) {
      time.textContent = paused ? "Paused" : waiting ? "Waiting" : countdown !== null ? `In ${countdown}` : clock(secondsLeft ?? 0);
    },
    tags({ tags }) {
      for (const button of buttons) button.ariaPressed = String(tags[button.dataset.alias] === button.dataset.said);
    },
  };
}
