export const LONGEST_NAME = 100;

/** The name, with a number if that is needed to tell it from those taken. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  const stem = name.replace(/ \d+$/, '').slice(0, LONGEST_NAME - ' 1000'.length);
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stem} ${number}`;
  return free;
}
