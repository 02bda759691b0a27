interface Light {
  horizon: string;
  zenith: string;
  sun: string;
  ambient: string;
  strength: number; // of the sun, beside noon's
  height: number;
}

export const HOURS = {
  dawn: {
    horizon: "#f6d9c8",
    zenith: "#8f9bcf",
    sun: "#ffc9b0",
    ambient: "#d9cdee",
    strength: 0.9,
    height: 0.3,
  },
  noon: {
    horizon: "#dcebf0",
    zenith: "#7db4e2",
    sun: "#fff1d8",
    ambient: "#e2eeff",
    strength: 1,
    height: 0.62,
  },
  overcast: {
    horizon: "#d6dadb",
    zenith: "#a3adb5",
    sun: "#e8ecec",
    ambient: "#f2f5f8",
    strength: 0.25,
    height: 0.9,
  },
  golden: {
    horizon: "#fbe0aa",
    zenith: "#7aa6c8",
    sun: "#ffc060",
    ambient: "#d8d2dc",
    strength: 1.4,
    height: 0.3,
  },
  dusk: {
    horizon: "#d8969a",
    zenith: "#454686",
    sun: "#f08f86",
    ambient: "#9490d0",
    strength: 0.6,
    height: 0.2,
  },
} satisfies Record<string, Light>;

export type Hour = keyof typeof HOURS;
