// Finding and making elements. Text only ever goes in as text, never as markup.

/** The first element under `root` that matches; the page is broken if it is not a `kind`. */
export function find<T extends Element>(root: ParentNode, selector: string, kind: new () => T): T {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function part(root: ParentNode, name: string): HTMLElement {
  return find(root, `.${name}`, HTMLElement);
}

export function button(root: ParentNode, name: string, action: () => void): HTMLButtonElement {
  const found = find(root, `button.${name}`, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

/** Greys a button out. Unlike `disabled`, this does not take the keyboard's focus from it. */
export function dim(control: HTMLElement, isDimmed: boolean): void {
  control.setAttribute("aria-disabled", String(isDimmed));
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function fill(root: HTMLElement, template: string): void {
  root.append(find(document, `#${template}`, HTMLTemplateElement).content.cloneNode(true));
}

export function download(name: string, text: string): void {
  const link = make("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
