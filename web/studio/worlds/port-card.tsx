import { TextField } from "../parts/typing";
import { Button, Choice, Row, Section } from "../parts/widgets";
import { titled } from "../recipes";
import type { Atlas } from "./atlas";
import type { Port } from "./ports";

export function PortCard({ atlas, port }: { atlas: Atlas; port: Port }) {
  const { ports, known, tool } = atlas;
  const isPinned = ports.pinOf(port) >= 0;
  const { factions } = known.value;
  const made = ports.goodsOf(port);
  const goods = Object.keys(port.prices).sort();
  const price = (good: string) => <b>{port.prices[good]?.toFixed(1)}</b>;
  return (
    <>
      <Row label="name">
        <TextField
          name="Name"
          value={ports.nameOf(port)}
          onFinish={(name) => name === ports.nameOf(port) || ports.pin(port, { name })}
        />
      </Row>
      <Row label="faction">
        <Choice
          options={factions.map((_, index) => `${index}`)}
          value={`${port.faction}`}
          labelOf={(index) => factions[Number(index)]?.name ?? ""}
          onPick={(index) => ports.pin(port, { faction: Number(index) })}
        />
      </Row>
      <div class="row tall">
        <span>Makes, at this price</span>
        <div class="lines">
          {made.map((good) => (
            <div key={good} class="price">
              {good}
              {price(good)}
              <Button
                aria-label={`Stop making ${good}`}
                disabled={made.length < 2}
                onPress={() => ports.pin(port, { goods: made.filter((each) => each !== good) })}
              >
                ×
              </Button>
            </div>
          ))}
          <select
            aria-label="Another good"
            value=""
            onChange={({ currentTarget }) =>
              ports.pin(port, { goods: [...made, currentTarget.value] })
            }
          >
            <option value="">Add a good…</option>
            {goods.map(
              (good) =>
                made.includes(good) || (
                  <option key={good} value={good}>
                    {titled(good)}
                  </option>
                ),
            )}
          </select>
        </div>
      </div>
      <Section id="prices" title="All prices" isLazy>
        {goods.map((good) => (
          <div key={good} class="price">
            {good}
            {price(good)}
          </div>
        ))}
      </Section>
      {/* Two buttons, since typing a name pins a port: one would become Unpin under the click. */}
      <div class="buttons">
        <Button disabled={isPinned} onPress={() => ports.pin(port)}>
          Pin
        </Button>
        <Button disabled={!isPinned} onPress={() => ports.unpin(port)}>
          Unpin
        </Button>
        <Button aria-pressed={tool.value === "move"} onPress={() => (tool.value = "move")}>
          Move
        </Button>
      </div>
      <p>Any change pins a port, so that it outlasts Reroll ports.</p>
    </>
  );
}
