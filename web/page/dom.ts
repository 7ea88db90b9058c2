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

/** Sets the text of a part. An unchanged one is left alone, or a screen reader would repeat it. */
export function say(root: ParentNode, name: string, text: string): void {
  const element = part(root, name);
  if (element.textContent !== text) element.textContent = text;
}

export function field<T extends Element>(root: ParentNode, name: string, kind: new () => T): T {
  return find(root, `[name=${name}]`, kind);
}

/** The controls of a form that together hold a record of texts, each named for its key. */
export class TextFields<T extends Record<keyof T, string>> {
  private readonly controls: [keyof T, HTMLInputElement][];

  constructor(root: ParentNode, names: (keyof T & string)[], onInput: () => void) {
    // A menu and a text area have a `value` as well.
    this.controls = names.map((name) => [name, field(root, name, HTMLElement) as HTMLInputElement]);
    for (const [, control] of this.controls) control.addEventListener("input", onInput);
  }

  get value(): T {
    return Object.fromEntries(this.controls.map(([name, control]) => [name, control.value])) as T;
  }

  set value(texts: T) {
    for (const [name, control] of this.controls) control.value = texts[name];
  }
}

export function onSubmit(root: ParentNode, selector: string, action: () => void): void {
  find(root, selector, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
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

/** On a narrow screen a result lies below its form, out of sight. */
export function reveal(element: HTMLElement): void {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView({ block: "nearest" });
}

export function download(name: string, text: string): void {
  const link = make("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
