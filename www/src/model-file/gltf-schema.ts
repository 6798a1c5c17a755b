// The parts of a glTF that give triangles and move them. GLTFLoader trusts its input, so they are checked first. All
// other fields are dropped, so that no material, image or camera is ever loaded.

import * as v from 'valibot';
import { Problem, quote } from '../scene-file/problem.ts';
import { damage } from './damage.ts';
import type { Container } from './gltf-container.ts';

export const DRACO = 'KHR_draco_mesh_compression';
const UNSIGNED = [5121, 5123, 5125] as const;
const COMPONENT_TYPES = [5120, 5122, 5126, ...UNSIGNED] as const;

export type Gltf = v.InferOutput<ReturnType<typeof gltfSchema>>;
export type Clip = v.InferOutput<ReturnType<typeof clipSchema>>;

const { optional } = v;
const object = <Entries extends v.ObjectEntries>(entries: Entries) => v.object(entries, 'an object');
const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, 'a list');
const listOrNone = <Item extends v.GenericSchema>(item: Item) => optional(list(item), () => []);
const oneOf = <const Options extends v.PicklistOptions>(options: Options) =>
  v.picklist(options, `one of ${options.join(', ')}`);
const numberThat = (holds: (value: number) => boolean, rule: string) => v.pipe(v.number(rule), v.check(holds, rule));
const numbers = (length: number) => {
  const rule = `a list of ${length} numbers`;
  return optional(
    v.pipe(
      list(v.number('a number')),
      v.check((values) => values.length === length, rule),
    ),
  );
};
const whole = numberThat((value) => Number.isSafeInteger(value) && value >= 0, 'a whole number');
const offset = optional(whole, 0);
const morphWeights = optional(list(v.number('a number')));
const name = v.fallback(v.string(), '');

export function gltfOf(json: Container['json']): Gltf {
  const version = v.is(object({ version: v.string() }), json.asset) ? json.asset.version : '';
  if (!version.startsWith('2')) throw new Problem('it is not glTF 2.0');
  if (!listIn(json, 'scenes').length) throw new Problem('it has no scene, and so no triangles');
  return checked(gltfSchema(json), json, []);
}

/** The clip whose name has the earliest of the words, or else the first. Damage in the others does no harm. */
export function clipOf(json: Container['json'], words: string[]): Clip | undefined {
  const clips = listIn(json, 'animations');
  const named = (word: string) => clips.findIndex((clip) => v.parse(name, clip?.name).toLowerCase().includes(word));
  const index = words.map(named).find((found) => found >= 0) ?? 0;
  return clips.length > 0 ? checked(clipSchema(json), clips[index], ['animations', index]) : undefined;
}

function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  start: unknown[],
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], input, message }] = result.issues;
  const place = [...start, ...path.map(({ key }) => key)].join('.').replace(/\.(\d+)/g, '[$1]');
  throw damage(input === undefined ? `${place} is missing` : `${place} must be ${message}, but is ${quote(input)}`);
}

function listIn(json: Container['json'], key: string): (Record<string, unknown> | null)[] {
  return Array.isArray(json[key]) ? json[key] : [];
}

function referencesIn(json: Container['json']) {
  const indexOf = (key: string) => numberThat((index) => index in listIn(json, key), `the index of one of its ${key}`);
  const accessorOf = (type: string, componentTypes: readonly unknown[] = COMPONENT_TYPES) => {
    const fits = (index: number) => {
      const accessor = listIn(json, 'accessors')[index];
      return accessor?.type === type && componentTypes.includes(accessor.componentType);
    };
    return numberThat(fits, `the index of an accessor of ${type}${componentTypes === UNSIGNED ? ' integers' : ''}`);
  };
  return { indexOf, accessorOf };
}

