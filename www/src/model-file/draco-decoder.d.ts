/** The Draco decoder that three.js ships, as `vite.config.ts` wraps it. Only the calls that are used are declared. */
declare module 'virtual:draco-decoder' {
  export interface Mesh {
    num_faces(): number;
    num_points(): number;
  }

  interface Attribute {
    /** 0 if there is no such attribute. */
    ptr: number;
    num_components(): number;
  }

  export interface Decoder {
    DecodeArrayToMesh(bytes: Int8Array, length: number, out: Mesh): { ok(): boolean };
    GetTrianglesUInt32Array(mesh: Mesh, bytes: number, out: number): boolean;
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
    GetAttributeDataArrayForAllPoints(
      mesh: Mesh,
      attribute: Attribute,
      type: number,
      bytes: number,
      out: number,
    ): boolean;
  }

  export interface Draco extends Record<`DT_${string}`, number> {
    Decoder: new () => Decoder;
    Mesh: new () => Mesh;
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(bytes: number): number;
    _free(address: number): void;
    destroy(object: object): void;
  }

  export default function createDraco(): Promise<Draco>;
}
