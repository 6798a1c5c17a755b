declare module '#core.wasm' {
  /** The module's bytes, which the build compresses by deflate and writes in as base64. */
  const encoded: string;
  export default encoded;
}
