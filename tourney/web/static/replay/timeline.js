// A round's players, frags and votes, beside and over the picture.
import { coloursOf } from "../render/players/body.js";
import { clock, make, part, write } from "./page.js";

const LEAD_IN = 4; // game seconds shown before a vote
const FEED_SECONDS = 5;

export class Timeline {
  #rows = new Map();
  #voteRows = [];
  #replayPlayer;
  #round;
  #players;

  constructor(replayPlayer) {
    [this.#replayPlayer, this.#round] = [replayPlayer, replayPlayer.heading];
    this.#players = new Map(this.#round.players.map((player) => [player.seat, player]));
    part("players").replaceChildren(...this.#round.players.map((player) => this.#playerRow(player)));
    this.listVotes();
    replayPlayer.dress = (player) => ({ ...player, label: this.#name(player.alias), tag: this.#tagOn(player.alias) });
  }

  get seats() {
    return [...this.#players.keys()];
  }

  listVotes() {
    const { length, votes } = this.#round;
    const shown = votes.filter((vote) => vote.counts || part("all-tags").checked);
    this.#voteRows = shown.map((vote) => ({ vote, row: this.#voteRow(vote) }));
    part("votes").replaceChildren(
      ...(shown.length
        ? this.#voteRows.map(({ row }) => row)
        : [make("p", { className: "muted" }, "None in this round.")]),
    );
    part("marks").replaceChildren(
      ...shown.map((vote) => {
        const mark = make("span", { className: vote.saysHuman ? "human" : "bot" });
        mark.style.left = `${(100 * vote.t) / length}%`;
        return mark;
      }),
    );
  }

  refresh() {
    const { time, followed, firstPerson } = this.#replayPlayer;
    const frags = this.#round.frags.filter(({ t }) => t <= time);
    for (const [seat, { row, score }] of this.#rows) {
      row.ariaCurrent = String(seat === followed);
      write(score, String(frags.filter(({ killer }) => killer === seat).length));
    }
    for (const { vote, row } of this.#voteRows) row.classList.toggle("now", Math.abs(vote.t - time) <= LEAD_IN + 0.1);
    const isRecent = ({ t }) => t <= time && time - t < FEED_SECONDS;
    const lines = [
      ...frags
        .filter(isRecent)
        .map(({ t, killer, victim }) => [
          t,
          killer === null ? `${this.#name(victim)} died` : `${this.#name(killer)} fragged ${this.#name(victim)}`,
        ]),
      ...this.#round.votes
        .filter((vote) => !vote.viewer && isRecent(vote))
        .map((vote) => [vote.t, `${this.#name(vote.judge)} tagged ${this.#name(vote.target)} ${verdict(vote)}`]),
    ];
    write(
      part("feed"),
      lines
        .sort((a, b) => a[0] - b[0])
        .slice(-5)
        .map(([, line]) => line)
        .join("\n"),
    );
    write(part("subject"), this.#name(followed));
    part("crosshair").hidden = !(firstPerson && this.#replayPlayer.subject);
  }

  #name(seat) {
    return this.#players.get(seat)?.name ?? "";
  }

  /** The followed player's latest tag on this one. */
  #tagOn(seat) {
    const { time, followed } = this.#replayPlayer;
    const tag = this.#round.votes.findLast(
      ({ t, judge, target }) => t <= time && judge === followed && target === seat,
    );
    return tag ? verdict(tag).toLowerCase() : null;
  }

  #playerRow({ seat, name, alias, kind }) {
    const swatch = make("span", { className: "swatch" });
    const score = make("span", { className: "score", title: "Frags so far" });
    swatch.style.background = `rgb(${coloursOf(this.#round.looks[seat])[1].map((share) => Math.round(share * 255))})`;
    const about = make(
      "span",
      { className: "about" },
      make("b", {}, name),
      " ",
      make("small", { className: "muted" }, `${kind}, as ${alias}`),
    );
    const row = make(
      "button",
      { className: "row", title: about.textContent, onclick: () => this.#replayPlayer.follow(seat) },
      swatch,
      about,
      score,
    );
    this.#rows.set(seat, { row, score });
    return row;
  }

  #voteRow(vote) {
    const notes = [
      vote.right ? "right" : "wrong",
      vote.viewer && "on a clip",
      !vote.counts && (vote.away ? "not a vote: the person was away" : "not a vote"),
      vote.confidence && `confidence ${vote.confidence}`,
    ];
    const said = make(
      "span",
      {},
      `${vote.viewer ?? this.#name(vote.judge)}: ${this.#name(vote.target)} is `,
      make("b", { className: verdict(vote).toLowerCase() }, verdict(vote)),
    );
    const remark = make(
      "small",
      { className: "muted" },
      notes.filter(Boolean).join(", "),
      vote.reason ? ` · “${vote.reason}”` : "",
    );
    const onclick = () => {
      this.#replayPlayer.follow(vote.judge ?? vote.target);
      this.#replayPlayer.seek(vote.t - (vote.viewer ? 0 : LEAD_IN));
      this.#replayPlayer.playing = true;
    };
    return make(
      "button",
      { className: "row", onclick },
      make("time", { className: "muted" }, clock(vote.t / this.#round.pace)),
      make("span", { className: "said" }, said, remark),
    );
  }
}

const verdict = ({ saysHuman }) => (saysHuman ? "HUMAN" : "BOT");
