import type { ReadonlySignal } from "@preact/signals";
import type { Viewer } from "../../viewer/viewer";
import { Button } from "../parts/widgets";

/** It points north, and a press turns the view that way. `azimuth` is the camera's, in radians. */
export function Compass({ viewer, azimuth }: { viewer: Viewer; azimuth: ReadonlySignal<number> }) {
  return (
    <Button
      class="compass"
      aria-label="Face north"
      title="Face north, as Plan and Pixel art do. The right button or two fingers turn the view."
      onPress={() => viewer.orbit.turn(-viewer.orbit.azimuth)}
    >
      <svg viewBox="-20 -20 40 40" aria-hidden="true" style={{ rotate: `${azimuth.value}rad` }}>
        <path d="M0-8l4 11h-8z" fill="#f0705c" />
        <path d="M0 14l4-11h-8z" fill="currentcolor" />
        <text y="-9.5">N</text>
      </svg>
    </Button>
  );
}
