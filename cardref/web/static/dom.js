export const byId = (id) => document.getElementById(id);

// Strings become text nodes, never markup: they hold the players' names.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
