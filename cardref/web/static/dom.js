export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// `el("p.quiet", {id}, ...children)`. Strings become text nodes, never markup: they hold the players' names.
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".").filter(Boolean);
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  node.append(...present(children));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role" || name === "list") node.setAttribute(name, value);
    else node[name] = value;
  }
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

const drawn = new WeakMap();

// Only if `data` has changed: drawing again would lose the focus, and make a screen reader repeat itself.
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  fill(node, draw());
}

export const button = (label, onclick, kind = "") => el(`button.${kind}`, { type: "button", onclick }, label);

export const labelled = (label, control) => el("label.field", el("span", label), control);

// `options` are pairs of a value and its label.
export function select(options, value, properties = {}) {
  return el("select", { ...properties, value }, options.map(([each, label]) => new Option(label, each)));
}

export function radios(name, legend, options, value, onchange) {
  const choice = ([each, label]) =>
    el("label.choice", el("input", { type: "radio", name, checked: each === value, onchange: () => onchange(each) }), el("span", label));
  return el("fieldset.choices", el("legend", legend), el("div", options.map(choice)));
}

export const panel = (title, ...children) => el("section.panel", el("h2", title), children);
