/**
 * A QR code in nothing but spaces, two to a module, with the light ones in reverse video. It is twice as wide and tall
 * as one in half blocks, but holds no character of doubtful width.
 */
const qrInSpaces = (dark: readonly (readonly boolean[])[]): string[] =>
  dark.map((row) =>
    row
      .map((isDark) => (isDark ? '  ' : '##'))
      .join('')
      .replace(/#+/g, (light) => `\x1b[7m${' '.repeat(light.length)}\x1b[27m`),
  );

export interface Qr {
  /** As half blocks, in which the light modules are drawn. */
  rows: string[];
  /** The same in spaces, for a terminal that draws blocks wide; `width` is in columns. */
  large: { rows: string[]; width: number };
}

export async function qrOf(link: string): Promise<Qr> {
  const { encode, renderUnicodeCompact } = await import('uqr');
  const { data, size } = encode(link, { border: 2 });
  const large = { rows: qrInSpaces(data), width: size * 2 };
  return { rows: renderUnicodeCompact(link, { border: 2 }).split('\n'), large };
}
