/** A vector as it comes back: a plain object, which three.js's `copy`, `dot` and `reflect` take as it is. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation as it comes back: a quaternion of length 1. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A vector as it goes in: any object with x, y and z, or a list of those three. */
export type Vec3Like = Vec3 | ArrayLike<number>;

/** A quaternion as it goes in: x, y, z, w. It is normalised, unless it has length 1 to float32's precision. */
export type QuatLike = Quat | ArrayLike<number>;

/** 16 numbers with the translation at 12..14, as three.js, Babylon, glMatrix and DirectXMath all store it. */
export type Mat4Like = ArrayLike<number> | { elements: ArrayLike<number> } | { asArray(): ArrayLike<number> };

/** Counts upwards from 1, so a removed id is not mistaken for another. After 2³² − 1 it wraps, skipping ids in use. */
export type ColliderId = number;

/**
 * A shape in its own space.
 *
 * - `sphere` stays round: it takes the largest absolute scale.
 * - `box` has its full width, height and depth as `size`.
 * - `aabb` follows position and scale, never rotation.
 * - `plane` is thin: dot(unit normal, p) = distance, which is minus three.js's `constant`.
 * - `halfspace` is solid behind such a plane: a floor.
 * - `capsule` and `cylinder` lie along y, and their radius takes the larger of the x and z scales. A capsule's `length`
 *   is its straight part.
 * - `convex` is the hull of x, y, z triples, and may be flat.
 * - `mesh` is a surface: hollow even when closed. The front of a, b, c faces (b − a) × (c − a); `clockwise` (Babylon)
 *   reverses it.
 * - `heightfield` has heights[row × columns + column], with rows and columns counting samples. Columns run along x and
 *   rows along z from −z, centred, and y = height × size.y. A cell is split from (row + 1, column) to (row, column + 1),
 *   as three.js and Babylon draw it.
 * - `geometry` is a shape that `createGeometry` has built.
 *
 * There is no compound shape: give its parts one `owner`, and each an offset.
 */
export type Shape =
  | { type: 'sphere'; radius: number }
  | { type: 'box'; size: Vec3Like }
  | { type: 'aabb'; min: Vec3Like; max: Vec3Like }
  | { type: 'plane'; normal: Vec3Like; distance: number }
  | { type: 'segment'; start: Vec3Like; end: Vec3Like }
  | { type: 'ray'; origin: Vec3Like; direction: Vec3Like }
  | { type: 'halfspace'; normal: Vec3Like; distance: number }
  | { type: 'capsule'; radius: number; length: number }
  | { type: 'cylinder'; radius: number; height: number }
  | { type: 'convex'; points: ArrayLike<number> }
  | { type: 'mesh'; vertices: ArrayLike<number>; indices?: ArrayLike<number> | null; clockwise?: boolean }
  | { type: 'heightfield'; heights: ArrayLike<number>; rows: number; columns: number; size: Vec3Like }
  | { type: 'geometry'; geometry: Geometry };

/** A shape that colliders share, made by `createGeometry`. */
export interface Geometry {
  readonly kind: 'geometry';
  /**
   * Gives up this handle; safe to repeat. Colliders that use the shape keep it, and its memory is freed with the last
   * of them. A handle that is simply dropped is given up by the garbage collector.
   */
  dispose(): void;
}

/** Where a shape is. */
export interface Transform {
  /** The origin by default. */
  position?: Vec3Like;
  /** None by default. */
  rotation?: QuatLike;
  /** May be negative or differ by axis. Zero on an axis flattens a shape that is not round; zero on all disables. */
  scale?: Vec3Like | number;
  /**
   * Takes the place of rotation and scale, and of position unless that is given too. Boxes, hulls, meshes and
   * heightfields follow its shear exactly. Where a scale is needed, it is the columns' lengths, with x negated if it mirrors.
   * Setting the position later keeps the shear; setting the rotation or scale drops it.
   */
  matrix?: Mat4Like;
}

/** A shape in the world: point = position + rotation × (scale × (offset + offsetRotation × point of the shape)). */
export type Placed = Shape & Transform & { offset?: Vec3Like; offsetRotation?: QuatLike };

/** What a collider has besides its shape and place. */
export interface ColliderOptions<T = unknown> {
  /** 32 bits, signed or not; 1 by default. Two colliders pair when each one's layers meet the other's mask. */
  layers?: number;
  /** The layers that it pairs with. All 32 bits by default. */
  mask?: number;
  /** Colliders with the same owner, other than 0, never pair: the hitboxes of one enemy. From 0 to 2³² − 1. */
  owner?: number;
  /** Two static colliders never pair. A static collider may still be moved. */
  static?: boolean;
  /** A trigger zone: it pairs, but never blocks `move`, and queries skip it unless asked. */
  sensor?: boolean;
  /** When false, nothing sees it. */
  enabled?: boolean;
  /**
   * A bullet: also pairs with what it passed through since the last step, in a straight line and at its final rotation.
   * Only for bounded convex shapes that are not static. `add`, enabling, `teleport` and `move` restart the line.
   */
  swept?: boolean;
  /** Anything of the caller's, such as the scene object. */
  data?: T;
}

/** All that describes a collider, as `add` takes it. */
export type ColliderDesc<T = unknown> = Placed & ColliderOptions<T>;

/**
 * What `get` returns: every field of a collider, with its vectors as `Vec3`. `add` accepts it and makes an equal
 * collider. `matrix` is there only with shear; hulls and triangles come as `geometry`.
 */
