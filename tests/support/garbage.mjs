import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');

/** What it finds is freed in the module only in a later turn. */
export const collectGarbage = runInNewContext('gc');
