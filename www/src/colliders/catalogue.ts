import type { ShapeKind } from './shape-kind.ts';

const files = import.meta.glob<ShapeKind>('../shapes/*.ts', { eager: true, import: 'default' });

export const SHAPE_KINDS = Object.values(files).sort((a, b) => a.order - b.order);

export function kindOf(type: string): ShapeKind {
  const kind = SHAPE_KINDS.find((candidate) => candidate.type === type);
  if (!kind) throw new Error(`There is no shape of type "${type}"`);
  return kind;
}
