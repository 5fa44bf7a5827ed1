// A picture of a payment, as a player would send it: a green band and the amount.
import { crc32, deflateSync } from 'node:zlib';

/** Three by five, a row to each octal digit. */
const digits = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71111', '75757', '75717'];
const [width, height, dot] = [270, 480, 8];
const colours = { paper: 0, band: 1, ink: 2 };
const palette = Buffer.from('ffffff07c160202020', 'hex');

function chunk(type: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

export function screenshotOf(amount: number): Buffer {
  const text = String(amount);
  const colourAt = (x: number, y: number) => {
    const [column, row] = [Math.floor((x - width / 2) / dot + text.length * 2), Math.floor(y / dot) - 20];
    const bits = Number(digits[Number(text[Math.floor(column / 4)])]?.[row] ?? 0);
    return y < 100 ? colours.band : (bits << (column % 4)) & 4 ? colours.ink : colours.paper;
  };
  // Each row starts with its filter, which is none.
  const rows = Buffer.alloc((width + 1) * height).map((_, at) =>
    at % (width + 1) ? colourAt(at % (width + 1), Math.floor(at / (width + 1))) : 0,
  );
  const header = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 3, 0, 0, 0]);
  const chunks = { IHDR: header, PLTE: palette, IDAT: deflateSync(rows), IEND: Buffer.alloc(0) };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...Object.entries(chunks).map(([type, data]) => chunk(type, data)),
  ]);
}
