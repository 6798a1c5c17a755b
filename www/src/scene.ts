import type { Stage } from './stage/stage.ts';
import type { Panels } from './ui/panels.ts';
import type { Shortcut } from './ui/shortcuts.ts';

export interface SceneContext {
  stage: Stage;
  panels: Panels;
  /** The strip above the view, for buttons. */
  toolbar: HTMLElement;
  /** Changes the line below the view. With no text, it goes back to the scene's own. */
  showHint(text?: string): void;
  /** What follows the `?` in the scene's address. */
  parameters: URLSearchParams;
  /** Aborts when the visitor leaves the scene. */
  signal: AbortSignal;
}

export interface RunningScene {
  /** Called before each frame, with the seconds since the last. Call `stage.redraw()` if anything changed. */
  update(seconds: number): void;
  shortcuts: Shortcut[];
  /** For a scene that takes files. */
  onDrop?(files: File[]): void;
}

/** Each file in `scenes/` exports one. The file's name is the scene's address. */
export interface SceneDefinition {
  title: string;
  /** One line that says what to try. */
  hint: string;
  /** Its place in the menu. */
  order: number;
  open(context: SceneContext): RunningScene;
}
