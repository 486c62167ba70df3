// Small helpers for the document. Text is only ever set as text, never as markup.

export const byId = (id) => document.getElementById(id);

/** Strings among `children` become text nodes. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Assigns only what differs, so that it can be called in every frame. */
export function update(id, properties) {
  const node = byId(id);
  for (const [name, value] of Object.entries(properties)) {
    if (node[name] !== value) node[name] = value;
  }
}

export function setPressed(node, isPressed) {
  const value = String(isPressed);
  if (node.getAttribute("aria-pressed") !== value) node.setAttribute("aria-pressed", value);
}

/** With no message, the alert is hidden. */
export function setAlert(message = "") {
  update("alert", { hidden: message === "" });
  update("alert-text", { textContent: message });
}

/** Wraps a handler, so that whatever it throws is shown. */
export const alerting = (handler) => async (...values) => {
  try {
    await handler(...values);
  } catch (error) {
    setAlert(error.message);
  }
};

/** Resolves once the browser has drawn what the document now holds, unless the tab is hidden. */
export const painted = () => new Promise((resolve) => {
  if (document.hidden) resolve();
  requestAnimationFrame(() => setTimeout(resolve));
});

/** An SVG is shown as an image, in which nothing can run. Returns its address. */
export function setPicture(image, svg) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  return image.src;
}

export function showPicture(title, svg, fileName) {
  update("picture-title", { textContent: title });
  update("picture-image", { alt: title });
  update("picture-download", { href: setPicture(byId("picture-image"), svg), download: fileName });
  byId("picture").showModal();
}

export function download(bytes, fileName) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
