import type { Panning } from "./panning";
import { Button } from "./widgets";

const ZOOM_STEP = 1.6;

export function ZoomButtons({ panning }: { panning: Panning }) {
  return (
    <>
      <Button aria-label="Zoom out" onPress={() => panning.zoomBy(1 / ZOOM_STEP)}>
        −
      </Button>
      <Button aria-label="Zoom in" onPress={() => panning.zoomBy(ZOOM_STEP)}>
        +
      </Button>
      <Button onPress={() => panning.showAll()}>Fit</Button>
    </>
  );
}