export type Collider<T = unknown> = Returned<Shape> &
  Required<Omit<ColliderOptions, 'data'>> & {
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

/** Any engine's camera, perspective or orthographic, left- or right-handed. */
export interface Camera {
  /** World to view: three.js's `matrixWorldInverse`. */
  view: Mat4Like;
  /** View to clip space: three.js's `projectionMatrix`. */
  projection: Mat4Like;
  /** In the units of the screen point, from the top left; y grows downwards. A DOMRect will do. */
  viewport: Viewport;
  /** Clip depth from near to far: WebGL's (the default), WebGPU's and Direct3D's, and each of them reversed. */
  depth?: 'negative-one-to-one' | 'zero-to-one' | 'one-to-negative-one' | 'one-to-zero';
}

/** The rectangle of the screen that a camera draws to. */
export interface Viewport {
  /** Its left edge, 0 by default. */
  x?: number;
  /** Its top edge, 0 by default. */
  y?: number;
  width: number;
  height: number;
  /** The least value of the depth buffer, 0 by default. */
  minDepth?: number;
  /** The greatest, 1 by default. */
  maxDepth?: number;
}

/**
 * Flat pairs [a0, b0, a1, b1, …], ascending, with a < b. They stay whole until the next step, whatever is added or
 * removed meanwhile; then their memory is reused. Every begin gets exactly one end, after `remove`, `set` and `clear`
 * too, until the world is disposed.
 */
export interface Step {
  /** All that touch now. */
  pairs: Uint32Array;
  /** Those of `pairs` that the step before did not have. */
  began: Uint32Array;
  /** Those that the step before had, and this one does not. */
  ended: Uint32Array;
}

/** Which colliders a query sees. It never sees a disabled one. */
export interface Filter {
  /** Only colliders whose layers meet this mask. All 32 bits by default. */
  mask?: number;
  /** One collider or several to leave out. */
  exclude?: ColliderId | ArrayLike<ColliderId>;
  /** Leaves out the colliders of this owner, unless it is 0. */
  excludeOwner?: number;
  /** Whether sensors are seen too. False by default. */
  sensors?: boolean;
}

/** For raycasts and picks. */
export interface RayOptions extends Filter {
  /** How far it reaches, inclusive. Infinity by default. At 0, a zero direction is a miss rather than an error: a ball at rest. */
  maxDistance?: number;
  /**
   * What to do with a solid that the ray starts in: hit it at 0 with the normal against the ray, as raycasts do by
   * default, or skip it, as picks do.
   */
  inside?: 'hit' | 'skip';
  /** True by default; false ignores triangles seen from behind. Mirroring a mesh keeps its outside out. */
  backfaces?: boolean;
}

/** Where a query met a collider. */
export interface Hit {
  /** The collider. */
  id: ColliderId;
  /** In world units: directions are normalised. */
  distance: number;
  /** On the collider. */
  point: Vec3;
  /** Of length 1, facing the query. */
  normal: Vec3;
  /** The mesh's triangle, as the caller numbered it. A heightfield has two for each cell, row by row. */
  triangle?: number;
}

/** Moving b by normal × depth leaves two convex shapes just touching. Against a mesh, it is the deepest triangle's. */
export interface Contact {
  /** Of length 1, from a towards b. */
  normal: Vec3;
  /** How far they overlap along the normal. */
  depth: number;
  /** The point of a that is deepest in b. */
  pointA: Vec3;
  /** The point of b that is deepest in a. */
  pointB: Vec3;
}

/** Where a pair with a swept collider first touched. */
export interface Impact {
  /** From 0 at the step before the last to 1 at the last. */
  time: number;
  point: Vec3;
  /** Of length 1, from a towards b. */
  normal: Vec3;
}

/** For `move`. Sensors never block it, whatever `sensors` says. */
export interface MoveOptions extends Filter {
  /** The way up, of any length. +y by default. */
  up?: Vec3Like;
  /** The steepest slope that it stands on and walks up, in radians: π / 4 by default. It slides down steeper ones. */
  maxSlope?: number;
  /** The highest ledge that it climbs, at any speed: 0 by default. Slopes are a matter for `maxSlope`. */
  stepHeight?: number;
  /** How far it drops to stay on the ground, 0 by default. Never while rising, nor once a move has ended in the air. */
  snapToGround?: number;
  /** The gap kept from surfaces, so that it has no pair with its floor. 0.01 by default, and at least twice the tolerance. */
  skin?: number;
  /** True by default: it first follows however its last ground has moved or turned. `teleport` takes it off that. */
  carry?: boolean;
}

/** What came of a `move`. */
export interface Move {
  /** Where the collider now is. */
  position: Vec3;
  /** Whether it stands on something. */
  grounded: boolean;
  /** What it stands on. The distance is the skin. */
  ground: Hit | null;
  /** The surfaces that stopped or turned it, in order. A distance is how far it had come. */
  hits: Hit[];
}

/** One id, one distance and three numbers of a normal for each ray. A miss has id 0 and distance Infinity. */
export interface RayHits {
  ids: Uint32Array;
  distances: Float32Array;
  normals: Float32Array;
}

/** What `world.save` returns. It lives in memory only, and outlives its world. */
export interface State {
  readonly kind: 'state';
  /** Frees it now; safe to repeat. Otherwise the garbage collector does. */
  dispose(): void;
}
