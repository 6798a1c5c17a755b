import { Group } from 'three';
import type { Entry } from './entry.ts';
import { type Look, type PartView, viewOf } from './part-view.ts';
import { partsOf } from './parts.ts';
import type { SkinPose } from './skin-data.ts';

/** Draws one collider. */
export class ColliderView extends Group {
  readonly #parts: PartView[] = [];

  /** Call `paint` after this. */
  place(entry: Entry): void {
    const parts = partsOf(entry);
    for (const spare of this.#parts.splice(parts.length)) spare.removeFromParent().dispose();
    for (const [index, { model, matrix }] of parts.entries()) {
      if (this.#parts[index]?.model !== model) {
        this.#parts[index]?.removeFromParent().dispose();
        this.#parts[index] = viewOf(model);
        this.add(this.#parts[index]);
      }
      const part = this.#parts[index];
      part.matrixAutoUpdate = false;
      part.matrix.copy(matrix);
      part.matrixWorldNeedsUpdate = true;
    }
  }

  setPose(pose: SkinPose): void {
    for (const part of this.#parts) part.setPose?.(pose);
  }

  paint(look: Look): void {
    for (const part of this.#parts) part.paint(look);
  }

  dispose(): void {
    this.removeFromParent();
    for (const part of this.#parts) part.dispose();
  }
}
