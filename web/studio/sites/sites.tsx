import "./sites.css";
import { computed } from "@preact/signals";
import { chooseFiles } from "../files/choosing";
import { receive } from "../files/drops";
import { LookPanel } from "../look";
import { Controls } from "../parts/controls";
import { Button, Holder, Section, Switcher } from "../parts/widgets";
import { ZoomButtons } from "../parts/zoom";
import { randomSeed, titled } from "../recipes";
import type { Work } from "../work/work";
import { type Studio, Workspace } from "../workspace";
import { paintView } from "./backdrop";
import { Board } from "./board";
import { Compass } from "./compass";
import { LiveScene } from "./live-scene";
import { Selection } from "./selection";
import { TOOLS } from "./tool-table";
import { ToolBar, Toolbox } from "./toolbox";
import { Tools } from "./tools";
import { VIEW_NAMES, type ViewName } from "./views";

const BLANK = {
  kind: "site",
  land: { form: "plain", size: 160, relief: 3 },
  ground: { mud: "#c9b377" }, // Pale paths stand out from plain grass.
};

export class Sites extends Workspace {
  private readonly scene = new LiveScene(this, () => this.atRest("model"));
  private readonly tools = new Tools(this, this.scene);
  private readonly board = new Board(this, this.scene, this.tools, (verb) => this.atRest(verb));

  constructor(studio: Studio, work: Work) {
    super(studio, work);
    this.isShown.subscribe((isShown) => {
      if (isShown) return;
      this.tools.cancel();
      this.scene.leave();
    });
    // What was selected or half drawn belongs to the site that was open.
    computed(() => work.history.present.value?.origin).subscribe(() => {
      this.tools.cancel();
      this.tools.select();
    });
    studio.plant = () => this.takeUpDesign();
  }

  override get shownProduct(): string | undefined {
    return this.board.name.value === "pixel-art" ? "Top-down level" : undefined;
  }

  private pick(name: string): Promise<void> {
    if (this.studio.viewer.isWalking) this.studio.viewer.toggleWalk();
    return this.tools.pick(name);
  }

  private async takeUpDesign(): Promise<void> {
    const plants = this.studio.workOf("tree");
    const source = await plants.settled();
    const [tool] = Object.entries(TOOLS).find(([, { designs }]) =>
      designs?.kinds.includes(source.recipe.kind),
    ) ?? ["plant"];
    await this.pick(tool);
    this.tools.kit.bring({ ...source, name: plants.name }, this.work.recipe, this.studio);
    this.studio.tab.value = this.work.key;
  }

  private openBlank(): Promise<boolean> {
    return this.studio.open({ name: "site", recipe: { ...BLANK, seed: randomSeed() }, files: {} });
  }

  private async openHeightmap(files: File[]): Promise<void> {
    if (await this.openBlank()) await receive(files, this);
  }

  Shelf = () => (
    <div class="site-shelf">
      <div class="buttons starts">
        <Button onPress={() => this.openBlank()}>Blank site</Button>
        <Button onPress={() => chooseFiles(true, (files) => this.openHeightmap(files))}>
          Heightmap
        </Button>
      </div>
      <Toolbox tools={this.tools} onPick={(name) => this.pick(name)} />
      <h4>Start from a preset</h4>
    </div>
  );

  Stage = () => {
    const { viewer } = this.studio;
    const { name, isWalking, element, panning, azimuth } = this.board;
    const views = name.value === "3D" && this.scene.views.value;
    return (
      <>
        <div class="model site">
          <Holder element={element} />
          <div class="modes">
            <Switcher
              options={VIEW_NAMES}
              value={name.value}
              onPick={(next) => (name.value = next as ViewName)}
            />
          </div>
          {views && !isWalking.value && <Compass viewer={viewer} azimuth={azimuth} />}
          {views && !isWalking.value && this.tools.kit.tool.list && (
            <p class="camera">Right-drag turns the view. Shift-drag pans.</p>
          )}
          {panning && (
            <div class="views zoom">
              <ZoomButtons panning={panning} />
            </div>
          )}
          {views && (
            <div class="views">
              {Object.entries(views).map(([key, view]) => (
                <Button key={key} onPress={() => viewer.look(view)}>
                  {titled(key)}
                </Button>
              ))}
              <Button aria-pressed={isWalking.value} onPress={() => viewer.toggleWalk()}>
                Walk
              </Button>
              <Button class="paint" onPress={() => paintView(this, viewer.view)}>
                Paint this view
              </Button>
            </div>
          )}
        </div>
        {isWalking.value ? (
          <div class="toolbar">
            <p>
              <b>Walk</b> Move with WASD, the arrows or the stick, and hold Shift to run. Drag to
              look round.
            </p>
          </div>
        ) : (
          <ToolBar tools={this.tools} workspace={this} />
        )}
      </>
    );
  };

  Panel = () => {
    const { look, schema } = this.studio;
    const thing = this.tools.selected.value;
    if (thing) return <Selection thing={thing} tools={this.tools} workspace={this} />;
    // Rain is drawn only as rings on rich water.
    const rain = look.values.quality === "rich" ? (["rain"] as const) : [];
    return (
      <>
        <LookPanel
          look={look}
          keys={["style", "detail", "pixelStyle", "quality", "hour", "life", "wind", ...rain]}
        />
        <Section id="sites" title="Recipe" isOpen>
          <div class="buttons">
            <Button onPress={() => this.work.set(["seed"], randomSeed())}>Reroll the land</Button>
          </div>
          <Controls schema={schema} work={this.work} />
        </Section>
      </>
    );
  };
}
