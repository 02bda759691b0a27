import { attempt } from "../status";

/** Opens the browser's file chooser. `use` is not called if nothing is chosen. */
export function chooseFiles(multiple: boolean, use: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = () => attempt(() => input.files?.length && use([...input.files]));
  input.click();
}
