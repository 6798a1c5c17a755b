// @ts-ignore With `module: node16`, TypeScript does not know that an ES module can be required.
export * from '../dist/react.js';
