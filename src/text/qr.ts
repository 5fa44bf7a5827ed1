/**
 * A QR code in nothing but spaces, two to a module, with the light ones in reverse video. It is twice as wide and tall
 * as one in half blocks, but holds no character of doubtful width.
 */
export const qrInSpaces = (dark: readonly (readonly boolean[])[]): string[] =>
  dark.map((row) =>
    row
      .map((isDark) => (isDark ? '  ' : '##'))
      .join('')
      .replace(/#+/g, (light) => `\x1b[7m${' '.repeat(light.length)}\x1b[27m`),
  );
