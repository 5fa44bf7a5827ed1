import { toldLately } from '../../engine/news.ts';
import type { Session } from '../../engine/session.ts';
import type { Context } from './context.ts';

/** Under `--quiet`, those of the things that are no news. It is given all that the run has to tell. */
export const oldNews = async ({ flags, argv = [] }: Context, session: Session, things: readonly string[]) =>
  flags.quiet ? toldLately(session, argv.join(' '), things) : new Set<string>();
