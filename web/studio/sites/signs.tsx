// A sign for each tool and kind of thing, as strokes on a square of 24.

export const SIGNS: Record<string, string> = {
  select: "M6 3l13 9-6 1.5-3 6.5z",
  erase: "M4 15L14 5l6 6-8 8H8zM9 10l6 6M12 19h8",
  raise: "M2 20c5 0 5-7 10-7s5 7 10 7M12 10V3M9 6l3-3 3 3",
  lower: "M2 14c5 0 5 7 10 7s5-7 10-7M12 4v9M9 10l3 3 3-3",
  flatten: "M2 20l4-6h12l4 6M6 9h12M12 3v6",
  smooth: "M2 9l4-4 4 5 4-5 4 5 4-3M2 18c6-4 14 3 20-1",
  river: "M9 3c-7 6 7 9-3 18M15 3c-5 5 10 9 1 18",
  stream: "M13 3c-12 6 12 10-2 18",
  lake: "M4 12C2 5 12 3 16 6s8 5 3 11S6 21 4 12zM8 12c2-2 3 1 5 0s2-1 3 0",
  bridge: "M2 12c5-6 15-6 20 0M2 12v7h4c1-7 11-7 12 0h4v-7M7 5v4M12 4v3M17 5v4",
  plant: "M12 21v-9M8 16C2 16 3 9 7 9c-1-8 11-8 10 0 4 0 5 7-1 7zM9 21h6",
  rock: "M3 19l2-8 6-6 7 3 3 11zM11 5l1 7 9 7M12 12l-5 7",
  grove: "M8 21v-4M8 4l5 13H3zM17 21v-4M14 12l3-6 5 11h-9",
  bed: "M12 21v-9M7 4l3 2 2-3 2 3 3-2c1 11-11 11-10 0zM12 20c0-3-3-5-7-5 0 4 4 5 7 5s7-1 7-5c-4 0-7 2-7 5",
  field: "M3 4h18v16H3zM7.5 8v8M12 8v8M16.5 8v8",
  hedge: "M2 19v-7c0-5 6-6 7-2 1-5 6-5 7 0 1-4 6-3 6 2v7zM8 15h.1M16 15h.1",
  fence: "M6 20V5M12 20V5M18 20V5M2 9h20M2 15h20",
  path: "M5 21l2-3M10 15.5l4-1.5M16.5 11l-1-3M14 5l3-2",
  building: "M2 12l10-8 10 8M5 10v10h14V10M10 20v-6h4v6",
  town: "M2 20v-7l4-4 4 4v7M10 13V7l3-4 3 4v13M16 12h6v8H2M13 10v2",
};

export function Sign({ of }: { of: string }) {
  return (
    <svg class="sign" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SIGNS[of]} />
    </svg>
  );
}
