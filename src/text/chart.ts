// Charts in text. Length and side carry the meaning, so they read without colour.

const unit = (share: number) => Math.min(1, Math.max(0, share || 0));

/** `share` of `width` cells, in halves. Anything above zero shows. A bar that grows `left` starts at its right end. */
export function bar(share: number, width: number, grows: 'left' | 'right' = 'right'): string {
  const halves = width > 0 && share > 0 ? Math.max(1, Math.round(unit(share) * width * 2)) : 0;
  const whole = '█'.repeat(halves >> 1);
  if (halves % 2 === 0) return whole;
  return grows === 'right' ? `${whole}▌` : `▐${whole}`;
}

/** An upright bar as one character for each of `height` rows, from the top. Zero shows as the lowest step. */
export function upright(share: number, height: number): string[] {
  const eighths = 1 + Math.round(unit(share) * (height * 8 - 1));
  return Array.from({ length: height }, (_, row) =>
    ' ▁▂▃▄▅▆▇█'.charAt(Math.min(8, Math.max(0, eighths - (height - 1 - row) * 8))),
  );
}
