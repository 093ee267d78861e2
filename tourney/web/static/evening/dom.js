/** An element, from `tag.class.class`. Text children stay text. */
export function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter((child) => child !== null && child !== false && child !== undefined));
  return element;
}

export const panel = (title, ...children) => make("section.panel", {}, make("h2", {}, title), ...children);

export const verdict = (said) => make(`b.${said}`, {}, said.toUpperCase());

export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function masthead(title, detail = "") {
  const brand = make("span.brand", {}, "tourney");
  return make("header.masthead", {}, make("div", {}, brand, make("h1", {}, title)), make("div.muted", {}, detail));
}

/** The button by which a judge says that they can go on. */
export function readyButton(ask, label) {
  const button = make("button.primary.large", { id: "ready" }, label);
  let ready = false;
  button.onclick = () => ask("ready", { ready: !ready });
  button.show = (isReady) => {
    ready = isReady;
    button.textContent = ready ? "Wait, not yet" : label;
    button.classList.toggle("primary", !ready);
  };
  return button;
}
