// What the page says of itself: that it is busy, and passing messages.

const MESSAGE_SECONDS = 3;
const SECONDS_TO_A_LETTER = 0.06;

let fading = 0;
let waiting = 0;

export function tell(message: string, isFault = false): void {
  const notice = document.getElementById("notice") as HTMLElement;
  notice.textContent = message;
  notice.className = isFault ? "fault" : "";
  // A popover shows over a dialog that was opened before it.
  notice.hidePopover();
  notice.showPopover();
  fadeLater();
}

/** A message's time runs only while the page is at rest, since a busy one may not be watched. */
function fadeLater(): void {
  clearTimeout(fading);
  const letters = document.getElementById("notice")?.textContent?.length;
  if (waiting || !letters) return;
  fading = window.setTimeout(hush, (MESSAGE_SECONDS + letters * SECONDS_TO_A_LETTER) * 1000);
}

export function hush(): void {
  const notice = document.getElementById("notice") as HTMLElement;
  notice.textContent = "";
  notice.hidePopover();
}

/** The page shows that it is busy meanwhile, and any failure as a message. */
export async function attempt(work: () => unknown): Promise<void> {
  waiting += 1;
  document.body.ariaBusy = "true";
  fadeLater();
  try {
    await work();
  } catch (error) {
    tell((error as Error).message, true);
  } finally {
    waiting -= 1;
    document.body.ariaBusy = String(waiting > 0);
    fadeLater();
  }
}

/** One call at a time. Of those that arrive meanwhile, only the last is made. */
export function latest<Value>(work: (value: Value) => Promise<void>): (value: Value) => void {
  let next: Value[] = [];
  let running = false;
  async function drain(): Promise<void> {
    running = true;
    while (next.length) await attempt(() => work(next.pop() as Value));
    running = false;
  }
  return (value) => {
    next = [value];
    if (!running) void attempt(drain);
  };
}

/** One call at a time, and every one, in the order of their arrival. */
export function inTurn(): (work: () => unknown) => Promise<void> {
  let last = Promise.resolve();
  return (work) => {
    const before = last;
    last = attempt(() => before.then(work));
    return last;
  };
}
