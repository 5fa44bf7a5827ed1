import { randomInt } from 'node:crypto';

// No I, L, O or U: people read these aloud.
const alphabet = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Names one journal entry. A payment carries it at the end of its remark, which is how it is found again. */
export const newReference = (): string =>
  Array.from({ length: 8 }, () => alphabet[randomInt(alphabet.length)]).join('');

export const withReference = (remark: string, reference: string): string => `${remark} #${reference}`.trimStart();

export const referenceIn = (remark: string): string | undefined => /#([0-9A-HJKMNP-TV-Z]{8})\s*$/.exec(remark)?.[1];
