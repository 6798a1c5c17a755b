/** A vector that Sweepcast returns: a plain object, which three.js's `copy`, `dot` and `reflect` accept directly. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation that Sweepcast returns: a unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A vector argument: any object with x, y and z, or an array of those three numbers. */
export type Vec3Like = Vec3 | ArrayLike<number>;

/** A vector that a call fills: an object, or a list of three numbers such as a `vec3` of glMatrix. */
export type Vec3Out = Vec3 | { [index: number]: number; readonly length: number };

/** A quaternion argument: x, y, z, w. It is normalised, unless its length is already 1 to float32 precision. */
export type QuatLike = Quat | ArrayLike<number>;

/**
 * A 4×4 matrix: 16 numbers with the translation at indices 12 to 14, as three.js, Babylon.js, PlayCanvas, glMatrix
 * and DirectXMath all store it.
 */
export type Mat4Like =
  ArrayLike<number> | { elements: ArrayLike<number> } | { data: ArrayLike<number> } | { asArray(): ArrayLike<number> };

/**
 * Ids count up from 1, so the id of a removed collider is not mistaken for a newer one. After 2³² − 1 they wrap,
 * skipping the ids that are in use.
 */
export type ColliderId = number;

/**
 * A shape in its local space.
 *
 * - `sphere` stays spherical: its radius is multiplied by the largest absolute scale component.
 * - `box` has its full width, height and depth as `size`.
 * - `aabb` stays axis-aligned: it uses position and scale, and ignores rotation.
 * - `plane` has no thickness. Its points p satisfy dot(unit normal, p) = distance, so `distance` is the negative of
 *   three.js's `Plane.constant`.
 * - `halfspace` is solid everywhere behind such a plane. Use it for an infinite floor.
 * - `capsule` and `cylinder` lie along y, and their radius is multiplied by the larger of the x and z scales. A
 *   capsule's `length` excludes its caps.
 * - `cone` is centred and lies along y, with its tip up. `ellipsoid` has its full `size`. Both follow any scale exactly.
 * - `rounding` grows a box, a cylinder, a cone or a hull by that much all round. It scales as a sphere's radius does.
 * - `convex` is the convex hull of its points (x, y, z triples), and may be flat.
 * - `mesh` is a triangle surface, and is hollow unless it is `solid`. The front of triangle a, b, c faces
 *   `(b − a) × (c − a)`. `clockwise` reverses the winding, as Babylon's meshes need.
 * - `heightfield` is a grid of `rows` by `columns` samples, centred on the origin. A sample's y is
 *   `heights[row * columns + column] * size.y`. The column index increases along x, and the row index along z. Each
 *   cell is split along the diagonal from (row + 1, column) to (row, column + 1), as three.js and Babylon draw it.
 *   `holes` has a number for each cell, row by row, which is not 0 where the cell is left out.
 * - `voxels` are solid blocks, from the origin towards +x, +y and +z. `cells[x + counts.x * (y + counts.y * z)]` is 0 where
 *   there is none. `cellSize` is 1 by default.
 * - `compound` is one collider that is made of many shapes, each with its own transform. A part is a mesh, or is bounded
 *   and convex.
 * - `skin` is a mesh that bones and morph targets move, as in glTF. It has 4 `joints` and 4 `weights` for each vertex, and
 *   for each morph target in `morphs`, 3 offsets for each vertex. Either kind may be left out. `setSkinPose` poses it.
 * - `points` and `lines` are a whole cloud or drawing, with no thickness. `lines` has two `indices` for each segment, and
 *   without them every two vertices are one.
 * - `sprite` is a square of side 1 that faces the camera of each pick, scaled by the collider's x and y scales. Its position
 *   is at `anchorX`, `anchorY` from its lower left corner, 0.5 each by default. `angle` turns it anticlockwise on the screen.
 *   With `constantSize` it does not shrink with distance. It is `pickOnly` by default.
 * - `geometry` is a shape that `createGeometry` has built.
 */
