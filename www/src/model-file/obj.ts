// Reads an OBJ's vertices and faces. three.js's OBJLoader rounds to float32 at once, takes a whole object for lines if it
// has one loose edge, reads "1,5" as 1, and cuts every face into a fan.

import { Problem, shortened } from '../scene-file/problem.ts';
import { checkTriangleCount } from './limits.ts';
import type { Contents } from './model.ts';
import { recutIfFolded } from './polygon.ts';
import { originFor, pinchedCount } from './recentre.ts';

const NUMBER = String.raw`[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?`;
const VERTEX = new RegExp(String.raw`^v(\s+${NUMBER}){3}(\s|$)`);
const CORNER = /^[-+]?\d+(\/[-+\d/]*)?$/;

interface Statement {
  text: string;
  line: number;
  /** A vertex has none. */
  triangles: number;
}

export function readObj(text: string): Contents {
  const statements = statementsOf(text);
  const faces = statements.filter(({ triangles }) => triangles > 0);
  if (faces.length === 0) throw new Problem(whyNoFaces(text, statements.length));
  const triangles = faces.reduce((sum, { triangles }) => sum + triangles, 0);
  checkTriangleCount(triangles);
  const exact = fansOf(statements, triangles);
  const origin = originFor(exact);
  const corners = new Float32Array(origin ? exact.map((value, at) => value - origin[at % 3]) : exact);
  const collapsed = pinchedCount(corners) - pinchedCount(exact);
  let start = 0;
  for (const face of faces) {
    const fan = corners.subarray(start, start + 9 * face.triangles);
    if (face.triangles > 1) recutIfFolded(fan);
    start += fan.length;
  }
  return { corners, ...(origin && { origin }), ...(collapsed > 0 && { collapsed }) };
}

/** Nine numbers for each triangle, with each face cut into a fan. */
function fansOf(statements: Statement[], triangles: number): Float64Array {
  const vertices: number[][] = [];
  const corners = new Float64Array(9 * triangles);
  let filled = 0;
  for (const statement of statements) {
    const words = statement.text.split(/\s+/).slice(1);
    if (statement.triangles === 0) {
      vertices.push(words.slice(0, 3).map(Number));
      continue;
    }
    // Vertices count from 1, or back from the latest if the number is negative.
    const outline = words
      .map((word) => Number.parseInt(word, 10))
      .map((at) => vertices[at < 0 ? vertices.length + at : at - 1]);
    if (!outline.every(Boolean)) throw problemAt(statement, 'names a vertex that no line before it defines');
    for (let last = 2; last < outline.length; last++, filled += 9) {
      corners.set([...outline[0], ...outline[last - 1], ...outline[last]], filled);
    }
  }
  return corners;
}

/** The vertices and faces, without comments, and with continued lines joined. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let carried = '';
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const whole = carried + line.replace(/#.*/s, '').trim();
    const isContinued = whole.endsWith('\\');
    carried = isContinued ? `${whole.slice(0, -1)} ` : '';
    if (!isContinued && /^[vf](\s|$)/.test(whole)) statements.push(statementOf(whole.trimEnd(), index + 1));
  }
  return statements;
}

function statementOf(text: string, line: number): Statement {
  if (text[0] === 'v') {
    if (VERTEX.test(text)) return { text, line, triangles: 0 };
    throw problemAt({ text, line }, 'must have three numbers, such as 1.5 or -2e3');
  }
  const corners = text.split(/\s+/).slice(1);
  if (corners.length < 3 || !corners.every((corner) => CORNER.test(corner))) {
    throw problemAt({ text, line }, 'must have the numbers of three or more vertices');
  }
  return { text, line, triangles: corners.length - 2 };
}

function problemAt({ text, line }: Pick<Statement, 'text' | 'line'>, fault: string): Problem {
  return new Problem(`line ${line}, "${shortened(text)}", ${fault}`);
}

function whyNoFaces(text: string, vertices: number): string {
  if (text.startsWith('glTF') || /^\s*\{/.test(text))
    return 'it is not an OBJ file. If it is glTF, name it .glb or .gltf';
  if (text.includes('\0')) return 'it is not UTF-8 text, as an OBJ file must be';
  if (vertices === 0) return 'it has no vertices or faces, so it may not be an OBJ file';
  return 'it has vertices but no faces, and so no triangles. Points and lines cannot be used';
}
