import { html, render } from 'lit-html';
import { Box, Hammer, House, Mountain, Pickaxe, RotateCcw, Shovel, Undo2 } from 'lucide';
import { type Material, Sandbox } from '../sandbox/game/sandbox.ts';
import { answers } from '../sandbox/hud.ts';
import { SandboxView } from '../sandbox/view/sandbox-view.ts';
import type { RunningScene, SceneContext, SceneDefinition } from '../scene.ts';
import { dismissNotice, notify } from '../ui/notice.ts';
import { type Button, buttonGroup } from '../ui/parts.ts';
import { buttonShortcuts } from '../ui/shortcuts.ts';
import { PlayerInput } from '../walk/player-input.ts';
import { Round } from '../walk/round.ts';
import '../styles/sandbox.css';

class SandboxScene implements RunningScene {
  readonly shortcuts;
  readonly #sandbox = new Sandbox();
  readonly #input: PlayerInput;
  readonly #round: Round<Sandbox>;
  readonly #answers: HTMLElement;

  constructor(readonly context: SceneContext) {
    const { stage, panels, signal } = context;
    const sandbox = this.#sandbox;
    this.#input = new PlayerInput(context, {
      triggers: [
        { action: 'fire', label: 'Dig', icon: Shovel },
        { action: 'altFire', label: 'Build', icon: Hammer },
      ],
      firesOnCapture: false,
      touchHint: 'Walk with the stick, drag to aim, and dig or build.',
      turn: (left, up) => this.#round.look(left, up),
    });
    this.#round = new Round(sandbox, new SandboxView(sandbox), stage, this.#input.controls);
    this.shortcuts = [...this.#input.keys, ...buttonShortcuts([...this.#materials(), ...this.#commands()])];
    render(this.#input.help(), panels.addText('Controls', 'left'));
    this.#answers = panels.addText('Collisions', 'left');
    panels.putAway();
    context.toolbar.classList.add('sandbox');
    sandbox.addEventListener('refused', ({ reason }) => notify('refusal', reason));
    sandbox.addEventListener('edited', dismissNotice);
    signal.addEventListener('abort', () => this.#round.end());
  }

  update(seconds: number): void {
    this.#round.advance(seconds);
    const groups = [buttonGroup('Build with', this.#materials()), buttonGroup('Land', this.#commands())];
    render(groups, this.context.toolbar);
    this.#input.showOverlay(html`<i class="crosshair"></i>`);
    render(answers(this.#sandbox), this.#answers);
  }

  #materials(): Button[] {
    const choice = (material: Material) => ({
      action: `Build with ${material}`,
      isPressed: this.#sandbox.material === material,
      run: this.#command(() => {
        this.#sandbox.material = material;
      }),
    });
    return [
      { label: 'Blocks', icon: Box, keys: ['Digit1'], ...choice('blocks') },
      { label: 'Earth', icon: Mountain, keys: ['Digit2'], ...choice('earth') },
    ];
  }

  #commands(): Button[] {
    const sandbox = this.#sandbox;
    const isDisabled = sandbox.undoCount === 0;
    return [
      { label: 'Cave', action: 'Open a cave', icon: Pickaxe, keys: ['KeyC'], run: () => sandbox.openCave() },
      { label: 'Undo', icon: Undo2, keys: ['KeyZ', '$mod+Z'], isDisabled, run: () => sandbox.undo() },
      { label: 'Home', action: 'Go back to the start', icon: House, keys: ['KeyH'], run: () => sandbox.goHome() },
      { label: 'Reset', action: 'Reset the island', icon: RotateCcw, run: () => sandbox.reset() },
    ].map((button) => ({ ...button, run: this.#command(button.run) }));
  }

  #command(run: () => void): () => void {
    return () => {
      run();
      this.#round.wake();
    };
  }
}

export default {
  title: 'Sandbox',
  hint: 'W A S D to walk, F or click to dig, G or right click to build, C to open a cave, Z to undo.',
  order: 18,
  open: (context) => new SandboxScene(context),
} satisfies SceneDefinition;
