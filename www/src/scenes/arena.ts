import { render } from 'lit-html';
import { Crosshair, FileBox, PersonStanding, RotateCcw } from 'lucide';
import { type Ray, Vector2 } from 'three';
import { Aim } from '../arena/aim.ts';
import { CrowdFiles } from '../arena/crowd-files.ts';
import { mostCopiesOf } from '../arena/fitting.ts';
import { crowdReadings, overlay, shotPanel, timeReadings, timeSummary } from '../arena/hud.ts';
import { humanoid } from '../arena/humanoid.ts';
import { levelView } from '../arena/level-view.ts';
import { Match } from '../arena/match.ts';
import { MatchView } from '../arena/match-view.ts';
import { Stopwatch } from '../arena/stopwatch.ts';
import type { Triple } from '../colliders/shape-kind.ts';
import type { SkinData } from '../colliders/skin-data.ts';
import { MODEL_CHOICE } from '../model-file/formats.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { Pointer } from '../stage/pointer.ts';
import { appendDiv, element } from '../ui/dom.ts';
import { createFields } from '../ui/fields.ts';
import { fileChooser } from '../ui/file-chooser.ts';
import { counted } from '../ui/format.ts';
import { prefersStillness } from '../ui/motion.ts';
import { dismissNotice, notify } from '../ui/notice.ts';
import { type Button, buttonGroup, playButton } from '../ui/parts.ts';
import { buttonShortcuts, type Shortcut } from '../ui/shortcuts.ts';

const SIZES = [10, 50, 100, 200, 400, 600];
const FIRST_LATENCY = 200;
const LATENCY_STEP = 50;
/** Numbers that change every frame cannot be read. */
const READOUT_SECONDS = 0.25;

