import { useSignal } from "@preact/signals";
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

/** A lazy one builds what it holds only while it is open. */
export function Section(
  props: Parent & { title: string; id: string; isOpen?: boolean; isLazy?: boolean },
) {
  const { title, id, isOpen = false, isLazy, children } = props;
  const details = useRef<HTMLDetailsElement>(null);
  const isShown = useSignal(false);
  useLayoutEffect(() => {
    if (details.current) details.current.open = opened.get(id) ?? isOpen;
  }, [id, isOpen]);
  const onToggle = () => {
    isShown.value = Boolean(details.current?.open);
    opened.set(id, isShown.value);
  };
  return (
    <details id={id} ref={details} onToggle={onToggle}>
      <summary>{title}</summary>
      {(!isLazy || isShown.value) && children}
    </details>
  );
}

interface Choices {
  options: readonly string[];
  value: string;
  onPick: (word: string) => unknown;
  labelOf?: (word: string) => string;
}

export function Choice(props: Choices & { id?: string; name?: string }) {
  const { options, value, onPick, id, name, labelOf = titled } = props;
  return (
    <select
      id={id}
      aria-label={name}
      value={value}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      {options.map((word) => (
        <option key={word} value={word}>
          {word ? labelOf(word) : "None"}
        </option>
      ))}
    </select>
  );
}

/** Buttons of which one is pressed. */
export function Switcher({ options, value, onPick, labelOf = titled }: Choices) {
  return (
    <div class="switcher">
      {options.map((word) => (
        <Button key={word} aria-pressed={word === value} onPress={() => onPick(word)}>
          {labelOf(word)}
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

// More words than this take the row's whole width.
const MOST_BESIDE_A_LABEL = 8;

/** A row of words, of which any may be picked. */
export function Chips(props: {
  label: string;
  title?: string;
  words: readonly string[];
  picked: readonly string[];
  hasAll?: boolean;
  /** It is told of the one word that changes, or else `onPick` of all that are then picked. */
  onSwitch?: (word: string, isOn: boolean) => unknown;
  onPick?: (picked: string[]) => unknown;
}) {
  const { label, title, words, picked, hasAll, onSwitch, onPick } = props;
  const isAll = words.every((word) => picked.includes(word));
  const flip = (word: string) =>
    onSwitch
      ? onSwitch(word, !picked.includes(word))
      : onPick?.(words.filter((each) => picked.includes(each) !== (each === word)));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend cannot lie in a row.
    <div
      class={words.length > MOST_BESIDE_A_LABEL ? "row tall wide" : "row tall"}
      role="group"
      aria-label={label}
      title={title}
    >
      <span>{titled(label)}</span>
      <div class="chips">
        {words.map((word) => (
          <Button key={word} aria-pressed={picked.includes(word)} onPress={() => flip(word)}>
            {titled(word)}
          </Button>
        ))}
        {hasAll && (
          <Button aria-pressed={isAll} onPress={() => onPick?.(isAll ? [] : [...words])}>
            All
          </Button>
        )}
      </div>
    </div>
  );
}

/** Shows an element that outlives the panels, such as a canvas. */
export function Holder({ element }: { element: HTMLElement }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div class="holder" ref={holder} />;
}
