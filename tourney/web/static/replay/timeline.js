// A round's players, frags and votes, beside and over the picture.

import { byId, clock, make, setText } from "../dom.js";
import { coloursOf } from "../render/players/body.js";

const LEAD_IN = 4; // game seconds shown before a vote
const FEED_SECONDS = 5;

/** The lists of players and votes, the marks on the seek bar and the feed, kept in step with a ReplayPlayer. */
export class Timeline {
  #rows = new Map();
  #voteRows = [];
  #replayPlayer;
  #round;
  #players;

  constructor(replayPlayer) {
    [this.#replayPlayer, this.#round] = [replayPlayer, replayPlayer.info];
    this.#players = new Map(this.#round.players.map((player) => [player.seat, player]));
    byId("players").replaceChildren(...this.#round.players.map((player) => this.#playerRow(player)));
    this.listVotes();
    replayPlayer.decorate = (player) => ({
      ...player,
      label: this.#name(player.alias),
      tag: this.#tagOn(player.alias),
    });
  }

  get seats() {
    return [...this.#players.keys()];
  }

  listVotes() {
    const { length, votes } = this.#round;
    const shown = votes.filter((vote) => vote.counts || byId("all-tags").checked);
    this.#voteRows = shown.map((vote) => ({ vote, row: this.#voteRow(vote) }));
    byId("votes").replaceChildren(
      ...(shown.length ? this.#voteRows.map(({ row }) => row) : [make("p.muted", {}, "None in this round.")]),
    );
    byId("marks").replaceChildren(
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
      setText(score, String(frags.filter(({ killer }) => killer === seat).length));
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
    setText(
      byId("feed"),
      lines
        .sort((a, b) => a[0] - b[0])
        .slice(-5)
        .map(([, line]) => line)
        .join("\n"),
    );
    setText(byId("subject"), this.#name(followed));
    byId("crosshair").hidden = !(firstPerson && this.#replayPlayer.subject);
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
    const swatch = make("span.swatch");
    const score = make("span.score", { title: "Frags so far" });
    swatch.style.background = `rgb(${coloursOf(this.#round.looks[seat])[1].map((share) => Math.round(share * 255))})`;
    const about = make("span.about", {}, make("b", {}, name), " ", make("small.muted", {}, `${kind}, as ${alias}`));
    const row = make(
      "button.row",
      { title: about.textContent, onclick: () => this.#replayPlayer.follow(seat) },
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
    const remark = make("small.muted", {}, notes.filter(Boolean).join(", "), vote.reason ? ` · “${vote.reason}”` : "");
    const onclick = () => {
      this.#replayPlayer.follow(vote.judge ?? vote.target);
      this.#replayPlayer.seek(vote.t - (vote.viewer ? 0 : LEAD_IN));
      this.#replayPlayer.playing = true;
    };
    return make(
      "button.row",
      { onclick },
      make("time.muted", {}, clock(vote.t / this.#round.pace)),
      make("span.said", {}, said, remark),
    );
  }
}

const verdict = ({ saysHuman }) => (saysHuman ? "HUMAN" : "BOT");
