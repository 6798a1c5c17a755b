import { counted } from '../ui/format.ts';
import type { Remarks } from './model.ts';

/** Sentences for the notice that reports a model, on how it differs from its file. Usually there are none. */
export function remarksOn({ origin, collapsed, whyStill }: Remarks): string[] {
  const sentences = [];
  if (origin) sentences.push(`It was far from the origin, so its point ${origin.join(', ')} is now 0, 0, 0.`);
  if (collapsed) {
    sentences.push(
      `It is too wide for 32-bit coordinates to keep the area of ${counted(collapsed, 'small triangle')}.`,
    );
  }
  if (whyStill) sentences.push(`Its animation is left out: ${whyStill}.`);
  return sentences;
}
