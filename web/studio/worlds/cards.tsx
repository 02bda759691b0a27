// The panel's card for whatever is chosen on the map.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openExports } from "../files/exports";
import { TextField } from "../parts/typing";
import { Button, Choice, Row, Tick } from "../parts/widgets";
import { type Place, titled } from "../recipes";
import { ask } from "../server";
import { attempt } from "../status";
import { type Atlas, NAMING_SIGNS, type Named } from "./atlas";
import { PortCard } from "./port-card";

interface CellFacts {
  biome: string;
  metres: number;
  canVisit: boolean;
  names: Named[];
}

export function Chosen({ atlas, onFind }: { atlas: Atlas; onFind(cell: Place): void }) {
  const card = useRef<HTMLDivElement>(null);
  const [cell, naming] = [atlas.cell.value, atlas.naming.value];
  const named = useRef(naming);
  useLayoutEffect(() => {
    // On a phone the card may lie below the screen.
    if (cell) card.current?.scrollIntoView({ block: "nearest" });
    if (named.current === naming) return;
    named.current = naming;
    const name = card.current?.querySelector<HTMLInputElement>("input[type=text]");
    name?.focus();
    name?.select();
  }, [cell, naming]);
  return (
    <div class="port" ref={card}>
      <Finder atlas={atlas} onFind={onFind} />
      {cell ? (
        <Card key={`${cell}`} atlas={atlas} cell={cell} />
      ) : (
        <p>Click a port, a town, a sea or any spot on the map, to name, visit or print it.</p>
      )}
    </div>
  );
}

function Finder({ atlas, onFind }: { atlas: Atlas; onFind(cell: Place): void }) {
  const { ports, towns, landmarks } = atlas.known.value;
  const realms = atlas.places.filter(({ sign }) => sign === "realm");
  const groups: Record<string, { name: string; cell: Place }[]> = {
    "Your places": [...atlas.symbols, ...realms],
    Ports: ports,
    Towns: towns,
    "Seas, rivers, lakes and ranges": landmarks,
  };
  const all = Object.values(groups).flat();
  const find = (name: string) => {
    const cell = all.find((each) => each.name === name)?.cell;
    atlas.choose(cell);
    if (cell) onFind(cell);
  };
  const chosen = all.find(({ cell }) => `${cell}` === `${atlas.cell.value}`);
  return (
    <Row label="find">
      <select value={chosen?.name ?? ""} onChange={(event) => find(event.currentTarget.value)}>
        <option value="">Choose…</option>
        {Object.entries(groups).map(
          ([label, members]) =>
            members.length > 0 && (
              <optgroup key={label} label={label}>
                {members
                  .map(({ name }) => name)
                  .sort()
                  .map((name) => (
                    <option key={name} value={name}>
                      {name}
                    </option>
                  ))}
              </optgroup>
            ),
        )}
      </select>
    </Row>
  );
}

function Card({ atlas, cell }: { atlas: Atlas; cell: Place }) {
  const { workspace, known, placeIndex } = atlas;
  const [port, town] = [atlas.port.value, atlas.town.value];
  const facts = useCellFacts(atlas, cell);
  const settlement = placeIndex < 0 && (port ?? town);
  const print = () => {
    atlas.cropToChosen();
    return openExports(workspace, "Print");
  };
  return (
    <>
      <p>
        {settlement
          ? `A ${port ? "port" : "town"} of ${settlement.population.toLocaleString()} people.`
          : facts &&
            `${titled(facts.biome)} at ${cell.join(", ")}, ${Math.abs(facts.metres).toLocaleString()} m ${facts.metres < 0 ? "deep" : "high"}.`}
      </p>
      {placeIndex >= 0 ? (
        <PlaceCard atlas={atlas} index={placeIndex} />
      ) : port ? (
        <PortCard atlas={atlas} port={port} />
      ) : town ? (
        <p>
          <b>{town.name}</b> belongs to {known.value.factions[town.faction]?.name}.
        </p>
      ) : (
        <>
          {facts?.names.map((named) => (
            <NameRow key={named.sign} atlas={atlas} named={named} />
          ))}
          <div class="buttons">
            <Button onPress={() => atlas.addPlace(cell)}>Add a place here</Button>
          </div>
        </>
      )}
      <div class="buttons">
        <Button onPress={print}>Print its region</Button>
        <Button
          class="strong"
          title="Open it as a site, in 3D."
          disabled={!settlement && !facts?.canVisit}
          onPress={() => atlas.visit(cell)}
        >
          Visit
        </Button>
      </div>
    </>
  );
}

function useCellFacts(atlas: Atlas, cell: Place): CellFacts | undefined {
  const facts = useSignal<CellFacts | undefined>(undefined);
  useLayoutEffect(() => {
    void attempt(async () => {
      const source = await atlas.workspace.work.settled();
      // New land may be too small to have this cell.
      facts.value = await ask<CellFacts>("survey", { ...source, cell }).catch(() => undefined);
    });
  }, [atlas.known.value]);
  return facts.value;
}

function NameRow({ atlas, named }: { atlas: Atlas; named: Named }) {
  const index = atlas.indexOf(named);
  const own = atlas.places[index];
  return (
    <>
      <Row label={named.sign} title="Empty it to have the made-up name again.">
        <TextField
          name={`${titled(named.sign)} name`}
          value={own?.name ?? named.name}
          placeholder="Give it a name"
          mayBeEmpty
          onFinish={(name) => atlas.rename(own ?? named, name)}
        />
      </Row>
      {own && named.sign !== "realm" && <SecretRow atlas={atlas} index={index} />}
    </>
  );
}

function SecretRow({ atlas, index }: { atlas: Atlas; index: number }) {
  return (
    <Row label="secret" title="Maps leave it off, unless their layer Secrets is on.">
      <Tick
        isOn={Boolean(atlas.places[index]?.secret)}
        onSwitch={(isOn) => atlas.workspace.work.set(["places", index, "secret"], isOn)}
      />
    </Row>
  );
}

function PlaceCard({ atlas, index }: { atlas: Atlas; index: number }) {
  const { work, studio } = atlas.workspace;
  const { name, sign } = atlas.places[index] as Named;
  const signs = studio.schema.OwnPlace?.properties?.sign?.enum ?? [];
  const set = (key: string) => (value: string) => work.set(["places", index, key], value);
  return (
    <>
      <Row label="name">
        <TextField name="Name" value={name} onFinish={set("name")} />
      </Row>
      <Row label="sign">
        <Choice
          options={signs.filter((each) => !NAMING_SIGNS.includes(each))}
          value={sign}
          onPick={set("sign")}
        />
      </Row>
      <SecretRow atlas={atlas} index={index} />
      <div class="buttons">
        <Button
          aria-pressed={atlas.tool.value === "move"}
          onPress={() => (atlas.tool.value = "move")}
        >
          Move
        </Button>
        <Button onPress={() => work.change({ path: ["places"], remove: index })}>Remove</Button>
      </div>
    </>
  );
}
