// What both pages do to the document.

export const part = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows a message in an element, or with none hides it. */
export function notify(element, message) {
  write(element, message ?? "");
  element.hidden = !message;
}

export const clock = (seconds) =>
  `${Math.floor((seconds + 0.05) / 60)}:${String(Math.floor(seconds + 0.05) % 60).padStart(2, "0")}`;
