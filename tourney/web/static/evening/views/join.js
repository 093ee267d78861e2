// The first view: a judge gives a name and consent, and takes a seat.

import { count, make } from "../../dom.js";
import { EquipmentCheck } from "../equipment.js";
import { masthead } from "./widgets.js";

function whereIsMySeat({ inAnotherTab, inAnotherBrowser }) {
  if (inAnotherTab) return `You have a seat already, as ${inAnotherTab}. It is open in another tab.`;
  if (inAnotherBrowser)
    return `The seat of ${inAnotherBrowser} has moved to another browser. To bring it back here, ask the organiser to free it again.`;
  return null;
}

const whyNoSeat = ({ over }) =>
  over
    ? "The tournament is over: its last round has been played."
    : "Every seat is taken. If one is yours from another browser, ask the organiser to free it.";

export function join(first, { ask }) {
  const name = make("input", {
    type: "text",
    id: "name",
    maxLength: 40,
    required: true,
    autocomplete: "off",
    autofocus: true,
  });
  const agrees = make("input", { type: "checkbox", id: "agrees", required: true });
  const submit = make("button.primary.large", { id: "join" }, "Take a seat");
  const [problem, back] = [make("p.problem", { role: "alert" }), make("p.muted")];
  const [moved, claim] = [
    make("p"),
    make("button.primary.large", { id: "claim", onclick: () => ask("claim") }, "Use it in this tab"),
  ];
  const seat = make("div.panel.stack.notice", { id: "seat" }, moved, claim);
  const form = make(
    "form.panel.stack",
    {},
    make(
      "p",
      {},
      `${count(first.rounds, "round")} of ${count(first.minutes, "minute")}. `,
      first.rules === "deathmatch"
        ? ""
        : "Some of your opponents are people and some are programs. Can you tell which?",
    ),
    make(
      "label.stack",
      {},
      make("span", {}, "Your name ", make("span.muted", {}, "(in play you wear an alias)")),
      name,
    ),
    back,
    make("label.consent", {}, agrees, make("span", {}, first.consent)),
    submit,
    problem,
  );
  const equipment = first.leastFps === null ? null : new EquipmentCheck();
  form.onsubmit = async (event) => {
    event.preventDefault();
    [submit.disabled, problem.textContent] = [true, ""];
    const found = (await equipment?.result()) ?? {};
    submit.disabled = false;
    ask("join", { name: name.value, agrees: agrees.checked, equipment: found });
  };
  return {
    element: make("div.narrow", {}, masthead("Human or bot?"), make("div.stack", {}, seat, equipment?.element, form)),
    problem: (why) => (problem.textContent = why),
    page(page) {
      const { room, awaited } = page;
      form.hidden = !room && !awaited.length;
      if (equipment) {
        equipment.element.hidden = form.hidden || page.leastFps === null;
        equipment.require(equipment.element.hidden ? 0 : page.leastFps);
      }
      moved.textContent = whereIsMySeat(page) ?? (form.hidden ? whyNoSeat(page) : "");
      [seat.hidden, claim.hidden] = [!moved.textContent, !page.inAnotherTab];
      back.textContent = awaited.length ? `Coming back? Give the same name: ${awaited.join(", ")}.` : "";
    },
  };
}
