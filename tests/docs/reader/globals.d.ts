// The names that game.js provides.

declare const world: import('sweepcast').World;
declare const colliders: import('sweepcast/three').SceneColliders;
declare const scene: import('three').Scene;
declare const camera: import('three').PerspectiveCamera;
declare const renderer: import('three').WebGLRenderer;
declare const soldier: import('three').Object3D;
declare const canvas: HTMLCanvasElement;
declare const click: MouseEvent;
