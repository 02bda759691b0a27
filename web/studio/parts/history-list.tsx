import { useSignal } from "@preact/signals";
import type { Step } from "../work/history";
import { restore } from "../work/opening";
import type { Work } from "../work/work";
import { closeDialog } from "./dialog";
import { Button } from "./widgets";

const STEPS_TO_A_PAGE = 200;
const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Every step, the newest first: also those that were undone before another edit. */
export function HistoryList({ work }: { work: Work }) {
  const listed = useSignal(STEPS_TO_A_PAGE);
  const isAsking = useSignal(false);
  const steps = work.history.steps.value;
  const goBack = async (step: Step) => {
    if (await restore(work, step)) closeDialog();
  };
  const forget = () => {
    isAsking.value = false;
    return work.do("forget");
  };
  const rows = steps.slice(-listed.value).map((step) => (
    <li key={step.id} aria-current={step.id === work.history.head.value.at}>
      <Button onPress={() => goBack(step)}>
        <small>{step.order}</small>
        <b>{step.name}</b>
        <span>{step.label}</span>
        <time>{CLOCK.format(step.time)}</time>
      </Button>
    </li>
  ));
  return (
    <>
      <p>Pick a step to go back to it. The later ones are kept.</p>
      <ol class="steps">{rows.reverse()}</ol>
      <div class="choices">
        {steps.length > listed.value && (
          <Button onPress={() => (listed.value += STEPS_TO_A_PAGE)}>Show earlier steps</Button>
        )}
        {isAsking.value ? (
          <>
            <Button onPress={() => (isAsking.value = false)}>Keep them</Button>
            <Button class="grave" onPress={forget}>
              Delete all but the present step, for good
            </Button>
          </>
        ) : (
          <Button disabled={steps.length < 2} onPress={() => (isAsking.value = true)}>
            Clear history…
          </Button>
        )}
      </div>
    </>
  );
}
