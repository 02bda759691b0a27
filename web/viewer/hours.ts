// The table that pixel art is lit by too. looks.py, beside it, says what each value means.
import { hours, lamplight } from "../../src/seedscape/basics/looks.json";

export const HOURS = hours;
export const LAMPLIGHT = lamplight;
export type Hour = keyof typeof HOURS;
export type Light = (typeof HOURS)[Hour];
