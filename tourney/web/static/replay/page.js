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

/** Whether most of an element is on the screen, or it fills most of the screen, as under a zoom. */
export function isInView(element) {
  const [box, view] = [element.getBoundingClientRect(), visualViewport];
  const shown = (start, length, viewStart, viewLength) =>
    (Math.min(start + length, viewStart + viewLength) - Math.max(start, viewStart)) / Math.min(length, viewLength);
  const across = shown(box.left, box.width, view.offsetLeft, view.width);
  return !document.hidden && Math.min(across, shown(box.top, box.height, view.offsetTop, view.height)) >= 0.75;
}

export const clock = (seconds) =>
  `${Math.floor((seconds + 0.05) / 60)}:${String(Math.floor(seconds + 0.05) % 60).padStart(2, "0")}`;
