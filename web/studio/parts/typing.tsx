// Fields that are typed in. What is typed stays as it is until it is finished, whatever else changes.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { tell } from "../status";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

let finishUnfinished: (() => void) | undefined;

export const isTyping = () => Boolean(finishUnfinished);

/** Takes what is being typed as Enter would, before something acts on the recipe. */
export const finishTyping = () => finishUnfinished?.();

/** For a control whose edit is under way: how to finish it. With nothing, it is over. */
export function setUnfinished(finish?: () => void): void {
  finishUnfinished = finish;
}

interface FieldProps<Value> {
  value: Value;
  /** What it is called, in messages. */
  name: string;
  id?: string;
  onFinish: (value: Value) => unknown;
}

type TextProps = FieldProps<string> & {
  mayBeEmpty?: boolean;
  placeholder?: string;
  class?: string;
  /** The id of its suggestions. */
  list?: string;
  inputMode?: "decimal" | "text";
};

/**
 * Setting an input's value puts the caret at its end. If a refusal or another tab did that to
 * selected text, what was meant to replace the value would be added to it.
 */
function useLastingSelection() {
  const element = useRef<HTMLInputElement>(null);
  const input = element.current;
  const isSelected =
    input === document.activeElement &&
    input?.selectionStart === 0 &&
    input.selectionEnd === input.value.length;
  useLayoutEffect(() => {
    if (isSelected) input.select();
  });
  return element;
}

export function TextField({ value, name, onFinish, mayBeEmpty, ...rest }: TextProps) {
  const typed = useSignal<string | undefined>(undefined);
  // A browser suggests only what matches the text, so a click puts that aside to show them all.
  const isBrowsing = useSignal(false);
  const element = useLastingSelection();
  const drop = () => {
    isBrowsing.value = false;
    typed.value = undefined;
    finishUnfinished = undefined;
  };
  const finish = () => {
    isBrowsing.value = false;
    const text = typed.peek()?.trim();
    if (text === undefined) return;
    drop();
    if (!text && !mayBeEmpty) tell(`${name} cannot be empty, and stays ${value}.`, true);
    else onFinish(text);
  };
  return (
    <input
      {...rest}
      ref={element}
      type="text"
      aria-label={name}
      autocomplete="off"
      spellcheck={false}
      value={typed.value ?? (isBrowsing.value ? "" : value)}
      placeholder={(isBrowsing.value && value) || rest.placeholder}
      onPointerDown={() => (isBrowsing.value = Boolean(rest.list))}
      onInput={(event) => {
        typed.value = event.currentTarget.value;
        finishUnfinished = finish;
      }}
      onChange={finish}
      onBlur={finish}
      onKeyDown={({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) finish();
        if (key === "Escape") drop();
      }}
    />
  );
}

type NumberProps = Omit<FieldProps<number>, "value"> & {
  value: number | null;
  isSigned?: boolean;
  /** Without it, the field may not be emptied. */
  onEmpty?: () => unknown;
  emptyMeans?: string;
};

/** The browser's own number field would read "1,5" as 15, and a slip as nothing. */
export function NumberField(props: NumberProps) {
  const { value, name, id, onFinish, isSigned, onEmpty, emptyMeans = "Auto" } = props;
  const finish = (text: string) => {
    if (!text) return onEmpty?.();
    if (NUMBER.test(text) && Number.isFinite(Number(text))) return onFinish(Number(text));
    const hint = text.includes(",") ? " Write it with no comma, as in 1200.5." : "";
    tell(`${name} stays ${value ?? "empty"}: "${text}" is not a number.${hint}`, true);
  };
  return (
    <TextField
      id={id}
      name={name}
      class="number"
      // A phone's number pad has no minus.
      inputMode={isSigned ? "text" : "decimal"}
      value={String(value ?? "")}
      mayBeEmpty={Boolean(onEmpty)}
      placeholder={onEmpty && emptyMeans}
      onFinish={finish}
    />
  );
}
