// The evening's page, for judges and spectators. It shows the view that the server names, and routes its messages.

import { byId, count, make } from "../dom.js";
import { OutboxTray } from "../outbox-tray.js";
import { reportPageState } from "./page-state.js";
import { gameOverlay, Play } from "./play.js";
import { Socket } from "./socket.js";
import { ignoreStrayClicks } from "./stray-clicks.js";
import { ballot } from "./views/ballot.js";
import { breakView } from "./views/break.js";
import { join } from "./views/join.js";
import { lobby } from "./views/lobby.js";
import { practice } from "./views/practice.js";
import { reveal } from "./views/reveal.js";
import { masthead } from "./views/widgets.js";

const noticeOf = (title, text) => [masthead(title), make("p.panel", {}, text)];
const notice = (title, text) => () => ({ element: make("div.narrow", {}, noticeOf(title, text)) });

function spectator({ delay }) {
  const late = `Play appears here ${count(delay, "second")} late, with aliases only.`;
  const element = make("div.narrow", {}, noticeOf("Projector", late));
  return {
    element,
    interval: ({ title, text }) => element.replaceChildren(...noticeOf(title, text), make("p.muted", {}, late)),
  };
}

// By the `phase` of the server's `page` message.
// A view is made from the page's first message and the socket. It may take later messages through `page`, `status`,
// `interval` (the projector's notice between rounds) and `problem`, and learn of a change in the outbox through
// `entries`.
const VIEWS = {
  door: join,
  lobby,
  practice,
  game: gameOverlay,
  ballot,
  break: breakView,
  // The server may stop once the page confirms this view, so that waits until the outbox is empty.
  truth: (page) => reveal(page, (...request) => socket.outbox.whenEmpty(() => socket.ask(...request))),
  spectator,
  over: notice("That was the last round", "Thank you for watching."),
  removed: notice(
    "You have left the tournament",
    "The organiser has freed your seat. Someone else can take it by reloading this page.",
  ),
  outdated: notice("This link is out of date", "Ask the organiser for the new one, and give the same name there."),
  elsewhere: notice("Your seat has moved", "It is open in another tab. Reload this one to bring it back."),
  freed: notice(
    "Your seat has moved",
    "The organiser let another browser take it over. To bring it back here, ask them to free it again, and reload.",
  ),
};
const FINAL = ["truth", "over", "removed"];
const UNSEATED = ["elsewhere", "freed", "outdated"];
const IN_PLAY = ["practice", "game", "spectator"];
const IN_A_ROUND = ["game", "ballot"];

const pageElement = byId("page");
const socket = new Socket(receive, (connected) => {
  tray.complain(connected ? "" : "No connection. Trying again…");
  play.game?.setConnected(connected);
});
const tray = new OutboxTray(socket.outbox);
const play = new Play(byId("arena"), socket, (text) => tray.complain(text));
reportPageState(socket, play);
let status = null;
let viewKey = null;
let view = null;

socket.outbox.addEventListener("change", () => view?.entries?.());
// A player who crouches with Ctrl out of habit presses Ctrl+W, which closes the tab and which a page cannot catch.
addEventListener(
  "beforeunload",
  (event) => [...IN_A_ROUND, "practice"].includes(document.body.dataset.phase) && event.preventDefault(),
);

function showPage(page) {
  const next = JSON.stringify([
    page.phase,
    page.name,
    page.you,
    page.of,
    page.last,
    page.map,
    page.cards?.map((card) => card.alias),
  ]);
  if (viewKey !== next) {
    viewKey = next;
    view = VIEWS[page.phase](page, socket);
    if (IN_A_ROUND.includes(document.body.dataset.phase)) ignoreStrayClicks(view.element);
    pageElement.replaceChildren(view.element);
    document.body.dataset.phase = page.phase;
    if (status) view.status?.(status);
    if (!IN_PLAY.includes(page.phase)) play.stop();
    scrollTo(0, 0);
  }
  view.page?.(page);
  if (UNSEATED.includes(page.phase)) socket.close();
  if (FINAL.includes(page.phase)) socket.outbox.whenEmpty(() => socket.close());
}

function receive(message) {
  if (message.type === "page") showPage(message);
  else if (message.type === "round") play.start(message);
  else if (message.type === "refused") tray.complain(`The server refused a message: ${message.why}.`);
  else if (message.type === "problem") view.problem?.(message.why);
  else if (message.type === "interval") view.interval(message);
  else if (message.type === "tags") play.game?.setTags(message.tags);
  else if (message.type === "status") {
    status = message;
    view?.status?.(status);
    play.game?.setStatus(status);
  } else play.game?.receive(message);
}
