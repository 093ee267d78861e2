// What a participant reads and fills in, before and after the clips. Each function gives the contents of one card.

import { make } from "../dom.js";

const buttons = (...children) => make("div.buttons", {}, children);
// The server has made this HTML from the lab's Markdown, and nothing in it can run.
const prose = (html) => make("div.prose", { innerHTML: html });
const exit = (url, label) =>
  url && buttons(make("button.primary", { id: "exit", onclick: () => location.assign(url) }, label));

export const message = (heading, ...lines) => [make("h2", {}, heading), ...lines.map((line) => make("p", {}, line))];

export const unfitDevice = (problem) =>
  message("Device check", problem, "You can open the same link on another device, or in another browser.");

export const full = () =>
  message(
    "This study is full",
    "It has all the participants that it needs. We have stored nothing about you.",
    "If a recruitment site sent you, please return the study there.",
  );

export const busy = () =>
  message(
    "Every place is taken just now",
    "One may come free in a few minutes, and this page will then go on by itself. We have stored nothing about you.",
    "If you would rather not wait, and a recruitment site sent you, please return the study there.",
  );

export function askForId({ idParameter, idPattern }) {
  const name = idParameter === "PROLIFIC_PID" ? "Prolific ID" : "participant ID";
  const input = make("input", { id: "given-id", type: "text", required: true, autocomplete: "off", spellcheck: false });
  input.oninput = () => input.setCustomValidity("");
  const onsubmit = (event) => {
    event.preventDefault();
    const [query, id] = [new URLSearchParams(location.search), input.value.trim()];
    query.append(idParameter, id);
    if (new RegExp(`^${idPattern}$`).test(id)) return location.replace(`?${query}`);
    input.setCustomValidity(`That is not a ${name}.`);
    input.reportValidity();
  };
  return [
    ...message(
      "Who are you?",
      `The link does not have your ${name}. Open the study from the site that invited you, or paste the ID here.`,
    ),
    make("form", { onsubmit }, make("label", {}, `Your ${name}`, input), make("button.primary", {}, "Continue")),
  ];
}

/** `onAgree` is given the element in which to tell of trouble, and settles once it has its answer. */
export function consent({ html }, onAgree, onDecline) {
  const problem = make("p.problem", { role: "alert", hidden: true });
  const decline = make("button", { id: "decline", onclick: onDecline }, "I do not agree");
  const agree = make("button.primary", { id: "agree" }, "I agree to take part");
  agree.onclick = () => {
    agree.disabled = decline.disabled = true;
    onAgree(problem).finally(() => (agree.disabled = decline.disabled = false));
  };
  const checked = make("p.muted", {}, "✓ Device check: this browser can show the clips.");
  return [checked, prose(html), problem, buttons(agree, decline)];
}

export const declined = ({ url }) => [
  ...message(
    "You are not taking part",
    "We have stored nothing about you. If a recruitment site sent you, please return the study there.",
  ),
  exit(url, "Leave the study"),
];

export function questionnaire({ questions }, onSubmit) {
  const send = make("button.primary", { id: "hand-in" }, "Continue");
  const onsubmit = (event) => {
    event.preventDefault();
    const given = new FormData(event.target);
    const answer = ({ choices }, n) => (choices.length ? choices[given.get(`q${n}`)] : given.get(`q${n}`)) ?? "";
    onSubmit(Object.fromEntries(questions.map((each, n) => [each.name, answer(each, n)])));
  };
  return [make("h2", {}, "About you"), make("form", { onsubmit }, questions.map(question), send)];
}

function question({ text, choices, optional }, number) {
  const [field, label] = [{ name: `q${number}`, required: !optional }, optional ? `${text} (optional)` : text];
  if (!choices.length) return make("label", {}, label, make("input", { ...field, type: "text", maxLength: 300 }));
  const choice = (words, value) => make("label", {}, make("input", { ...field, type: "radio", value }), words);
  return make("fieldset", {}, make("legend", {}, label), choices.map(choice));
}

const BRIEFINGS = {
  single: [
    "Human or bot?",
    "You will watch short clips of a deathmatch. In each, the camera follows the character marked ▼. Decide whether a " +
      "person or a program (a bot) was playing it.",
  ],
  pair: [
    "Which is the human?",
    "You will watch two clips, A and then B. In each, the camera follows the character marked ▼. A person was playing " +
      "one of the two, and a program (a bot) the other.",
  ],
};

export const briefing = (task, isPractice, onclick) => [
  ...message(
    ...BRIEFINGS[task],
    "Colours mean nothing. A clip plays only while you can see it, and you can vote once it has ended.",
    ...(isPractice ? ["The first clip is for practice, and does not count."] : []),
  ),
  buttons(make("button.primary", { id: "begin", onclick }, "Start")),
];

export const finished = ({ html, code, url }, isPreview) => [
  ...message("Thank you", "You have judged every clip there is for you, and your votes are saved."),
  html && prose(html),
  code && make("p", {}, "Your completion code: ", make("span", { id: "code" }, code)),
  url && isPreview
    ? make("p.muted", {}, `A participant now gets a button that leads to ${url}`)
    : exit(url, "Complete the study"),
];
