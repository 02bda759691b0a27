import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { titled } from "../recipes";
import { attempt } from "../status";
import { finishTyping } from "./typing";

export interface Parent {
  children?: ComponentChildren;
}

type ButtonProps = { onPress: () => unknown } & ButtonHTMLAttributes<HTMLButtonElement>;

export function Button({ onPress, ...rest }: ButtonProps) {
  const press = () => {
    // Safari gives a button no focus, so the field would not hear of the click.
    finishTyping();
    void attempt(onPress);
  };
  return <button type="button" onClick={press} {...rest} />;
}

export function Row({ label, title, children }: Parent & { label: string; title?: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among its children.
    <label class="row" title={title}>
      <span>{titled(label)}</span>
      {children}
    </label>
  );
}

// Sections stay as they were left while another workspace is on screen.
const opened = new Map<string, boolean>();

export function Section(props: Parent & { title: string; id: string; isOpen?: boolean }) {
  const { title, id, isOpen = false, children } = props;
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (details.current) details.current.open = opened.get(id) ?? isOpen;
  }, [id, isOpen]);
  return (
    <details id={id} ref={details} onToggle={(event) => opened.set(id, event.currentTarget.open)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

interface Choices {
  options: readonly string[];
  value: string;
  onPick: (word: string) => unknown;
}

export function Choice(props: Choices & { id?: string; labelOf?: (word: string) => string }) {
  const { options, value, onPick, id, labelOf = titled } = props;
  return (
    <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
      {options.map((word) => (
        <option key={word} value={word}>
          {word ? labelOf(word) : "None"}
        </option>
      ))}
    </select>
  );
}

/** Buttons of which one is pressed. */
export function Switcher({ options, value, onPick }: Choices) {
  return (
    <div class="switcher">
      {options.map((word) => (
        <Button key={word} aria-pressed={word === value} onPress={() => onPick(word)}>
          {titled(word)}
        </Button>
      ))}
    </div>
  );
}

export function Tick(props: { isOn: boolean; onSwitch: (isOn: boolean) => unknown; id?: string }) {
  const { isOn, onSwitch, id } = props;
  return (
    <input
      id={id}
      type="checkbox"
      checked={isOn}
      onChange={(event) => onSwitch(event.currentTarget.checked)}
    />
  );
}

/** A tick for each word, with the word beside it. */
export function Ticks(props: {
  words: readonly string[];
  ticked: readonly string[];
  onSwitch: (word: string, isOn: boolean) => unknown;
}) {
  return props.words.map((word) => (
    // biome-ignore lint/a11y/noLabelWithoutControl: a Tick is an input.
    <label key={word}>
      <Tick isOn={props.ticked.includes(word)} onSwitch={(isOn) => props.onSwitch(word, isOn)} />
      {word}
    </label>
  ));
}

/** Shows an element that outlives the panels, such as a canvas. */
export function Holder({ element }: { element: HTMLElement }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div class="holder" ref={holder} />;
}
