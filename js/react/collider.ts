import { type EventHandlers, type ThreeElements, useThree } from '@react-three/fiber';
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
import { invalid, withLabel } from '../scene/check.js';
import { templateFrom } from '../scene/template.js';
import { useStage } from './collisions.js';
import type { Description, Member } from './stage.js';
import type { TouchPair } from './touches.js';

/** A whole shape, or a `type` alone to fit that shape to each mesh. With neither, each mesh has its exact triangles. */
export type ColliderProps<T = unknown> = (Shape | { type?: 'mesh' | 'convex' | 'box' | 'sphere' }) &
  ColliderOptions<T> &
  Pick<ThreeElements['group'], 'name' | 'position' | 'rotation' | 'quaternion' | 'scale' | 'visible' | 'userData'> &
  EventHandlers & {
    offset?: Vec3Like;
    offsetRotation?: QuatLike;
    /** Called when one of its colliders begins to touch any other than its own. */
    onEnter?: (touch: TouchPair<T>) => void;
    /** Called when such a pair ends. */
    onExit?: (touch: TouchPair<T>) => void;
    /** The group that holds the children. */
    ref?: Ref<Group>;
    children?: ReactNode;
  };

/** The props that go to the group, such as `position-y` and `onClick`. */
const GROUP_PROP = /^(name|position|rotation|quaternion|scale|visible|userData)(-|$)|^on[A-Z]/;
/** A longer list is compared by identity, like any other prop. */
const LONGEST_COMPARED = 256;

/**
 * Gives a collider to each mesh under it, for as long as the mesh is mounted. A whole shape with no mesh under it is one
 * collider that follows the group. The collider of a mesh is static by default, unless there is an `onEnter` or an `onExit`.
 */
export function Collider<T = unknown>(props: ColliderProps<T>): ReactElement {
  const { children, ref, onEnter, onExit, ...others } = props;
  const given = Object.entries(others).filter(([, value]) => value !== undefined);
  const fields: Description = Object.fromEntries(given.filter(([key]) => !GROUP_PROP.test(key)));
  const stage = useStage('<Collider>');
  const invalidate = useThree((state) => state.invalidate);
  const group = useRef<Group>(null);
  const [member] = useState<Member>(() => ({ description: {}, isWhole: false, handlers: {} }));
  const isAdded = useRef(false);
  useImperativeHandle(ref, () => group.current as Group, []);

  useLayoutEffect(() => {
    const object = group.current as Group;
    return () => {
      isAdded.current = false;
      stage.remove(object);
    };
  }, [stage]);

  useLayoutEffect(() => {
    // Two static colliders never pair, so a handler on a static one would miss every collider with default props.
    const description = {
      ...fields,
      static: fields.static ?? ((onEnter ?? onExit) ? false : undefined),
    } as Description;
    if (isAdded.current && isSame(description, member.description)) return;
    member.isWhole = isWholeShape(description, props);
    member.description = description;
    stage.describe(group.current as Group, member);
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

  const groupProps = Object.fromEntries(given.filter(([key]) => GROUP_PROP.test(key)));
  return createElement('group', { ...groupProps, ref: group }, children);
}

/** Throws if the props are wrong, and names the component rather than one of its meshes. */
function isWholeShape(description: Description, props: { name?: string; children?: ReactNode }): boolean {
  try {
    const isWhole = typeof templateFrom(description).shape !== 'string';
    if (isWhole || !description.type || 'children' in props) return isWhole;
    throw invalid(`type "${description.type}" needs a size, or a mesh to be fitted to`);
  } catch (error) {
    throw withLabel(error, props.name ? `<Collider name=${JSON.stringify(props.name)}>` : '<Collider>');
  }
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
