// Controls that show their effect while they are moved, and make one edit when they are let go.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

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

export function Slider(props: Dragged<number> & { least: number; most: number; step: number }) {
  const { value, name, id, onMove, onFinish, least, most, step } = props;
  const touch = useRef<{ x: number; state: "unsure" | "slide" | "scroll" } | undefined>(undefined);
  const moved = useSignal<number | undefined>(undefined);
  const callOff = (input: HTMLInputElement) => {
    moved.value = undefined;
    onMove?.();
    input.value = String(value);
  };
  return (
    <input
      id={id}
      type="range"
      aria-label={name}
      min={least}
      max={most}
      step={step}
      value={moved.value ?? value}
      onPointerDown={({ pointerType, clientX }) => {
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
      onKeyDown={() => {
        touch.current = undefined;
      }}
      onInput={({ currentTarget }) => {
        if (touch.current?.state === "scroll") return callOff(currentTarget);
        moved.value = currentTarget.valueAsNumber;
        if (touch.current?.state !== "unsure") onMove?.(moved.value);
      }}
      onChange={({ currentTarget }) => {
        if (touch.current?.state === "scroll") return callOff(currentTarget);
        onFinish(currentTarget.valueAsNumber);
        moved.value = undefined;
      }}
      // A drag that ends where it began brings no change event.
      onPointerUp={({ currentTarget }) => {
        if (moved.peek() === value) callOff(currentTarget);
      }}
      onBlur={({ currentTarget }) => moved.peek() === undefined || callOff(currentTarget)}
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