function gltfSchema(json: Container['json']) {
  const { indexOf, accessorOf } = referencesIn(json);
  const joints = v.pipe(list(indexOf('nodes')), v.nonEmpty('a list of one or more nodes'));
  return object({
    buffers: listOrNone(object({ uri: optional(v.string('text')), byteLength: whole })),
    bufferViews: listOrNone(bufferViewSchema(json)),
    accessors: listOrNone(accessorSchema(json)),
    meshes: listOrNone(object({ primitives: list(primitiveSchema(json)), weights: morphWeights })),
    skins: listOrNone(object({ joints, inverseBindMatrices: optional(accessorOf('MAT4')) })),
    nodes: listOrNone(nodeSchema(json)),
    scenes: list(object({ nodes: listOrNone(indexOf('nodes')) })),
    scene: optional(indexOf('scenes'), 0),
  });
}

function bufferViewSchema(json: Container['json']) {
  const inBuffer = { buffer: referencesIn(json).indexOf('buffers'), byteOffset: offset, byteLength: whole };
  const meshopt = optional(
    object({
      ...inBuffer,
      byteStride: whole,
      count: whole,
      mode: v.string('text'),
      filter: optional(v.string('text')),
    }),
  );
  const extensions = optional(object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }));
  return object({ ...inBuffer, byteStride: optional(whole), extensions });
}

function accessorSchema(json: Container['json']) {
  const inView = { bufferView: referencesIn(json).indexOf('bufferViews'), byteOffset: offset };
  const indices = object({ ...inView, componentType: oneOf(UNSIGNED) });
  // The loader warns if these bounds are missing, and nothing here reads them.
  const bound = v.fallback(list(v.number()), [0, 0, 0]);
  return object({
    bufferView: optional(inView.bufferView),
    byteOffset: offset,
    componentType: oneOf(COMPONENT_TYPES),
    type: oneOf(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
    count: whole,
    normalized: v.fallback(v.boolean(), false),
    sparse: optional(object({ count: whole, indices, values: object(inView) })),
    min: bound,
    max: bound,
  });
}

function primitiveSchema(json: Container['json']) {
  const { indexOf, accessorOf } = referencesIn(json);
  const [vec3, vec4, id] = [optional(accessorOf('VEC3')), optional(accessorOf('VEC4')), optional(whole)];
  const draco = object({
    bufferView: indexOf('bufferViews'),
    attributes: object({ POSITION: id, JOINTS_0: id, WEIGHTS_0: id }),
  });
  return object({
    attributes: object({ POSITION: vec3, JOINTS_0: vec4, WEIGHTS_0: vec4 }),
    indices: optional(accessorOf('SCALAR', UNSIGNED)),
    mode: optional(oneOf([0, 1, 2, 3, 4, 5, 6]), 4),
    targets: listOrNone(object({ POSITION: vec3 })),
    extensions: optional(object({ [DRACO]: optional(draco) })),
  });
}

function nodeSchema(json: Container['json']) {
  const { indexOf, accessorOf } = referencesIn(json);
  const [vec3, vec4] = [optional(accessorOf('VEC3')), optional(accessorOf('VEC4'))];
  const extensions = object({
    EXT_mesh_gpu_instancing: optional(
      object({ attributes: object({ TRANSLATION: vec3, ROTATION: vec4, SCALE: vec3 }) }),
    ),
    KHR_node_visibility: optional(object({ visible: optional(v.boolean('true or false'), true) })),
  });
  return object({
    name,
    children: listOrNone(indexOf('nodes')),
    mesh: optional(indexOf('meshes')),
    skin: optional(indexOf('skins')),
    weights: morphWeights,
    matrix: numbers(16),
    translation: numbers(3),
    rotation: numbers(4),
    scale: numbers(3),
    extensions: optional(extensions),
  });
}

function clipSchema(json: Container['json']) {
  const { indexOf, accessorOf } = referencesIn(json);
  const interpolation = optional(oneOf(['LINEAR', 'STEP', 'CUBICSPLINE']), 'LINEAR');
  const target = object({ node: optional(indexOf('nodes')), path: v.string('text') });
  return object({
    samplers: list(object({ input: accessorOf('SCALAR'), output: indexOf('accessors'), interpolation })),
    channels: list(object({ sampler: whole, target })),
  });
}
