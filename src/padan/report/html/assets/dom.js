// What all views share. Users' text reaches the page only as text nodes.
"use strict";

/** An element. Attributes that start with `on` are listeners; absent children are skipped. */
function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, ...children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child !== false && child != null) node.append(child);
  return node;
}

/** The attributes that give a user's text its own direction and, for Japanese, its own glyphs. */
const scriptOf = (text) => ({ dir: "auto", lang: /[\u3040-\u30ff]/.test(text) ? "ja" : "" });
const own = (text) => el("span.own", scriptOf(text), text);
const directionOf = (text) => (own(text).matches(":dir(rtl)") ? "rtl" : "ltr");
const soft = (...children) => el("span.soft", {}, ...children);
const note = (text) => el("p.note", {}, text);
const button = (text, onclick, kind = "") => el(`button.${kind}`, { type: "button", onclick }, text);
const field = (text, control, kind = "") => el(`label.${kind}`, {}, text, control);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFC").toLowerCase();

/** A menu of `[value, text]`. */
function menu(options, attributes = {}) {
  return el("select", attributes, options.map(([value, text]) => el("option", { value }, text)));
}

/**
 * Fill `list` with the first items, and a button that adds more.
 * A printout gets up to `printedSize` of them, and says how many it lacks.
 */
function paged(list, items, render, size, firstSize = size, printedSize = 0) {
  const show = (from, count) => {
    const nodes = items.slice(from, from + count).map((item, i) => render(item, from + i));
    const next = from + nodes.length;
    const rest = items.length - next;
    for (const node of nodes) list.append(node);
    if (rest <= 0) return nodes;

    const text = rest > size ? `Show ${size} more of ${number(rest)}` : `Show the other ${number(rest)}`;
    const onclick = () => {
      holder.remove();
      const [first] = show(next, size);
      first.tabIndex = -1;
      first.focus({ preventScroll: true });
    };
    const onprinting = () => {
      if (next >= printedSize) return;
      holder.remove();
      show(next, printedSize - next);
    };
    const parts = [button(text, onclick, "link.on-screen"), el("span.soft.in-print", { dir: "ltr" }, `Not printed: ${number(rest)} more.`)];
    const holder = list.tagName === "TBODY"
      ? el("tr.more", { onprinting }, el("td", { colspan: nodes[0].children.length }, parts))
      : el(list.tagName === "UL" ? "li.more" : "div.more", { onprinting }, parts);
    list.append(holder);
    return nodes;
  };
  list.replaceChildren();
  show(0, firstSize);
  return list;
}

/** The details of what was clicked: beside the view, or on a phone above it. */
function detailsPanel(hint, onClose = () => {}) {
  let opener = null;
  const node = el("aside.card.panel", { "aria-label": "Details", "aria-live": "polite", tabindex: -1 }, soft(hint));
  const close = () => {
    if (node.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    fill(node, soft(hint)).classList.remove("open");
  };
  const dismiss = () => {
    close();
    onClose();
  };
  const open = (...children) => {
    const within = node.contains(document.activeElement);
    if (!within) opener = document.activeElement;
    fill(node, button("Close", dismiss, "close"), ...children).classList.add("open");
    if (within || opener.matches("[role=button]:focus-visible")) node.focus({ preventScroll: true });
  };
  return { node, open, close };
}

document.addEventListener("keydown", (event) => {
  // After a click with the mouse, the focus is anywhere but in the panel.
  if (event.key === "Escape") {
    const closers = [...document.querySelectorAll(".panel.open > .close")];
    closers.find((closer) => closer.checkVisibility())?.click();
  }
  if ((event.key === "Enter" || event.key === " ") && event.target.matches("[role=button]")) {
    event.preventDefault();
    event.target.click();
  }
});

document.getElementById("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
