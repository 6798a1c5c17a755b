// Tells when a geometry has changed: cheaply by the versions of its attributes, or surely by their numbers.

import type { BufferGeometry } from 'three';
import { fingerprintOf } from '../scene/fingerprint.js';
import { type GeometryShapes, shapesOf } from '../scene/geometry-cache.js';
import { Stamp, type StampReader } from '../scene/stamp.js';
import { type Attribute, isReadable, morphsOf } from './attributes.js';

/** The usual fields are written out, since a sync compares them for every mesh. */
export interface GeometryVersion {
  readonly position: unknown;
  readonly positionVersion: number | undefined;
  readonly index: unknown;
  readonly indexVersion: number | undefined;
  readonly start: number;
  readonly count: number;
  readonly morphs: unknown;
  /** Only for a geometry that has joints or morph targets. */
  readonly rig: Stamp<BufferGeometry> | undefined;
}

/** Meshes that share a geometry share its version too, which keeps a sync within the processor's cache. */
const versions = new WeakMap<BufferGeometry, GeometryVersion>();

export function versionOf(geometry: BufferGeometry): GeometryVersion {
  const known = versions.get(geometry);
  const { index, attributes, drawRange, morphAttributes } = geometry;
  const hasRig = attributes.skinIndex !== undefined || morphAttributes.position !== undefined;
  if (known && hasVersion(geometry, known) && hasRig === (known.rig !== undefined)) return known;
  const version = {
    position: attributes.position,
    positionVersion: attributeVersion(attributes.position),
    index,
    indexVersion: index?.version,
    start: drawRange.start,
    count: drawRange.count,
    morphs: morphAttributes.position,
    rig: hasRig ? new Stamp(geometry, readRig) : undefined,
  };
  versions.set(geometry, version);
  return version;
}

/** False once an attribute has been replaced or marked with `needsUpdate`, or the draw range has changed. */
export function hasVersion(geometry: BufferGeometry, version: GeometryVersion): boolean {
  const { index, drawRange } = geometry;
  const { position } = geometry.attributes;
  return (
    position === version.position &&
    attributeVersion(position) === version.positionVersion &&
    index === version.index &&
    index?.version === version.indexVersion &&
    drawRange.start === version.start &&
    drawRange.count === version.count &&
    geometry.morphAttributes.position === version.morphs &&
    (version.rig === undefined || version.rig.matches(geometry))
  );
}

/** The shapes of a geometry as its arrays are now. An edit before the first render raises no version, so this reads them. */
export function currentShapesOf(geometry: BufferGeometry): GeometryShapes {
  const { index, attributes, drawRange, groups, morphTargetsRelative } = geometry;
  const { position, skinIndex, skinWeight } = attributes;
  const others = [index, skinIndex, skinWeight, ...morphsOf(geometry)];
  if (![position, ...others].every((attribute) => !attribute || isReadable(attribute)))
    return shapesOf(geometry, undefined);
  const topology = JSON.stringify([position?.count, drawRange, groups, morphTargetsRelative, others.map(contentOf)]);
  return shapesOf(geometry, { positions: contentOf(position), topology });
}

export function contentOf(attribute: Attribute | null | undefined): string {
  if (!attribute) return '';
  const { array, count, itemSize, normalized } = attribute;
  return [fingerprintOf(array), count, itemSize, normalized, 'offset' in attribute && attribute.offset].join();
}

/** An interleaved attribute has no version of its own: its buffer has. */
export function attributeVersion(attribute: Attribute | undefined): number | undefined {
  return attribute && 'data' in attribute ? attribute.data.version : attribute?.version;
}

const readRig: StampReader<BufferGeometry> = (geometry, stamp) => {
  const { skinIndex, skinWeight } = geometry.attributes;
  const morphs = morphsOf(geometry);
  noteAttribute(skinIndex, stamp);
  noteAttribute(skinWeight, stamp);
  for (let at = 0; at < morphs.length; at++) noteAttribute(morphs[at], stamp);
  stamp.note(geometry.morphTargetsRelative);
};

const noteAttribute: StampReader<Attribute | undefined> = (attribute, stamp) => {
  stamp.note(attribute);
  stamp.note(attributeVersion(attribute));
};
