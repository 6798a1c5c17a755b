import { base64urlnopad } from '@scure/base';
import { shortened } from '../scene-file/problem.ts';
import { counted } from '../ui/format.ts';

const NAMES_LISTED = 3;

/** What the list of scenes shows of one. */
export interface Heading {
  id: string;
  name: string;
  /** How many times it has been stored. */
  revision: number;
  /** In milliseconds since 1970. */
  editedAt: number;
  contents: string;
  isDeleted: boolean;
}

/** `randomUUID` is missing on a page that is served without HTTPS. */
export function newId(): string {
  return base64urlnopad.encode(crypto.getRandomValues(new Uint8Array(12)));
}

/** It names the newest colliders, since scenes that began as copies differ in those. */
export function contentsOf(colliders: readonly { name?: string; type: string }[]): string {
  if (colliders.length === 0) return 'Empty';
  const names = colliders.slice(-NAMES_LISTED).map(({ name, type }) => shortened(name || type, 20));
  const more = colliders.length > NAMES_LISTED ? '… ' : '';
  return `${counted(colliders.length, 'collider')}: ${more}${names.join(', ')}`;
}
