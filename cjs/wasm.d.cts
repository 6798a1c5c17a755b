/** A URL, bytes or a compiled module, as the host or bundler decides. `init` takes each of them. */
declare const source: string | object;
export = source;
