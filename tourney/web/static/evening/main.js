import { ballot } from "./ballot.js";
import { breakTime } from "./break.js";
import { make, masthead } from "./dom.js";
import { door } from "./door.js";
import { Line } from "./line.js";
import { lobby } from "./lobby.js";
import { Play, overPlay, practice } from "./play.js";
import { truth } from "./truth.js";

const notice = (title, text) => () => ({ element: make("div.narrow", {}, masthead(title), make("p.panel", {}, text)) });

// A view is made from the page's first message, and may take later ones through `page`, `status`, `tags` and `problem`.
const VIEWS = {
  door,
  lobby,
  practice,
  game: overPlay,
  ballot,
  break: breakTime,
  truth,
  spectator: (page) => notice("Projector", `Play appears here ${page.delay} seconds late, with aliases only.`)(),
  over: notice("That was the last round", "Thank you for watching."),
  removed: notice("You have left the tournament", "The organiser has freed your seat. Someone else can take it by reloading this page."),
  elsewhere: notice("Your seat has moved", "It is open in another tab. Reload this one to bring it back."),
};
const FINAL = ["truth", "elsewhere", "over", "removed"];
const IN_PLAY = ["practice", "game", "spectator"];

const [pageElement, trouble] = ["page", "trouble"].map((id) => document.getElementById(id));
const line = new Line(hear, (connected) => complain(connected ? "" : "No connection. Trying again: nothing is lost."));
const play = new Play(document.getElementById("arena"), line, complain);
const latest = {};
let phase = null;
let view = null;

function complain(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}

function turnTo(page) {
  const next = JSON.stringify([page.phase, page.you, page.map, page.last, page.cards?.map((card) => card.alias)]);
  if (phase !== next) {
    phase = next;
    view = VIEWS[page.phase](page, line.ask);
    pageElement.replaceChildren(view.element);
    document.body.dataset.phase = page.phase;
    if (latest.status) view.status?.(latest.status);
    if (latest.tags) view.tags?.(latest.tags);
    if (!IN_PLAY.includes(page.phase)) play.stop();
    scrollTo(0, 0);
  }
  view.page?.(page);
  if (FINAL.includes(page.phase)) line.close();
}

function hear(message) {
  if (message.type === "page") turnTo(message);
  else if (message.type === "round") play.start(message);
  else if (message.type === "refused") complain(`The server refused a message: ${message.why}.`);
  else if (message.type === "problem") view.problem?.(message.why);
  else if (message.type === "status" || message.type === "tags") {
    latest[message.type] = message;
    view?.[message.type]?.(message);
    play[message.type](message);
  } else play.game?.receive(message);
}
