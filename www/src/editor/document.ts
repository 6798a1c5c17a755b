import type { Entry } from '../colliders/entry.ts';
import { MOST_COLLIDERS, type SceneData } from '../scene-file/format.ts';
import { Problem } from '../scene-file/problem.ts';
import { checked } from '../scene-file/records.ts';

const UNDO_STEPS = 200;

/** Stays with a collider through edits, undo and redo. */
export type Key = number;

export type Entries = ReadonlyMap<Key, Entry>;

export interface State {
  readonly entries: Entries;
  readonly selected?: Key;
  /** The scene as it was opened. It changes only when one scene takes the place of another. */
  readonly opened: SceneData;
}

/** The scene being edited, and its history. An edit that throws a `Problem` changes nothing. */
export class SceneDocument {
  #lastKey = 0;
  #state: State;
  /** The state before the edit in progress, such as a drag, which is undone as one step. */
  #beforeEdit: State | undefined;
  #past: State[] = [];
  #future: State[] = [];

  constructor(scene: SceneData) {
    this.#state = this.#stateOf(scene);
  }

  get state(): State {
    return this.#state;
  }

  get selection(): Entry | undefined {
    const { entries, selected } = this.#state;
    return selected === undefined ? undefined : entries.get(selected);
  }

  /** The entries without the edit in progress. */
  get committed(): Entries {
    return (this.#beforeEdit ?? this.#state).entries;
  }

  get canUndo(): boolean {
    return this.#past.length > 0 || this.#beforeEdit !== undefined;
  }

  get canRedo(): boolean {
    return this.#future.length > 0 && this.#beforeEdit === undefined;
  }

  select(selected: Key | undefined): void {
    this.commit();
    this.#state = { ...this.#state, selected };
  }

  /** Changes the selected collider as part of an edit, which `commit` or `revert` ends. */
  preview(changes: Partial<Entry>): void {
    const { entries, selected } = this.#state;
    if (selected === undefined || !this.selection) return;
    const entry = checked({ ...this.selection, ...changes });
    this.#beforeEdit ??= this.#state;
    this.#state = { ...this.#state, entries: new Map(entries).set(selected, entry) };
  }

  commit(): void {
    const before = this.#beforeEdit;
    if (before?.selected === undefined) return;
    const isSame = JSON.stringify(before.entries.get(before.selected)) === JSON.stringify(this.selection);
    const after = this.#state;
    this.revert();
    if (!isSame) this.#push(after);
  }

  revert(): void {
    this.#state = this.#beforeEdit ?? this.#state;
    this.#beforeEdit = undefined;
  }

  /** Adds a collider, and selects it. */
  add(entry: Entry): void {
    this.commit();
    const { entries } = this.#state;
    if (entries.size >= MOST_COLLIDERS) throw new Problem(`a scene holds ${MOST_COLLIDERS} colliders at most`);
    const selected = ++this.#lastKey;
    this.#push({ ...this.#state, entries: new Map(entries).set(selected, checked(entry)), selected });
  }

  removeSelected(): void {
    this.commit();
    const { entries, selected, opened } = this.#state;
    if (this.selection) this.#push({ entries: new Map([...entries].filter(([key]) => key !== selected)), opened });
  }

  /** Opens another scene, as a step that can be undone. */
  replace(scene: SceneData): void {
    this.commit();
    this.#push(this.#stateOf(scene));
  }

  undo(): void {
    this.commit();
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.commit();
    this.#travel(this.#future, this.#past);
  }

  #travel(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    to.push(this.#state);
    this.#state = state;
  }

  #push(state: State): void {
    this.#past = [...this.#past, this.#state].slice(-UNDO_STEPS);
    this.#future = [];
    this.#state = state;
  }

  #stateOf(opened: SceneData): State {
    return { entries: new Map(opened.entries.map((entry) => [++this.#lastKey, entry])), opened };
  }
}
