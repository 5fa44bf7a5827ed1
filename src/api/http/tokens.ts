import type { HttpReply } from './transport.ts';

export interface Tokens {
  access: string;
  refresh?: string | undefined;
}

/** Where the pair lives. Several processes share it. */
export interface TokenStore {
  /** The pair as last read; `reread` looks at the disk again. */
  current(): Tokens | undefined;
  reread(): Tokens | undefined;
  /** Stores `next` only while `previous` is the stored pair, so that a late reply never undoes a newer sign-in. */
  replace(previous: Tokens, next: Tokens | undefined): void;
  /** Throws if a new pair could not be stored: the old one is then better left unspent. */
  checkStorable(): void;
  /** Runs `work` while no other process is renewing the pair. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}

export function tokensIn(headers: HttpReply['headers']): Tokens | undefined {
  const { 'access-token': access, 'x-access-token': refresh } = headers;
  if (typeof access !== 'string' || !access || access === 'invalid_token') return undefined;
  return { access, refresh: typeof refresh === 'string' ? refresh : undefined };
}

function claimsOf({ access }: Tokens): { exp?: number; iss?: string } {
  try {
    return JSON.parse(Buffer.from(access.split('.')[1] ?? '', 'base64url').toString()) ?? {};
  } catch {
    return {};
  }
}

/** A token that is no JWT has no known end; a 401 will tell. */
export const hasExpired = (tokens: Tokens, now: Date): boolean => Number(claimsOf(tokens).exp) * 1000 <= now.getTime();

export const isFromSandbox = (tokens: Tokens | undefined): boolean =>
  tokens !== undefined && claimsOf(tokens).iss === 'lotdesk-sandbox';
