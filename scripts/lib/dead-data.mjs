// The silenced checks leave their messages and their places in the source among the module's data, which wasm-opt cannot
// prune. As zeros they take 1.9 KB less, gzipped.

import binaryen from 'binaryen';

/**
 * @typedef {object} Segments Binaryen's own types still have these under their former names.
 * @property {() => number} getNumDataSegments
 * @property {(segment: number) => { offset: number, data: ArrayBuffer }} getDataSegmentInfo
 */

/** Rust's record of where a panic is: the address and length of a file's name, a line and a column. */
const PLACE_BYTES = 16;
const FILE_NAME = /^[\w/.-]{1,255}\.rs$/;
/** No table of numbers has such a run of letters. */
const TEXT = /^.{0,2}[ -~]{10}/s;

/**
 * Erases the places and texts that nothing points to any more.
 * @param {Buffer} optimised It is changed in place.
 * @param {Uint8Array} original The module that it was made from, with all its checks.
 */
export function eraseDeadData(optimised, original) {
  const [kept, all] = [optimised, original].map(numbersIn);
  const { segments, memory, first, words } = dataOf(optimised);

  const starts = [...new Set([...all, ...kept, ...words])].filter((number) => number >= first).sort((a, b) => a - b);
  const dead = () => {
    const live = new Set([...kept, ...words]);
    const pieces = starts.map((start, i) => ({ start, piece: memory.subarray(start, starts[i + 1]) }));
    return pieces.filter(({ start }) => !live.has(start)).map(({ piece }) => piece);
  };
  // The places go first, since they point to the names of files.
  for (const piece of dead()) if (isPlace(piece, memory)) piece.fill(0, 0, PLACE_BYTES);
  for (const piece of dead()) if (TEXT.test(piece.toString('latin1'))) piece.fill(0);
  for (const { address, data } of segments) memory.copy(data, 0, address);
}

/**
 * A module's memory as it starts. `first` is where its data begins, and `words` is a view from there on.
 * @param {Buffer} bytes
 */
export function dataOf(bytes) {
  const segments = segmentsOf(bytes);
  const memory = Buffer.alloc(Math.max(...segments.map(({ address, data }) => address + data.length)) + PLACE_BYTES);
  for (const { address, data } of segments) data.copy(memory, address);
  const first = Math.min(...segments.map(({ address }) => address));
  return { segments, memory, first, words: new Uint32Array(memory.buffer, first & ~3, (memory.length - first) >> 2) };
}

/**
 * Every number in a module's code. Some are addresses.
 * @param {Uint8Array} bytes
 */
function numbersIn(bytes) {
  return new Set(binaryen.readBinary(bytes).emitText().match(/\d+/g)?.map(Number));
}

/**
 * @param {Buffer} piece
 * @param {Buffer} memory
 */
function isPlace(piece, memory) {
  if (piece.length < PLACE_BYTES) return false;
  const [start, length] = [piece.readUInt32LE(0), piece.readUInt32LE(4)];
  return FILE_NAME.test(memory.subarray(start, start + length).toString('latin1'));
}

/**
 * Each segment's `data` is a view of the module's own bytes.
 * @param {Buffer} bytes
 */
function segmentsOf(bytes) {
  const module = /** @type {binaryen.Module & Segments} */ (binaryen.readBinary(bytes));
  const segments = [];
  for (let index = module.getNumDataSegments() - 1, end = bytes.length; index >= 0; index--) {
    const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(index));
    end = bytes.lastIndexOf(Buffer.from(data), end - data.byteLength);
    segments.push({ address: offset, data: bytes.subarray(end, end + data.byteLength) });
  }
  return segments;
}
