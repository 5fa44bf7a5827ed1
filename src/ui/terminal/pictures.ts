// Images, by kitty's protocol or iTerm2's. They are remote data, so each is measured before anything decodes it.
import { deflateSync } from 'node:zlib';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Size } from './frame-writer.ts';

export type ImageProtocol = 'kitty' | 'iterm';

/** Gives the sequence that draws it at the cursor, as large as fits. */
export type Picture = (room: Size) => string;

const most = { megabytes: 5, megapixels: 16 };
/** A JPEG goes to kitty as pixels, of which no more than this many to a side are worth sending. */
const longestSide = 1400;
/** A cell is about twice as tall as it is wide. */
const cellShape = 2;

const tooLarge = t(
  `图片太大，不在终端里显示（最多 ${most.megabytes} MB、${most.megapixels * 100} 万像素）`,
  `Too large to draw here (the limits are ${most.megabytes} MB and ${most.megapixels} megapixels)`,
);
const undrawable = t('这个终端画不了这张图片', 'This terminal cannot draw this image');

/** iTerm2's go with the cells that they cover. */
export const erasePictures = (protocol: ImageProtocol | undefined): string =>
  protocol === 'kitty' ? '\x1b_Ga=d,d=A,q=2\x1b\\' : '';

function forKitty(format: string, bytes: Uint8Array, { columns, rows }: Size): string {
  const chunks =
    Buffer.from(bytes)
      .toString('base64')
      .match(/.{1,4096}/g) ?? [];
  const head = `a=T,C=1,${format},c=${columns},r=${rows},`;
  return chunks
    .map((chunk, at) => `\x1b_G${at ? '' : head}q=2,m=${Number(at < chunks.length - 1)};${chunk}\x1b\\`)
    .join('');
}

/** Kitty reads PNG and nothing else. */
async function pixelsOf(jpeg: Uint8Array): Promise<[format: string, bytes: Uint8Array]> {
  const { decode } = (await import('jpeg-js')).default;
  const { width, height, data } = decode(jpeg, { useTArray: true, maxResolutionInMP: most.megapixels });
  const step = Math.ceil(Math.max(width, height) / longestSide);
  const [across, down] = [Math.ceil(width / step), Math.ceil(height / step)];
  const pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  const kept = new Uint32Array(across * down).map(
    (_, at) => pixels[(Math.floor(at / across) * width + (at % across)) * step] ?? 0,
  );
  return [`f=32,o=z,s=${across},v=${down}`, deflateSync(kept, { level: 3 })];
}

/** Or why it is not to be drawn. */
export async function pictureOf(bytes: Uint8Array, protocol: ImageProtocol): Promise<Picture | Phrase> {
  const { imageDimensionsFromData } = await import('image-dimensions');
  const { width = 0, height = 0, type } = imageDimensionsFromData(bytes) ?? {};
  if (bytes.length > most.megabytes * 2 ** 20 || width * height > most.megapixels * 1e6) return tooLarge;
  if (width * height === 0) return undrawable;
  const fitted = (room: Size): Size => {
    const scale = Math.min(room.columns / width, (room.rows * cellShape) / height);
    return { columns: Math.round(width * scale) || 1, rows: Math.round((height * scale) / cellShape) || 1 };
  };
  if (protocol === 'iterm') {
    const { image } = await import('ansi-escapes');
    return (room) => image(bytes, { width: fitted(room).columns, height: fitted(room).rows });
  }
  const data = type === 'png' ? (['f=100', bytes] as const) : await pixelsOf(bytes).catch(() => undefined);
  return data ? (room) => forKitty(data[0], data[1], fitted(room)) : undrawable;
}
