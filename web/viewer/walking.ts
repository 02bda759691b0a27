import { Euler, MathUtils, type PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import type { Stage } from "./stage";

// Lengths are metres, and speeds are for each second.
const [EYE_HEIGHT, WADING_HEADROOM, STEP_HEIGHT, BODY_RADIUS] = [1.7, 0.5, 0.6, 0.4];
const [WALK_SPEED, RUN_SPEED, TURN_SPEED] = [4, 12, 1.8]; // the last is in radians
const LONGEST_STRIDE = 0.3;
const LONGEST_TICK = 0.25; // seconds; after a stall the walker does not leap
const TICK_MILLISECONDS = 16;
const STEEPEST_GAZE = 1.3; // radians
const TURN_ACROSS_HEIGHT = 1.6; // radians, for a drag as long as the picture is high
const STICK_PIXELS = 44;
// Points of a foot, so that it does not slip between two planks.
const SOLE = [new Vector3(), new Vector3(0.13, 0, 0.07), new Vector3(-0.07, 0, 0.13)];
const DOWN = new Vector3(0, -1, 0);

// By the key's place on the keyboard: to the right, ahead, and turning left.
const KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 1, 0],
  ArrowUp: [0, 1, 0],
  KeyS: [0, -1, 0],
  ArrowDown: [0, -1, 0],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowLeft: [0, 0, 1],
  ArrowRight: [0, 0, -1],
};

