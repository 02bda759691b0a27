import { TextField } from "../parts/typing";
import { Button, Choice, Row, Section } from "../parts/widgets";
import type { Port, Ports } from "./ports";

export function PortCard({ ports }: { ports: Ports }) {
  const all = ports.peoples.value.ports;
  const port = ports.chosen.value;
  return (
    <div class="port">
      <Row label="find">
        <Choice
          options={["", ...all.map(({ name }) => name).sort()]}
          value={port?.name ?? ""}
          labelOf={(name) => name}
          onPick={(name) => ports.choose(all.find((each) => each.name === name))}
        />
      </Row>
      {port ? (
        <Details key={`${port.cell}`} ports={ports} port={port} />
      ) : (
        <p>Click a port to see its goods, pin it or visit it.</p>
      )}
    </div>
  );
}

function Details({ ports, port }: { ports: Ports; port: Port }) {
  const isPinned = ports.pinOf(port) >= 0;
  const faction = ports.peoples.value.factions[port.faction]?.name;
  const prices = (goods: string[]) =>
    goods.map((good) => (
      <div key={good} class="price">
        {good}
        <b>{(port.prices[good] ?? 0).toFixed(1)}</b>
      </div>
    ));
  return (
    <>
      <Row label="name">
        <TextField
          name="Name"
          value={ports.nameOf(port)}
          onFinish={(name) => name === ports.nameOf(port) || ports.pin(port, name)}
        />
      </Row>
      <p>
        {port.population.toLocaleString()} people, of {faction}. It makes:
      </p>
      {prices(port.goods)}
      {/* Two buttons, since typing a name pins a port: one would become Unpin under the click. */}
      <div class="buttons">
        <Button aria-pressed={isPinned} onPress={() => ports.pin(port)}>
          Pin
        </Button>
        <Button disabled={!isPinned} onPress={() => ports.unpin(port)}>
          Unpin
        </Button>
        <Button aria-pressed={ports.isMoving.value} onPress={() => ports.startMoving()}>
          Move
        </Button>
        <Button class="strong" onPress={() => ports.visit(port)}>
          Visit
        </Button>
      </div>
      <Section id="prices" title="All prices">
        {prices(Object.keys(port.prices).sort())}
      </Section>
    </>
  );
}
