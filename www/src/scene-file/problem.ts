import { type BaseIssue, getDotPath } from 'valibot';

const LONGEST_QUOTE = 40;

/** Why a file or an edit cannot be used, in words for the visitor. */
export class Problem extends Error {}

export function shortened(text: string, longest = LONGEST_QUOTE): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** Each schema's message says what the value must be. */
export function problemFrom(issue: BaseIssue<unknown>): Problem {
  const path = shortened(getDotPath(issue)?.replace(/\.(\d+)/g, '[$1]') ?? 'it');
  if (issue.expected === 'never') return new Problem(`"${path}" is not a field that it can have`);
  if (issue.input === undefined) return new Problem(`${path} is missing`);
  return new Problem(`${path} must be ${issue.message}, but is ${quote(issue.input)}`);
}

export function quote(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return `"${shortened(value)}"`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Adds the place to any `Problem`. */
export function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? new Problem(`in ${place}, ${error.message}`) : error;
  }
}