/** Moves the camera at eye level: by keys or a stick on the screen, and looks round by a drag. */
export class Walker {
  private readonly foot = new Vector3();
  private readonly gaze = new Euler(0, 0, 0, "YXZ");
  private readonly held = new Set<string>();
  private readonly push = new Vector2();
  private readonly stick = document.createElement("div");
  private readonly listening = new AbortController();
  private readonly timer: number;
  private lastTick = performance.now();

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
    start: Vector3,
    private readonly onMove: () => void,
    private readonly onEscape: () => void,
  ) {
    this.gaze.setFromQuaternion(camera.quaternion).set(0, this.gaze.y, 0);
    this.foot.set(start.x, stage.terrain?.groundAt(start.x, start.z) ?? 0, start.z);
    this.listenToKeys();
    this.listenToDrags();
    this.addStick();
    this.timer = window.setInterval(() => this.tick(), TICK_MILLISECONDS);
    this.stand();
  }

  stop(): void {
    clearInterval(this.timer);
    this.listening.abort();
    this.stick.remove();
  }

  /** On the ground or a deck. In deep water the walker swims. */
  stand(): void {
    const { foot, stage } = this;
    const { terrain } = stage;
    if (!terrain) return;
    foot.x = MathUtils.clamp(foot.x, 0, terrain.width);
    foot.z = MathUtils.clamp(foot.z, 0, terrain.depth);
    const ground = terrain.groundAt(foot.x, foot.z);
    const knee = foot.clone().setY(Math.max(foot.y, ground) + STEP_HEIGHT);
    const under = (sole: Vector3) => this.solidAlong(knee.clone().add(sole), DOWN, knee.y - ground);
    const deck = Math.max(...SOLE.map((sole) => under(sole)?.point.y ?? ground));
    foot.y = Math.max(deck, terrain.surfaceAt(foot.x, foot.z) + WADING_HEADROOM - EYE_HEIGHT);
    this.camera.position.copy(foot).y += Math.max(EYE_HEIGHT, terrain.leeway);
    this.camera.quaternion.setFromEuler(this.gaze);
    this.onMove();
  }

  private tick(): void {
    const now = performance.now();
    const seconds = Math.min((now - this.lastTick) / 1000, LONGEST_TICK);
    this.lastTick = now;
    const wish = new Vector3(this.push.x, this.push.y, 0);
    for (const code of this.held) wish.add(new Vector3(...(KEYS[code] ?? [])));
    if (!wish.lengthSq()) return;
    this.gaze.y += wish.z * TURN_SPEED * seconds;
    const way = new Vector3(wish.x, 0, -wish.y)
      .clampLength(0, 1)
      .applyEuler(new Euler(0, this.gaze.y));
    const isRunning = this.held.has("ShiftLeft") || this.held.has("ShiftRight");
    way.multiplyScalar((isRunning ? RUN_SPEED : WALK_SPEED) * seconds);
    const strides = Math.max(Math.ceil(way.length() / LONGEST_STRIDE), 1);
    for (let stride = 0; stride < strides; stride++) {
      // Each axis is tried by itself, so that the walker slides along a wall.
      this.advance(new Vector3(way.x / strides, 0, 0));
      this.advance(new Vector3(0, 0, way.z / strides));
      this.stand();
    }
  }

  private advance(step: Vector3): void {
    if (!step.lengthSq()) return;
    const hip = this.foot.clone().setY(this.foot.y + STEP_HEIGHT * 1.5);
    const next = this.foot.clone().add(step);
    if (this.stage.shown.some((group) => group.blocks(this.foot, next, BODY_RADIUS))) return;
    if (!this.solidAlong(hip, step.clone().normalize(), step.length() + BODY_RADIUS))
      this.foot.add(step);
  }

  private solidAlong(origin: Vector3, way: Vector3, reach: number) {
    return this.stage.hits(new Raycaster(origin, way, 0, reach), ({ solid }) => solid)[0];
  }

  private listenToKeys(): void {
    const { signal } = this.listening;
    const press = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).matches("input, select, textarea, dialog *");
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      this.tick();
      this.held.add(event.code);
      if (event.key === "Escape") this.onEscape();
      if (event.code in KEYS) event.preventDefault();
    };
    const release = ({ code }: KeyboardEvent) => {
      this.tick();
      this.held.delete(code);
    };
    addEventListener("keydown", press, { signal });
    addEventListener("keyup", release, { signal });
    addEventListener("blur", () => this.held.clear(), { signal });
  }

  private listenToDrags(): void {
    this.follow(this.canvas, (_, step) => {
      const turn = TURN_ACROSS_HEIGHT / this.canvas.clientHeight;
      this.gaze.y += step.x * turn;
      this.gaze.x = MathUtils.clamp(this.gaze.x + step.y * turn, -STEEPEST_GAZE, STEEPEST_GAZE);
      this.stand();
    });
  }

  private addStick(): void {
    const knob = document.createElement("div");
    Object.assign(this.stick, {
      className: "stick",
      role: "application",
      ariaLabel: "Walking stick",
    });
    this.stick.style.cssText = `position: absolute; left: 18px; bottom: 64px; z-index: 1; padding: 30px;
      border-radius: 50%; background: #0004; border: 1px solid #fff8; touch-action: none; cursor: grab`;
    knob.style.cssText =
      "width: 44px; height: 44px; border-radius: 50%; background: #fffd; pointer-events: none";
    this.stick.append(knob);
    this.canvas.after(this.stick);
    this.follow(this.stick, (travel) => {
      this.tick();
      const { x, y } = travel.clampLength(0, STICK_PIXELS);
      this.push.set(x / STICK_PIXELS, -y / STICK_PIXELS);
      knob.style.translate = `${x}px ${y}px`;
    });
  }

  /** `onDrag` is given the way from the press, and from the last move. At the end both are zero. */
  private follow(element: HTMLElement, onDrag: (travel: Vector2, step: Vector2) => void): void {
    const { signal } = this.listening;
    let drag: { id: number; first: Vector2; last: Vector2 } | undefined;
    const spotOf = ({ clientX, clientY }: PointerEvent) => new Vector2(clientX, clientY);
    const press = (event: PointerEvent) => {
      element.setPointerCapture(event.pointerId);
      drag ??= { id: event.pointerId, first: spotOf(event), last: spotOf(event) };
    };
    const move = (event: PointerEvent) => {
      if (drag?.id !== event.pointerId) return;
      onDrag(spotOf(event).sub(drag.first), spotOf(event).sub(drag.last));
      drag.last = spotOf(event);
    };
    const release = ({ pointerId }: PointerEvent) => {
      if (drag?.id !== pointerId) return;
      drag = undefined;
      onDrag(new Vector2(), new Vector2());
    };
    element.addEventListener("pointerdown", press, { signal });
    element.addEventListener("pointermove", move, { signal });
    element.addEventListener("pointerup", release, { signal });
    element.addEventListener("pointercancel", release, { signal });
  }
}