export type Shape =
  | { type: 'sphere'; radius: number }
  | { type: 'box'; size: Vec3Like; rounding?: number }
  | { type: 'aabb'; min: Vec3Like; max: Vec3Like }
  | { type: 'plane'; normal: Vec3Like; distance: number }
  | { type: 'segment'; start: Vec3Like; end: Vec3Like }
  | { type: 'ray'; origin: Vec3Like; direction: Vec3Like }
  | { type: 'halfspace'; normal: Vec3Like; distance: number }
  | { type: 'capsule'; radius: number; length: number }
  | { type: 'cylinder'; radius: number; height: number; rounding?: number }
  | { type: 'cone'; radius: number; height: number; rounding?: number }
  | { type: 'ellipsoid'; size: Vec3Like }
  | { type: 'convex'; points: ArrayLike<number>; rounding?: number }
  | { type: 'mesh'; vertices: ArrayLike<number>; indices?: ArrayLike<number> | null; clockwise?: boolean }
  | {
      type: 'heightfield';
      heights: ArrayLike<number>;
      rows: number;
      columns: number;
      size: Vec3Like;
      holes?: ArrayLike<number> | null;
    }
  | { type: 'voxels'; counts: Vec3Like; cells: ArrayLike<number>; cellSize?: Vec3Like | number }
  | { type: 'compound'; parts: readonly Placed[] }
  | {
      type: 'skin';
      vertices: ArrayLike<number>;
      indices?: ArrayLike<number> | null;
      clockwise?: boolean;
      joints?: ArrayLike<number>;
      weights?: ArrayLike<number>;
      morphs?: readonly ArrayLike<number>[];
    }
  | { type: 'points'; vertices: ArrayLike<number> }
  | { type: 'lines'; vertices: ArrayLike<number>; indices?: ArrayLike<number> | null }
  | { type: 'sprite'; anchorX?: number; anchorY?: number; angle?: number; constantSize?: boolean }
  | { type: 'geometry'; geometry: Geometry };

/** A shape that colliders share, made by `createGeometry`. */
export interface Geometry {
  readonly kind: 'geometry';
  /** The built shape, tree and all, to keep in a file or to send from a worker. `geometryFromBytes` opens it. */
  toBytes(): Uint8Array;
  /**
   * Releases this handle, and is safe to call again. Colliders that use the shape keep it, and its memory is freed with
   * the last of them. The garbage collector releases an unreferenced handle, if the host has `FinalizationRegistry`.
   */
  dispose(): void;
}

/** The position, rotation and scale of a shape. */
export interface Transform {
  /** The origin by default. */
  position?: Vec3Like;
  /** The identity by default. */
  rotation?: QuatLike;
  /**
   * May be negative or non-uniform. Zero on one axis flattens the shape, but does not flatten a radius. With zero on
   * every axis, the shape touches nothing.
   */
  scale?: Vec3Like | number;
  /**
   * Replaces `rotation` and `scale`, and also `position` unless that is given too. Shear is applied exactly to all
   * but a radius. Where a scale is needed, it is the lengths of the matrix's columns, with x
   * negated if the matrix mirrors. Setting the position later keeps the shear, and setting the rotation or scale removes it.
   */
  matrix?: Mat4Like;
}

/** A shape with a transform: world point = position + rotation × (scale × (offset + offsetRotation × local point)). */
export type Placed = Shape &
  Transform &
  Pick<ColliderOptions, 'solid'> & { offset?: Vec3Like; offsetRotation?: QuatLike };

/** The settings of a collider, other than its shape and transform. */
export interface ColliderOptions<T = unknown> {
  /**
   * The layers that the collider is on, as 32 bits, signed or unsigned. 1 by default. Two colliders can pair only if
   * each one's `layers` share a bit with the other's `mask`.
   */
  layers?: number;
  /** The layers that the collider can pair with. All 32 bits by default. */
  mask?: number;
  /** Colliders with the same non-zero owner, such as one enemy's hitboxes, never pair. From 0 to 2³² − 1. */
  owner?: number;
  /** Two static colliders never pair. A static collider may still be moved. */
  static?: boolean;
  /** A trigger volume: it pairs, but never blocks `move`, and queries skip it unless given `sensors: true`. */
  sensor?: boolean;
  /**
   * Whether what a closed mesh encloses, or what is under a heightfield, counts as inside it. True is refused for an open
   * mesh. Null, the default, is true for a closed mesh while it is a sensor, and false otherwise.
   */
  solid?: boolean | null;
  /** When false, steps, queries and characters ignore the collider. */
  enabled?: boolean;
  /**
   * Continuous collision detection, as for a bullet. The collider also pairs with everything that it passed through
   * since the last step, as it moved in a straight line and turned by the shortest arc. It must be a bounded convex
   * shape, and not static. Adding or enabling it, `teleport` and `move` all restart the sweep from its new position.
   */
  swept?: boolean;
  /**
   * A direction in the collider's own space. `move` is stopped only by the side that faces it, and passes from the
   * others. Steps and queries take no notice of it. Null by default.
   */
  oneWay?: Vec3Like | null;
  /** Only picks see the collider: it never pairs or blocks, and no other query meets it. False by default, except for a `sprite`. */
  pickOnly?: boolean;
  /**
   * A pick sees the collider only if these share a bit with the camera's `layers`. All 32 bits by default, and 0 is never
   * picked. Steps, characters and other queries take no notice of it.
   */
  pickLayers?: number;
  /**
   * The side of its triangles that a pick sees: `'both'` by default. A pick's own `backfaces` overrides it, and all other
   * queries meet both sides. Setting it drops any earlier `pickRanges`.
   */
  pickSide?: PickSide;
  /** Triangles that have a side other than `pickSide`. The ranges must ascend, and must not overlap. */
  pickRanges?: readonly PickRange[];
  /** Any value that you want to attach to the collider, such as its scene object. */
  data?: T;
}

