// A job that runs every few minutes tells of a thing when it appears or changes, and then at most hourly.
import type { Phrase } from '../text/phrase.ts';

export interface News {
  /** The same for as long as the thing is unchanged, so it holds no line number and no time that has passed. */
  about: string;
  text: Phrase;
}
