// The table that pixel art is lit by too. looks.py, beside it, says what each value means.
import { hours, lamplight, moon } from "../../src/seedscape/basics/looks.json";

export const HOURS = hours;
export const LAMPLIGHT = lamplight;
export const MOON = moon;
export type Hour = keyof typeof HOURS;