/** A side of a triangle. A mirroring transform does not swap the two. */
export type PickSide = 'both' | 'front' | 'back';

/** Consecutive triangles that a pick sees from one side, such as those of one material. */
export interface PickRange {
  /** The index of the first triangle. */
  start: number;
  /** The number of triangles. */
  count: number;
  side: PickSide;
}

/** The full description of a collider, as `add` takes it. */
export type ColliderDesc<T = unknown> = Placed & ColliderOptions<T>;

/**
 * What `get` returns: every field of a collider, with its vectors as `Vec3`. `add` accepts it and makes an equal
 * collider. `matrix` is present only if the transform has shear. A shape that has lists is returned
 * as a `geometry`, which holds a skin's pose and a grid's edits too.
 */
export type Collider<T = unknown> = Returned<Shape> &
  Required<Omit<ColliderOptions, 'data' | 'oneWay' | 'pickRanges'>> & {
    oneWay: Vec3 | null;
    pickRanges?: PickRange[];
    position: Vec3;
    rotation: Quat;
    scale: Vec3;
    offset: Vec3;
    offsetRotation: Quat;
    matrix?: number[];
    data?: T;
  };

/** A shape whose vectors are all `Vec3`. */
type Returned<S> = { [K in keyof S]: Vec3Like extends S[K] ? Vec3 : S[K] };

/** A rectangle of a heightfield's samples. Give `heights`, `holes` or both. */
export interface HeightPatch {
  /** The first row. */
  row: number;
  /** The first column. */
  column: number;
  rows: number;
  columns: number;
  /** `rows` × `columns` heights, row by row. */
  heights?: ArrayLike<number>;
  /** One for each of the (`rows` − 1) × (`columns` − 1) cells between the samples: not 0 where the cell is left out. */
  holes?: ArrayLike<number>;
}

/** A block of the cells of `voxels`. */
export interface CellPatch {
  /** The first cell. */
  from: Vec3Like;
  /** 1, 1, 1 by default. */
  counts?: Vec3Like;
  /** One for each cell, in the same order as the shape's, or one number for all. 0 is empty. */
  cells: ArrayLike<number> | number;
}

/** The shortest way from one collider to another. */
export interface Gap {
  /** 0 if they touch. Both points are then one that they share. */
  distance: number;
  /** The point of the first collider that is nearest to the second. */
  pointA: Vec3;
  /** The point of the second collider that is nearest to the first. */
  pointB: Vec3;
}

/** Any engine's camera, perspective or orthographic, left- or right-handed. */
export interface Camera {
  /** World to view: three.js's `matrixWorldInverse`. */
  view: Mat4Like;
  /** View to clip space: three.js's `projectionMatrix`. */
  projection: Mat4Like;
  /** In the same units as the screen point, measured from the top left, with y pointing down. A DOMRect is accepted. */
  viewport: Viewport;
  /**
   * The range of clip-space depth, from the near plane to the far plane: WebGL's −1 to 1 (the default), WebGPU's and
   * Direct3D's 0 to 1, or the reverse of either.
   */
  depth?: 'negative-one-to-one' | 'zero-to-one' | 'one-to-negative-one' | 'one-to-zero';
  /** A pick sees only the colliders whose `pickLayers` share a bit with these. All 32 bits by default. */
  layers?: number;
}

/** The rectangle of the screen that a camera draws to. */
export interface Viewport {
  /** Its left edge, 0 by default. */
  x?: number;
  /** Its top edge, 0 by default. */
  y?: number;
  width: number;
  height: number;
  /** The minimum value of the depth buffer, 0 by default. */
  minDepth?: number;
  /** The maximum value of the depth buffer, 1 by default. */
  maxDepth?: number;
}

