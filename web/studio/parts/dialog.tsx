import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./widgets";

const shown = signal<{ title: string; content: ComponentChildren } | undefined>(undefined);

export const isDialogOpen = () => Boolean(shown.peek());

export function openDialog(title: string, content: ComponentChildren): void {
  shown.value = { title, content };
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  shown.value = undefined;
}

/** The place of the one dialog that can be open. */
export function Dialog() {
  const element = useRef<HTMLDialogElement>(null);
  const dialog = shown.value;
  useLayoutEffect(() => element.current?.showModal(), [dialog]);
  if (!dialog) return null;
  return (
    <dialog
      ref={element}
      aria-label={dialog.title}
      onClose={({ currentTarget }) => currentTarget.isConnected && closeDialog()}
    >
      <div class="heading">
        <h2>{dialog.title}</h2>
        <Button onPress={closeDialog}>Close</Button>
      </div>
      {dialog.content}
    </dialog>
  );
}
