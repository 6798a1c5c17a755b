// A rigged model as an exporter leaves it: in centimetres, with z up. It is 1.8 m tall, and its neck is at 1.5 m.

import { Bone, BoxGeometry, Float32BufferAttribute, Group, Skeleton, SkinnedMesh } from 'three';

const geometry = new BoxGeometry(40, 40, 180, 1, 1, 12).translate(0, 0, 90);
const heights = [...geometry.attributes.position.array].filter((_, at) => at % 3 === 2);
const perVertex = (four) => new Float32BufferAttribute(heights.flatMap(four), 4);
geometry.setAttribute(
  'skinIndex',
  perVertex((height) => [Number(height >= 150), 0, 0, 0]),
);
geometry.setAttribute(
  'skinWeight',
  perVertex(() => [1, 0, 0, 0]),
);

const [spine, head] = ['Spine', 'Head'].map((name) => Object.assign(new Bone(), { name }));
const mesh = new SkinnedMesh(geometry).add(spine.add(head.translateZ(150)));
mesh.bind(new Skeleton([spine, head]));
mesh.rotateX(-Math.PI / 2).scale.setScalar(0.01);

export const soldier = new Group().add(mesh);
