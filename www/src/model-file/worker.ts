// Reads one model, away from the page's thread.

import type { MeshData } from '../colliders/geometry-data.ts';
import { Problem } from '../scene-file/problem.ts';
import { readModel, type Step } from './read.ts';

export type Order = { file: File; companions: File[] };
export type Report = { step: Step } | { mesh: MeshData } | { problem: string };

function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

addEventListener('message', async ({ data: { file, companions } }: MessageEvent<Order>) => {
  try {
    const mesh = await readModel(file, companions, (step) => report({ step }));
    report({ mesh }, [mesh.vertices.buffer, mesh.indices.buffer]);
  } catch (error) {
    report({ problem: error instanceof Problem ? error.message : `it could not be read (${error})` });
  }
});
