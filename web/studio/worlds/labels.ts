import type { Place } from "../recipes";

export interface Label {
  text: string;
  /** The left end of its baseline, on the map's picture. */
  start: Place;
  width: number;
  size: number;
}

const SLACK = 0.3; // round a label, in heights of its letters

/** The straight, level ones of a map's SVG. */
export function labelsOf(svg: string): Label[] {
  // The rest is large, and has styles that the page's security policy refuses.
  const texts = svg.match(/<text .*?<\/text>/g) ?? [];
  const picture = new DOMParser().parseFromString(`<g>${texts.join("")}</g>`, "text/xml");
  return [...picture.querySelectorAll("text[textLength]:not([transform])")].map((each) => {
    const number = (name: string) => Number(each.getAttribute(name));
    return {
      text: each.textContent ?? "",
      start: [number("x"), number("y")],
      width: number("textLength"),
      size: number("font-size"),
    };
  });
}

export function textsAt(labels: Label[], [x, y]: Place): string[] {
  const covers = ({ start: [left, foot], width, size }: Label) =>
    Math.abs(x - left - width / 2) < width / 2 + size * SLACK &&
    Math.abs(y - foot + size * 0.35) < size * (0.35 + SLACK);
  return labels.filter(covers).map(({ text }) => text);
}
