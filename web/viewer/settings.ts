import { Vector2 } from "three";
import type { Hour } from "./hours";

export type Quality = "rich" | "light";

export interface Settings {
  quality: Quality;
  wind: boolean;
  rain: boolean;
  life: boolean; // animals and bank growth
  hour: Hour;
}

/** Seconds, and the strengths of gusts and rain on water, for every shader. */
export const uniforms = {
  time: { value: 0 },
  weather: { value: new Vector2() },
  breeze: { value: 1 },
};

/** A weak device starts on light; `?quality=rich` or `?quality=light` overrides that. */
export function deviceSettings(): Settings {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 8;
  const usual = gigabytes < 4 || navigator.hardwareConcurrency < 4 ? "light" : "rich";
  const asked = new URLSearchParams(location.search).get("quality");
  return {
    quality: asked === "rich" || asked === "light" ? asked : usual,
    wind: true,
    rain: false,
    life: true,
    hour: "noon",
  };
}

export function applySettings({ quality, wind, rain }: Settings, seconds: number): void {
  const isRich = quality === "rich";
  uniforms.time.value = seconds;
  uniforms.breeze.value = wind ? 1 : 0;
  uniforms.weather.value.set(isRich && wind ? 1 : 0, isRich && rain ? 1 : 0);
}