/**
 * The result of a step. Each array is a flat list of id pairs [a0, b0, a1, b1, …], in ascending order, with a < b. The
 * arrays stay valid until the next step, even if colliders are added or removed, and then their memory is reused. Every
 * pair that begins ends exactly once, even after `remove`, `set` or `clear`, unless the world is disposed first.
 */
export interface Step {
  /** All the pairs that touch now. */
  pairs: Uint32Array;
  /** The pairs that are new since the previous step. */
  began: Uint32Array;
  /** The pairs that the previous step had, and this one does not. */
  ended: Uint32Array;
}

/** Selects the colliders that a query tests. Disabled colliders are always left out. */
export interface Filter {
  /** Includes only colliders whose `layers` share a bit with this mask. All 32 bits by default. */
  mask?: number;
  /** One collider or several to leave out. */
  exclude?: ColliderId | ArrayLike<ColliderId>;
  /** Leaves out the colliders of this owner, unless it is 0. */
  excludeOwner?: number;
  /** Whether sensors are included. False by default. */
  sensors?: boolean;
  /**
   * The last word on a collider that has passed the other tests. It may read and query the world, but not change it. It is
   * called at most once for each collider, in no set order, and perhaps for one that the query then misses.
   */
  where?: (id: ColliderId) => boolean;
  /**
   * Asks the world as it was when the step that made `tick` this number ran. Between two whole numbers, places and poses are
   * blended. A tick that is not in the world's `history` is refused, and `move` refuses any.
   */
  at?: number;
}

/** For raycasts and picks. */
export interface RayOptions extends Filter {
  /**
   * The maximum distance of a hit, inclusive. Infinity by default. If it is 0, a zero direction gives a miss instead of
   * an error, so you can cast along the velocity of an object that is at rest.
   */
  maxDistance?: number;
  /**
   * What to do with a solid that the ray starts inside. `'hit'`, the default for raycasts, reports a hit at distance 0,
   * with the normal opposite to the ray's direction. `'skip'`, the default for picks, ignores that solid.
   */
  inside?: 'hit' | 'skip';
  /**
   * Whether the ray hits the back faces of triangles. By default a raycast does, and a pick sees each collider's
   * `pickSide`. A mirroring transform does not turn a mesh inside out.
   */
  backfaces?: boolean;
  /** Whether a hit on a triangle has its `barycentric`. False by default. */
  barycentric?: boolean;
  /**
   * The last word on a hit, such as one on a see-through texel. If it returns false, the ray goes on, within the same
   * collider too. It has the rules of `where`, so it may be shown a hit that is not the nearest.
   */
  accept?: (hit: Hit) => boolean;
}

/** A section plane. It keeps the points p for which dot(unit normal, p) ≥ distance. */
export interface ClipPlane {
  normal: Vec3Like;
  distance: number;
}

/** For `pick`, `pickAll` and `pickEvent`. */
export interface PickOptions extends RayOptions {
  /**
   * How far from the pointer a collider may be, in the viewport's units. 0 by default. Of what is within the radius and
   * not hidden, the first of these wins, and within each rank the nearest on the screen:
   *
   * 1. a point or a line: `points`, `lines`, a `segment` or a `ray`;
   * 2. a collider whose picture is narrower than twice the radius, such as a far coin on a floor;
   * 3. the surface under the pointer;
   * 4. anything else.
   */
  radius?: number;
  /**
   * Moves the hit to the nearest vertex, or else edge, that is within `radius` and not hidden. An edge between two flush
   * triangles does not count.
   */
  snap?: 'vertex' | 'edge' | 'both';
  /** Up to 8 section planes. What is behind any one of them is not there. */
  clip?: readonly ClipPlane[];
}

/** For `pickRect` and `pickPolygon`. */
export interface RegionOptions extends Filter, Pick<PickOptions, 'backfaces' | 'clip'> {
  /** Whether a collider need only touch the region, which is the default, or must be wholly inside it. */
  mode?: 'touch' | 'contain';
}

/** Where a query hit a collider. */
export interface Hit {
  /** The collider. */
  id: ColliderId;
  /** In world units, whatever the length of the query's direction. */
  distance: number;
  /** The point on the collider, in world space. */
  point: Vec3;
  /** A unit vector that faces the query's ray, shape or point. */
  normal: Vec3;
  /** The triangle's index in the mesh's original data. A heightfield has two triangles for each cell, row by row. */
  triangle?: number;
  /** The index of a compound's part, a voxel's cell, a point of `points` or a segment of `lines`. */
  part?: number;
  /** On a skin that has joints, the index of the bone with the most weight at the point. */
  bone?: number;
  /**
   * The weights of the triangle's three corners at the point, in the order of the mesh's indices, from which a game gets
   * a uv or a smooth normal. Only a ray or a pick that is given `barycentric: true` has them.
   */
  barycentric?: Vec3;
  /** What a pick's `snap` moved the hit to, if anything. */
  snapped?: 'vertex' | 'edge';
}

