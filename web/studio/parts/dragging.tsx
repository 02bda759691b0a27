// Controls that show their effect while they are moved, and make one edit when they are let go.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { setUnfinished } from "./typing";

interface Dragged<Value> {
  value: Value;
  name: string;
  id?: string;
  /** With no value, the move is called off. */
  onMove?: (value?: Value) => void;
  onFinish: (value: Value) => unknown;
}

// A finger that has gone this far sideways means the slider, and not a scroll.
const SLIDE_PIXELS = 6;
// Presses of the arrow keys make one edit, until there is this long a pause.
const KEY_PAUSE_MILLISECONDS = 700;
// A range whose ends differ by this factor is logarithmic, with so many steps.
const WIDE_RATIO = 100;
const LOG_STEPS = 200;

/** How a slider's place stands for a value. */
function scaleOf(least: number, most: number, step: number) {
  if (least <= 0 || most / least < WIDE_RATIO || (step === 1 && Number.isInteger(least))) {
    return { min: least, max: most, step, placeOf: Number, valueAt: Number };
  }
  const span = Math.log(most / least);
  return {
    min: 0,
    max: LOG_STEPS,
    step: 1,
    placeOf: (value: number) => Math.round((Math.log(value / least) / span) * LOG_STEPS),
    valueAt: (place: number) =>
      Number((least * Math.exp((place / LOG_STEPS) * span)).toPrecision(3)),
  };
}

export function Slider(props: Dragged<number> & { least: number; most: number; step: number }) {
  const { value, name, id, onMove, onFinish, least, most, step } = props;
  const touch = useRef<{ x: number; state: "unsure" | "slide" | "scroll" } | undefined>(undefined);
  const moved = useSignal<number | undefined>(undefined);
  const { placeOf, valueAt, ...range } = scaleOf(least, most, step);
  const pause = useRef<number | undefined>(undefined);
  const isKeyed = useRef(false);
  const finish = () => {
    clearTimeout(pause.current);
    if (isKeyed.current) setUnfinished();
    isKeyed.current = false;
    const next = moved.peek();
    if (next !== undefined) onFinish(next);
    moved.value = undefined;
  };
  const callOff = (input: HTMLInputElement) => {
    moved.value = undefined;
    onMove?.();
    input.value = String(placeOf(value));
  };
  return (
    <input
      id={id}
      type="range"
      aria-label={name}
      {...range}
      aria-valuetext={`${moved.value ?? value}`}
      value={placeOf(moved.value ?? value)}
      onPointerDown={({ pointerType, clientX }) => {
        if (isKeyed.current) finish();
        touch.current = pointerType === "touch" ? { x: clientX, state: "unsure" } : undefined;
      }}
      onPointerMove={({ clientX }) => {
        if (touch.current && Math.abs(clientX - touch.current.x) > SLIDE_PIXELS) {
          touch.current.state = "slide";
        }
      }}
      // The browser cancels a pointer when it takes it for a scroll.
      onPointerCancel={({ currentTarget }) => {
        touch.current = { x: 0, state: "scroll" };
        callOff(currentTarget);
      }}
      onKeyDown={({ ctrlKey, metaKey }) => {
        touch.current = undefined;
        // Undo is for the edit that the keys have made.
        if (ctrlKey || metaKey) finish();
        else isKeyed.current = true;
      }}
      onInput={({ currentTarget }) => {
        if (touch.current?.state === "scroll") return callOff(currentTarget);
        moved.value = valueAt(currentTarget.valueAsNumber);
        if (touch.current?.state !== "unsure") onMove?.(moved.value);
      }}
      onChange={({ currentTarget }) => {
        if (touch.current?.state === "scroll") return callOff(currentTarget);
        if (!isKeyed.current) return finish();
        setUnfinished(finish);
        clearTimeout(pause.current);
        pause.current = window.setTimeout(finish, KEY_PAUSE_MILLISECONDS);
      }}
      // A drag that ends where it began brings no change event.
      onPointerUp={({ currentTarget }) => {
        if (moved.peek() === value) callOff(currentTarget);
      }}
      onBlur={({ currentTarget }) => {
        if (isKeyed.current) finish();
        else if (moved.peek() !== undefined) callOff(currentTarget);
      }}
    />
  );
}

export function ColourWell({ value, name, id, onMove, onFinish }: Dragged<string>) {
  const moved = useSignal<string | undefined>(undefined);
  const finish = () => {
    const colour = moved.peek();
    moved.value = undefined;
    if (colour) onFinish(colour);
  };
  return (
    <input
      id={id}
      type="color"
      aria-label={name}
      value={moved.value ?? value}
      onInput={({ currentTarget }) => {
        moved.value = currentTarget.value;
        // Escape in the picker puts the colour back, and brings no change event.
        onMove?.(moved.value === value ? undefined : moved.value);
      }}
      onChange={finish}
      onBlur={finish}
    />
  );
}
