import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { downloadImage, imageUrl, type Upload, uploadFile } from '../api/http/uploads.ts';
import {
  ExpectedError,
  errorCode,
  explain,
  explainFileError,
  InputError,
  RefusedError,
  SignedOutError,
} from '../domain/errors.ts';
import { parsePath } from '../domain/paths.ts';
import { wallTime } from '../domain/time.ts';
import { joined, t } from '../text/phrase.ts';
import type { Session } from './session.ts';

export type Image = Upload;

const maxKilobytes = 20_480;
const signatures = { png: '\x89PNG\r\n\x1a\n', gif: 'GIF8', jpeg: '\xff\xd8\xff' };

/** Judged by content, not by name. */
const formatOf = (bytes: Buffer) =>
  Object.entries(signatures).find(([, start]) => bytes.toString('latin1', 0, 8).startsWith(start))?.[0];

export function readImage(typed: string): Image {
  const path = parsePath(typed);
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError(t(`不是文件：${path}`, `Not a file: ${path}`));
    if (stats.size > maxKilobytes * 1024) {
      throw new InputError(t(`图片超过 ${maxKilobytes} kB：${path}`, `The image is over ${maxKilobytes} kB: ${path}`));
    }
    const bytes = readFileSync(path);
    const format = formatOf(bytes);
    if (!format)
      throw new InputError(t(`不是 png、gif 或 jpeg 图片：${path}`, `Not a png, gif or jpeg image: ${path}`));
    return { name: `${parse(path).name}.${format}`, contentType: `image/${format}`, bytes };
  } catch (error) {
    throw error instanceof ExpectedError ? error : new InputError(explainFileError(path, error));
  }
}

/** Call it from a change's `send`. A stored file that nothing points to is harmless, so a failure is a plain no. */
export async function uploadImage({ api }: Session, image: Image): Promise<string> {
  const failed = (cause?: unknown) =>
    new RefusedError(joined([t('上传失败', 'Upload failed'), cause ? explain(cause) : undefined]));
  const path = await uploadFile(api, image).catch((error) => {
    throw error instanceof SignedOutError ? error : failed(error);
  });
  if (!path) throw failed();
  return path;
}

/** An avatar may be on another host. It is only linked to: we fetch nothing from there. */
export const imageLink = ({ api }: Session, path: string): string =>
  (/^https?:\/\//.test(path) && URL.canParse(path) ? new URL(path) : imageUrl(api, path)).href;

export async function fetchImage({ api }: Session, path: string): Promise<{ bytes: Buffer; format: string }> {
  const { status, bytes } = await downloadImage(api, path);
  const format = status === 200 ? formatOf(bytes) : undefined;
  if (!format) throw new RefusedError(t(`没有取到图片（HTTP ${status}）`, `No image came back (HTTP ${status})`));
  return { bytes, format };
}

/** Saves under a name of our own, never over another file, and returns where. */
export async function saveImage(session: Session, path: string, folder = process.cwd()): Promise<string> {
  const { bytes, format } = await fetchImage(session, path);
  for (let copy = 1; ; copy++) {
    const target = join(folder, `lotdesk-${wallTime(session.now()).replace(/\D/g, '')}-${copy}.${format}`);
    try {
      writeFileSync(target, bytes, { flag: 'wx' });
      return target;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') continue;
      if (existsSync(target)) rmSync(target);
      throw new InputError(explainFileError(target, error));
    }
  }
}
