// Keeps the shapes of each geometry for as long as its numbers stay the same, for all meshes, worlds and calls.

import type { ShapeSource } from './shape-source.js';

/** Describes a geometry's content, by the fingerprints and the layouts of its arrays. */
export interface Content {
  positions: string;
  /** All else that its triangles depend on. While this stays the same, a mesh can be refitted. */
  topology: string;
}

export class GeometryShapes {
  /** Whether the geometry has been found to have changed since. */
  isSuperseded = false;
  readonly content: Content | undefined;
  readonly #sources = new Map<string, ShapeSource>();
  /** The sources from before the vertices last moved, until they have been refitted. */
  #earlier = new Map<string, ShapeSource>();

  constructor(content: Content | undefined) {
    this.content = content;
  }

  /** Meshes that share a geometry may draw different parts of it, so there is a source for each `key`. */
  source(key: string, create: () => ShapeSource): ShapeSource {
    let source = this.#sources.get(key);
    if (!source) {
      source = create();
      source.succeed(this.#earlier.get(key));
      this.#earlier.delete(key);
      this.#sources.set(key, source);
    }
    return source;
  }

  /** Frees the old shapes now. A geometry may change in every frame, which is faster than the garbage collector runs. */
  supersede(content: Content): GeometryShapes {
    const next = new GeometryShapes(content);
    this.isSuperseded = true;
    for (const source of this.#earlier.values()) source.release();
    if (content.topology === this.content?.topology) next.#earlier = this.#sources;
    else for (const source of this.#sources.values()) source.release();
    return next;
  }
}

const cache = new WeakMap<object, GeometryShapes>();

/** `content` is undefined if the arrays can no longer be read. The shapes that were built from them are then kept. */
export function shapesOf(geometry: object, content: Content | undefined): GeometryShapes {
  let shapes = cache.get(geometry) ?? new GeometryShapes(content);
  if (content && (content.positions !== shapes.content?.positions || content.topology !== shapes.content.topology)) {
    shapes = shapes.supersede(content);
  }
  cache.set(geometry, shapes);
  return shapes;
}
