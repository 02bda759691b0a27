type Child = Node | string | false | undefined;
type Tags = HTMLElementTagNameMap;

/** Children that are strings stay text. */
export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export const box = (className: string, ...children: Child[]) =>
  make("div", { className }, ...children);

export const button = (label: string, onPress: () => unknown, className = "") =>
  make("button", { type: "button", className, onclick: () => attempt(onPress) }, label);

export const titled = (word: string) =>
  word.charAt(0).toUpperCase() + word.slice(1).replace(/[_-]/g, " ");

export const row = (label: string, ...controls: Child[]) =>
  make("label", { className: "row" }, make("span", {}, titled(label)), ...controls);

export const section = (title: string, open: boolean, ...children: Child[]) =>
  make("details", { open }, make("summary", {}, title), ...children);

export function choice(options: readonly string[], value: string, onPick: (word: string) => void) {
  const select = make(
    "select",
    {},
    ...options.map((word) => new Option(titled(word || "none"), word)),
  );
  return Object.assign(select, { value, onchange: () => onPick(select.value) });
}

export function tick(checked: boolean, onChange: (checked: boolean) => void) {
  const input = make("input", { type: "checkbox", checked });
  return Object.assign(input, { onchange: () => onChange(input.checked) });
}

/** Buttons of which one is pressed. */
export function switcher(labels: readonly string[], onPick: (label: string) => void) {
  const buttons = labels.map((label) => button(titled(label), () => pick(label)));
  function pick(label: string): void {
    buttons.forEach((each, index) => {
      each.ariaPressed = String(labels[index] === label);
    });
    onPick(label);
  }
  return { element: box("switcher", ...buttons), pick };
}

export function dialog(title: string, ...children: Child[]): HTMLDialogElement {
  const heading = box(
    "heading",
    make("h2", {}, title),
    button("Close", () => element.close()),
  );
  const element = make(
    "dialog",
    { ariaLabel: title, onclose: () => element.remove() },
    heading,
    ...children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

let fading = 0;

export function tell(message: string, isFault = false): void {
  const notice = document.getElementById("notice") as HTMLElement;
  // A popover shows over an open dialog.
  Object.assign(notice, {
    textContent: message,
    className: isFault ? "fault" : "",
    popover: "manual",
  });
  notice.hidePopover();
  notice.showPopover();
  clearTimeout(fading);
  fading = window.setTimeout(() => notice.hidePopover(), isFault ? 9000 : 3000);
}

let waiting = 0;

/** The page shows that it is busy meanwhile, and any failure as a notice. */
export async function attempt(work: () => unknown): Promise<void> {
  waiting += 1;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    tell((error as Error).message, true);
  } finally {
    waiting -= 1;
    document.body.ariaBusy = String(waiting > 0);
  }
}
