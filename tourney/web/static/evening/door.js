import { count, make, masthead } from "./dom.js";

export function door(first, ask) {
  const name = make("input", { type: "text", id: "name", maxLength: 40, required: true, autocomplete: "off", autofocus: true });
  const agrees = make("input", { type: "checkbox", id: "agrees", required: true });
  const join = make("button.primary.large", { id: "join" }, "Take a seat");
  const [problem, back] = [make("p.problem", { role: "alert" }), make("p.muted")];
  const form = make(
    "form.panel.stack",
    {},
    make("p", {}, `${count(first.rounds, "round")} of ${count(first.minutes, "minute")}. `, first.rules === "deathmatch" ? "" : "Some of your opponents are people and some are programs. Can you tell which?"),
    make("label.stack", {}, make("span", {}, "Your name ", make("span.muted", {}, "(in play you wear an alias)")), name),
    back,
    make("label.consent", {}, agrees, make("span", {}, first.consent)),
    join,
    problem,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    ask("join", { name: name.value, agrees: agrees.checked });
  };
  return {
    element: make("div.narrow", {}, masthead("Human or bot?"), form),
    problem: (why) => (problem.textContent = why),
    page({ room, awaited }) {
      join.disabled = !room && !awaited.length;
      problem.textContent = join.disabled ? "Every seat is taken." : "";
      back.textContent = awaited.length ? `Coming back? Give the same name: ${awaited.join(", ")}.` : "";
    },
  };
}
