import { createHash, randomInt } from 'node:crypto';

// No I, L, O or U: people read these aloud.
const alphabet = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Names one journal entry. A payment carries it at the end of its remark, which is how it is found again. */
export const newReference = (): string =>
  Array.from({ length: 8 }, () => alphabet[randomInt(alphabet.length)]).join('');

/** The same for whoever works it out from these parts. Its U tells it from one that was drawn by chance. */
export function derivedReference(...parts: (string | number)[]): string {
  const digest = createHash('sha256').update(JSON.stringify(parts)).digest();
  return `U${Array.from(digest.subarray(0, 7), (byte) => alphabet[byte % alphabet.length]).join('')}`;
}

export const isDerived = (reference: string): boolean => reference.startsWith('U');

export const withReference = (remark: string, reference: string): string => `${remark} #${reference}`.trimStart();

export const referenceIn = (remark: string): string | undefined =>
  /#([0-9A-HJKMNP-Z][0-9A-HJKMNP-TV-Z]{7})\s*$/.exec(remark)?.[1];
