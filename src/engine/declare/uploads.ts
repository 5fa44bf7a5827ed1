// How the text of an image field or a rich text names files that are still to be uploaded.
import { pathToFileURL } from 'node:url';
import { parsePath } from '../../domain/paths.ts';
import { imageLink, readImage, uploadImage } from '../images.ts';
import type { Session } from '../session.ts';

/** Marks an image that the server already has, so that a remote value is never taken for a file of ours. */
export const storedImagePrefix = 'server:';

export const storedImagePath = (text: string): string | undefined =>
  text.startsWith(storedImagePrefix) ? text.slice(storedImagePrefix.length) : undefined;

/** The `src` under which rich text holds a local image until it is saved. */
export function localImageSource(typed: string): string {
  readImage(typed);
  return pathToFileURL(parsePath(typed)).href;
}

const localSources = (html: string) => new Set(html.match(/(?<=<img src=")file:\/\/\/[^"]+(?=")/g));

/** The server will hold other text than this, once its files are uploaded. */
export const namesLocalFiles = (kind: string, text: string): boolean =>
  kind === 'image'
    ? text !== '' && storedImagePath(text) === undefined
    : kind === 'rich' && localSources(text).size > 0;

export function checkImage(typed: string): string {
  if (typed && storedImagePath(typed) === undefined) readImage(typed);
  return typed;
}

export const uploadTyped = async (session: Session, typed: string): Promise<string> =>
  typed && (storedImagePath(typed) ?? uploadImage(session, readImage(typed)));

export async function uploadEmbedded(session: Session, html: string, stored: string): Promise<string> {
  let uploaded = html;
  const theirs = localSources(stored);
  for (const source of localSources(html)) {
    if (theirs.has(source)) continue;
    const link = imageLink(session, await uploadImage(session, readImage(source)));
    uploaded = uploaded.replaceAll(`"${source}"`, () => `"${link}"`);
  }
  return uploaded;
}
