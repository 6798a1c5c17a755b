import { type ThreeElements, useThree } from '@react-three/fiber';
import {
  createElement,
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { ColliderOptions, QuatLike, Shape, Vec3Like } from 'sweepcast/slim';
import type { Group } from 'three';
import { useStage } from './collisions.js';
import type { Description, Member } from './stage.js';
import type { Touch } from './touches.js';

/** A whole shape, or a `type` alone to fit that shape to each mesh. With neither, each mesh has its exact triangles. */
export type ColliderProps<T = unknown> = (Shape | { type?: 'mesh' | 'convex' | 'box' | 'sphere' }) &
  ColliderOptions<T> &
  Pick<ThreeElements['group'], 'name' | 'position' | 'rotation' | 'quaternion' | 'scale'> & {
    offset?: Vec3Like;
    offsetRotation?: QuatLike;
    /** Called when one of its colliders begins to touch any other than its own. */
    onEnter?: (touch: Touch<T>) => void;
    /** Called when such a pair ends. */
    onExit?: (touch: Touch<T>) => void;
    /** The group that holds the children. */
    ref?: Ref<Group>;
    children?: ReactNode;
  };

/** A longer list is compared by identity, like any other prop. */
const LONGEST_COMPARED = 256;

/**
 * Gives a collider to each mesh under it, for as long as the mesh is mounted. With no children, it is one collider that
 * follows its parent. It is static by default only if it has children, and has neither `onEnter` nor `onExit`.
 */
export function Collider<T = unknown>(props: ColliderProps<T>): ReactElement {
  const { children, ref, onEnter, onExit, name, position, rotation, quaternion, scale, ...fields } = props;
  const stage = useStage('<Collider>');
  const invalidate = useThree((state) => state.invalidate);
  const group = useRef<Group>(null);
  const [member] = useState<Member>(() => ({ description: {}, handlers: {} }));
  const isAdded = useRef(false);
  const isEmpty = children === undefined && fields.type !== undefined;
  useImperativeHandle(ref, () => group.current as Group, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the two kinds of collider have nothing to keep in common
  useLayoutEffect(() => {
    const object = group.current as Group;
    return () => {
      isAdded.current = false;
      member.attached = undefined;
      stage.remove(object);
    };
  }, [stage, member, isEmpty]);

  useLayoutEffect(() => {
    // Two static colliders never pair, so a handler on a static one would miss every collider with default props.
    const description = {
      ...fields,
      static: fields.static ?? ((onEnter ?? onExit) ? false : undefined),
    } as Description;
    if (isAdded.current && isSame(description, member.description)) return;
    member.description = description;
    if (isEmpty) stage.attach(group.current as Group, member);
    else stage.describe(group.current as Group, member);
    isAdded.current = true;
    invalidate();
  });

  // Suspense leaves these handlers in place, so that they hear the pairs of a suspended collider end.
  const handlers = useRef<Member['handlers']>({});
  useLayoutEffect(() => {
    member.handlers = handlers.current = { onEnter, onExit } as Member['handlers'];
  });
  useEffect(() => {
    member.handlers = handlers.current;
    return () => {
      member.handlers = {};
    };
  }, [member]);

  const placement = Object.entries({ name, position, rotation, quaternion, scale }).filter(
    ([, value]) => value !== undefined,
  );
  return createElement('group', { ...Object.fromEntries(placement), ref: group }, children);
}

/** Props such as `size={[1, 2, 1]}` are new objects in each render, and must not rebuild the colliders. */
function isSame(a: Description, b: Description): boolean {
  const { data, ...fields } = a;
  const { data: otherData, ...others } = b;
  return data === otherData && isEqual(fields, others);
}

function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || 'dispose' in a) return false;
  if ('length' in a && (a.length as number) > LONGEST_COMPARED) return false;
  const keys = Object.keys(a) as (keyof object)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}
