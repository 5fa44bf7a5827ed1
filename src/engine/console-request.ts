import type { Language } from '../text/phrase.ts';
import type { Session, SessionOptions } from './session.ts';

/** What the commands hand to the console when they open it. */
export interface ConsoleRequest {
  /** Without a session the console offers to connect, or to try the sandbox. */
  session: Session | undefined;
  profileName: string;
  options: SessionOptions;
  language: Language;
  route?: string | undefined;
  uid?: string | undefined;
  openDemo(): Promise<Session>;
  /** Hands over a session made in the console, to be closed when it ends. */
  adopt(session: Session): Session;
}
