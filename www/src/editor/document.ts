import type { Entry } from '../colliders/entry.ts';
import type { SceneData } from '../scene-file/format.ts';
import { checkRoom } from '../scene-file/limits.ts';
import { checked, isSameEntry } from '../scene-file/records.ts';

const UNDO_STEPS = 200;

/** Stays with a collider through edits, undo and redo. */
export type Key = number;

export type Entries = ReadonlyMap<Key, Entry>;

export interface State {
  readonly entries: Entries;
  readonly selected: ReadonlySet<Key>;
  /** The scene as it was opened. It changes only when one scene takes the place of another. */
  readonly opened: SceneData;
}

/** The scene being edited, and its history. An edit that throws a `Problem` changes nothing. */
export class SceneDocument {
  #lastKey = 0;
  #state = this.#stateOf({ entries: [] });
  /** The state before the edit in progress, such as a drag, which is undone as one step. */
  #beforeEdit: State | undefined;
  #past: State[] = [];
  #future: State[] = [];

  get state(): State {
    return this.#state;
  }

  /** The selected collider, if there is just one. */
  get sole(): { key: Key; entry: Entry } | undefined {
    const { entries, selected } = this.#state;
    const [key] = selected;
    return selected.size === 1 ? { key, entry: entries.get(key) as Entry } : undefined;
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

  select(keys: Iterable<Key>): void {
    this.commit();
    // The picture, which picks come from, may be a frame behind.
    this.#state = { ...this.#state, selected: new Set([...keys].filter((key) => this.#state.entries.has(key))) };
  }

  toggle(key: Key): void {
    const selected = new Set(this.#state.selected);
    if (!selected.delete(key)) selected.add(key);
    this.select(selected);
  }

  /** Changes the selected colliders as part of an edit, which `commit` or `revert` ends. */
  preview(changes: Partial<Entry>): void {
    this.#edit(this.#state.entries, () => changes);
  }

  /** The same, with changes that are worked out from each collider as it was before the edit. */
  previewEach(change: (entry: Entry) => Partial<Entry>): void {
    this.#edit(this.committed, change);
  }

  commit(): void {
    const [before, after] = [this.#beforeEdit, this.#state];
    if (!before) return;
    const isSame = (key: Key) => isSameEntry(before.entries.get(key) as Entry, after.entries.get(key) as Entry);
    this.revert();
    if (![...before.selected].every(isSame)) this.#push(after);
  }

  revert(): void {
    this.#state = this.#beforeEdit ?? this.#state;
    this.#beforeEdit = undefined;
  }

  /** Adds colliders, and selects them. */
  add(...added: Entry[]): void {
    this.commit();
    if (added.length === 0) return;
    const { entries } = this.#state;
    checkRoom([...entries.values(), ...added]);
    const keyed = new Map(added.map((entry) => [++this.#lastKey, checked(entry)]));
    this.#push({ ...this.#state, entries: new Map([...entries, ...keyed]), selected: new Set(keyed.keys()) });
  }

  removeSelected(): void {
    this.commit();
    const { entries, selected, opened } = this.#state;
    const rest = new Map([...entries].filter(([key]) => !selected.has(key)));
    if (selected.size > 0) this.#push({ entries: rest, selected: new Set(), opened });
  }

  /** Starts again from a scene, with no history. */
  begin(scene: SceneData): void {
    [this.#past, this.#future, this.#beforeEdit] = [[], [], undefined];
    this.#state = this.#stateOf(scene);
  }

  /**
   * Opens another scene, as a step that can be undone. The history keeps each earlier scene only as it was left, so that
   * one Undo too many cannot take a stored scene apart. Earlier visits to the scene being opened are dropped from
   * the history, since going back to one would overwrite the newer edits.
   */
  replace(scene: SceneData, isSameScene: (opened: SceneData) => boolean): void {
    this.commit();
    this.#push(this.#stateOf(scene));
    this.#past = this.#past.filter(({ opened }, at, all) => opened !== all[at + 1]?.opened && !isSameScene(opened));
  }

  undo(): void {
    this.commit();
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.commit();
    this.#travel(this.#future, this.#past);
  }

  #edit(from: Entries, change: (entry: Entry) => Partial<Entry>): void {
    const entries = new Map(from);
    for (const [key, entry] of from) {
      if (this.#state.selected.has(key)) entries.set(key, checked({ ...entry, ...change(entry) }));
    }
    checkRoom([...entries.values()]);
    this.#beforeEdit ??= this.#state;
    this.#state = { ...this.#state, entries };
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
    return { entries: new Map(opened.entries.map((entry) => [++this.#lastKey, entry])), selected: new Set(), opened };
  }
}
