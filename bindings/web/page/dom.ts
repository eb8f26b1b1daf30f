// Builds the page's elements. Nothing here parses HTML, so users' text stays text.

export type Child = Node | string | false | undefined;

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** With escapes for the characters that could hide or reorder text. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (found, at: number) => {
    // Persian and emoji need their joiners.
    const isBeyondAscii = text.charCodeAt(at - 1) > 127 && text.charCodeAt(at + 1) > 127;
    if (isBeyondAscii && /\p{Join_Control}/u.test(found)) return found;
    return `\\u{${(found.codePointAt(0) ?? 0).toString(16)}}`;
  });
}

/** Someone else's words, set apart so that they cannot pass for the page's. */
export function quoted(text: string): HTMLElement {
  return element("bdi", { class: "quoted" }, visible(text));
}

export function code(text: string): HTMLElement {
  return element("code", {}, visible(text));
}

export function counted(count: number, noun: string): Text {
  return new Text(`${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`);
}

/** Our words, in which each string that is filled in is quoted. */
export function sentence(ours: TemplateStringsArray, ...values: (Node | string | number)[]): Node {
  const whole = element("span");
  ours.forEach((part, i) => {
    const value = values[i];
    whole.append(part);
    if (typeof value === "string") whole.append(quoted(value));
    else if (value !== undefined)
      whole.append(typeof value === "number" ? value.toLocaleString("en") : value);
  });
  return whole;
}

export function namesOf(files: { name: string }[]): Node {
  return element("span", {}, ...files.flatMap(({ name }, i) => [i > 0 && ", ", quoted(name)]));
}

export function list(title: string, items: Child[]): Child {
  const rows = element("ul");
  for (const item of items) if (item) rows.append(element("li", {}, item));
  return rows.hasChildNodes() && element("div", { class: "list" }, element("h4", {}, title), rows);
}

export function fact(name: string, value: string): HTMLElement {
  return element("p", { class: "fact" }, element("span", {}, name), " ", code(value));
}

export function button(label: string, act: () => void): HTMLButtonElement {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", act);
  return made;
}

export function labelled(label: string, field: HTMLElement, hint?: string): HTMLElement {
  return element(
    "label",
    {},
    label,
    hint && element("span", { class: "hint" }, ` (${hint})`),
    field,
  );
}

export function option(field: HTMLInputElement, label: Child): HTMLElement {
  return element("label", { class: "option" }, field, label);
}
