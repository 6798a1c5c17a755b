/** `npm run stress` sets this. */
const IS_LONG = Boolean(process.env.SWEEPCAST_STRESS);

/** How much of something to try: in `npm test`, and in `npm run stress`. */
export const sized = (quick, long) => (IS_LONG ? long : quick);

/** The options of a test that takes minutes or gigabytes. */
export const ONLY_LONG = { skip: !IS_LONG && 'only in `npm run stress`' };
