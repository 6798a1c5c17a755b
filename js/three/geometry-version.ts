// Tells when a geometry's positions or index have been replaced, or marked with `needsUpdate`.

import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';

export interface GeometryVersion {
  readonly position: unknown;
  readonly positionVersion: number | undefined;
  readonly index: unknown;
  readonly indexVersion: number | undefined;
}

export function versionOf(geometry: BufferGeometry): GeometryVersion {
  const { index, attributes } = geometry;
  return {
    position: attributes.position,
    positionVersion: positionVersionOf(geometry),
    index,
    indexVersion: index?.version,
  };
}

export function hasVersion(geometry: BufferGeometry, version: GeometryVersion): boolean {
  return (
    geometry.attributes.position === version.position &&
    positionVersionOf(geometry) === version.positionVersion &&
    geometry.index === version.index &&
    geometry.index?.version === version.indexVersion
  );
}

function positionVersionOf(geometry: BufferGeometry): number | undefined {
  return attributeVersion(geometry.attributes.position);
}

/** An interleaved attribute has no version of its own: its buffer has. */
export function attributeVersion(
  attribute: BufferAttribute | InterleavedBufferAttribute | null | undefined,
): number | undefined {
  return attribute && 'data' in attribute ? attribute.data.version : attribute?.version;
}