class ArenaScene implements RunningScene {
  readonly shortcuts;
  isPlaying = !prefersStillness;
  readonly #settings = { size: 200, showsPresent: true };
  readonly #humanoid = humanoid();
  readonly #chooser = fileChooser(MODEL_CHOICE, (files) => this.onDrop(files));
  readonly #overlay = appendDiv(element('#view'), 'arena');
  readonly #readouts: Record<'shot' | 'crowd' | 'time', HTMLElement>;
  readonly #files: CrowdFiles;
  readonly #aim: Aim;
  #skin = this.#humanoid;
  #matchLife = new AbortController();
  #view: MatchView;
  #drawTime = new Stopwatch(1);
  /** How long the last frame took to fill its instances, if it was drawn. The renderer's share is known a frame later. */
  #fillMilliseconds: number | undefined;
  #needsDrawing = true;
  #sinceReadout = Infinity;
  #summary = '';

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    stage.grid.visible = false;
    // On a phone the camera is nearer, so that a finger can tell a head from an arm.
    const position: Triple = Math.min(innerWidth, innerHeight) < 500 ? [-1.4, 6, 15.6] : [-1.5, 8.2, 19.5];
    stage.rig.viewpoint = { projection: 'perspective', position, target: [-1, 0.9, 6.6] };
    stage.canvas.style.cursor = 'crosshair';
    stage.show(levelView(), signal);
    this.#aim = new Aim(stage, this.#overlay);
    this.#files = new CrowdFiles((skin) => this.#useModel(skin), signal);
    const shot = appendDiv(panels.add('Shot', 'right', 'whole'), 'stack');
    const crowdPanel = panels.add('Crowd', 'right');
    this.#addControls(crowdPanel);
    this.#readouts = { shot, crowd: appendDiv(crowdPanel), time: panels.addText('Time', 'right') };
    this.#view = this.#startMatch(FIRST_LATENCY);
    this.shortcuts = [...buttonShortcuts(this.#buttons()), this.#aim.shortcut, this.#latencyShortcut()];
    new Pointer(stage, { signal, onClick: (event) => this.#fireAtPointer(event) });
    signal.addEventListener('abort', () => {
      this.#matchLife.abort();
      this.#overlay.remove();
    });
  }

  get #match(): Match {
    return this.#view.match;
  }

  onDrop(files: File[]): void {
    this.#files.take(files);
  }

  update(seconds: number): void {
    const { stage, toolbar } = this.context;
    if (this.#fillMilliseconds !== undefined) this.#drawTime.record(this.#fillMilliseconds + stage.drawMilliseconds);
    render(
      buttonGroup('Arena', this.#buttons(), this.#skin === this.#humanoid ? 'labelled' : 'label-if-pressed'),
      toolbar,
    );
    if (this.isPlaying) this.#match.advance(seconds);
    // A match opens with a shot, so that there is something to read at once.
    if (!this.#match.shot) this.#fireAtCharacter();
    this.#fillMilliseconds = this.isPlaying || this.#needsDrawing ? this.#draw() : undefined;
    this.#sinceReadout += seconds;
    if (this.#sinceReadout >= READOUT_SECONDS) this.#showReadouts();
    const { latestMark } = this.#view;
    const mark = latestMark.visible ? this.#aim.pointOf(latestMark.position) : undefined;
    render(overlay(this.#match, this.#summary, mark, this.#aim.crosshair), this.#overlay);
  }

  /** Returns the milliseconds that it took to fill the instances. */
  #draw(): number {
    const start = performance.now();
    this.#view.update(this.#settings.showsPresent);
    this.#needsDrawing = false;
    this.context.stage.redraw();
    return performance.now() - start;
  }

  #showReadouts(): void {
    const { server } = this.#match;
    this.#sinceReadout = 0;
    this.#summary = timeSummary(server);
    const setLatency = (latency: number) => this.#setLatency(latency);
    render(shotPanel(this.#match, setLatency), this.#readouts.shot);
    render(crowdReadings(server), this.#readouts.crowd);
    render(timeReadings(server, this.#drawTime), this.#readouts.time);
  }

  #refresh(): void {
    this.#needsDrawing = true;
    this.#sinceReadout = Infinity;
  }

  #startMatch(latency: number): MatchView {
    const { stage } = this.context;
    const { signal } = this.#matchLife;
    const match = new Match(this.#skin, Math.min(this.#settings.size, mostCopiesOf(this.#skin)), latency);
    const view = new MatchView(stage, match);
    stage.show(view, signal);
    signal.addEventListener('abort', () => match.server.world.dispose());
    return view;
  }

  /** Returns the size of the crowd, if the model is too heavy for the size that was asked for. */
  #restart(): number | undefined {
    this.#matchLife.abort();
    this.#matchLife = new AbortController();
    this.#view = this.#startMatch(this.#match.latency);
    this.#drawTime = new Stopwatch(1);
    this.#refresh();
    const { count } = this.#match.server;
    return count < this.#settings.size ? count : undefined;
  }

  #useModel(skin: SkinData): number | undefined {
    this.#skin = skin;
    dismissNotice();
    return this.#restart();
  }

  #resize(): void {
    const most = this.#restart();
    if (most) notify('refusal', `A model this heavy is limited to ${counted(most, 'character')}.`);
  }

  #setLatency(latency: number): void {
    this.#match.latency = latency;
    this.#refresh();
  }

  #fire(ray: Ray): void {
    this.#match.fire(ray);
    this.#refresh();
  }

  #fireAtPointer(event: PointerEvent): void {
    this.#aim.crosshair = undefined;
    this.#fire(this.#aim.rayOf(event));
  }

  #fireAtCharacter(): void {
    this.#fire(this.#match.aimNear(this.#aim.rayThrough(new Vector2())));
  }

  #buttons(): Button[] {
    const fire = () => {
      const { crosshair } = this.#aim;
      if (crosshair) this.#fire(this.#aim.rayThrough(crosshair));
      else this.#fireAtCharacter();
    };
    const choose = () => this.#chooser.click();
    const builtIn = { label: 'Humanoid', icon: PersonStanding, run: () => this.#useModel(this.#humanoid) };
    return [
      playButton(this),
      { label: 'Fire', action: 'Fire at the crosshair, or at a character', icon: Crosshair, keys: ['KeyF'], run: fire },
      { label: 'Model', action: 'Make a crowd of a model file', icon: FileBox, keys: ['KeyM'], run: choose },
      { label: 'Restart', icon: RotateCcw, keys: ['KeyR'], run: () => this.#restart() },
      ...(this.#skin === this.#humanoid ? [] : [builtIn]),
    ];
  }

  #latencyShortcut(): Shortcut {
    const change = (by: number) => () => this.#setLatency(this.#match.latency + by);
    const keys = { KeyQ: change(-LATENCY_STEP), KeyE: change(LATENCY_STEP) };
    return { label: 'Less and more latency', shown: 'Q and E', keys };
  }

  #addControls(panel: HTMLElement): void {
    const fields = createFields(panel, this.context.signal);
    const sizes = Object.fromEntries(SIZES.map((size) => [counted(size, 'character'), size]));
    fields
      .add(this.#settings, 'size', sizes)
      .name('Size')
      .onChange(() => this.#resize());
    fields
      .add(this.#settings, 'showsPresent')
      .name('Show the present as ghosts')
      .onChange(() => this.#refresh());
  }
}

export default {
  title: 'Arena',
  hint: 'Click or tap a character to shoot it. Then pause, shoot, and slide the latency.',
  order: 16,
  open: (context) => new ArenaScene(context),
} satisfies SceneDefinition;