/**
 * The contact between colliders a and b. Moving b by normal × depth leaves them just touching. Against a mesh, the push
 * clears every face and convex edge that the other shape touches now, unless those oppose one another.
 */
export interface Contact {
  /** A unit vector, from a towards b. */
  normal: Vec3;
  /** The penetration depth, along the normal. */
  depth: number;
  /** The point of a that is deepest in b. */
  pointA: Vec3;
  /** The point of b that is deepest in a. */
  pointB: Vec3;
}

/** Where a pair with a swept collider first touched. */
export interface Impact {
  /** The time of impact, as a fraction of the sweep: 0 is the previous step, and 1 is the latest step. */
  time: number;
  point: Vec3;
  /** A unit vector, from a towards b. */
  normal: Vec3;
}

/** Options for `move`. Sensors never block the character, whatever `sensors` says. */
export interface MoveOptions extends Filter {
  /** The up direction, of any length. +y by default. */
  up?: Vec3Like;
  /**
   * The steepest slope that the character can stand on and walk up, in radians. π / 4 by default. The character slides
   * down steeper slopes.
   */
  maxSlope?: number;
  /**
   * The highest ledge that the character can step onto, at any speed. 0 by default. Slopes are limited by `maxSlope`
   * instead.
   */
  stepHeight?: number;
  /**
   * A ledge with less room on top than this is a wall, not a step. By default it is the lesser of a quarter of the
   * character's least width and a third of `stepHeight`.
   */
  minStepWidth?: number;
  /**
   * The farthest that the character is moved down to keep it on the ground. 0 by default. It does not snap while it is
   * moving upwards, or if its previous move ended in the air.
   */
  snapToGround?: number;
  /**
   * The gap kept between the character and surfaces, so that it does not pair with its floor. By default it is 0.01,
   * or a thirtieth of the least width for a character narrower than 0.3. The actual gap is at least twice the collision
   * tolerance.
   */
  skin?: number;
  /**
   * Whether the character is first carried along with the ground that it stands on. True by default. A character that the
   * game has put somewhere else since its last move is not carried.
   */
  carry?: boolean;
  /**
   * Layers, 0 by default. A collider on any of them that is convex and not static is moved ahead of the character, as far
   * as it can go.
   */
  push?: number;
}

/** The result of a `move`. */
export interface Move {
  /** The character's new position. */
  position: Vec3;
  /** Whether the character is standing on something. */
  grounded: boolean;
  /** The surface that the character stands on, or null. The hit's `distance` is the `skin`. */
  ground: Hit | null;
  /**
   * The surfaces that stopped, deflected or pushed the character, and those that it pushed, in order. Each `distance` is
   * how far the character had travelled before that hit.
   */
  hits: Hit[];
  /** How far its ground carried the character in this move. A game adds this, as a velocity, to a jump. */
  carried: Vec3;
  /** True if the character is left overlapping something because there is no room to get out. */
  crushed: boolean;
}

/** The result of `moveMany`, with a row for each id. The row of an id of 0 is all zeros. */
export interface Moves {
  /** Each character's new position: three numbers. */
  positions: Float32Array;
  /** How far its ground carried it: three numbers. */
  carried: Float32Array;
  /** The id of what it stands on, or 0 in the air. */
  grounds: Uint32Array;
  /** Bits: 1 if a wall stopped or turned it, 2 if a ceiling did, and 4 if it is crushed. */
  flags: Uint8Array;
}

/**
 * The result of `raycastMany`: one id, one distance and one normal (three numbers) for each ray. A miss has id 0 and
 * distance Infinity.
 */
export interface RayHits {
  ids: Uint32Array;
  distances: Float32Array;
  normals: Float32Array;
}

/** A snapshot from `world.save`. It stays valid after its world is disposed. */
export interface State {
  readonly kind: 'state';
  /**
   * All but `data`, for `stateFromBytes`. A geometry in `omit`, which the other side has already, is named by its content and
   * left out.
   */
  toBytes(options?: { omit?: readonly Geometry[] }): Uint8Array;
  /** Equal for equal states on any machine, so that peers can tell when they have drifted apart. `data` plays no part. */
  hash(): string;
  /**
   * Frees the state now, and is safe to call again. Otherwise the garbage collector frees it, if the host has
   * `FinalizationRegistry`.
   */
  dispose(): void;
}
