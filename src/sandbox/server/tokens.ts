import { createHmac, randomUUID } from 'node:crypto';
import { day, type World } from '../world/world.ts';
import type { Admin } from './area.ts';

const allowedPastExpiry = 5000;
const refreshGrace = 5000;
const refreshLifetime = 30 * day;

interface Claims {
  exp: number;
  /** In an access token. */
  adminId?: number;
  /** In a refresh token: the signature of its own access token. */
  pairedWith?: string;
}

const encode = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64url');

function signatureOf(world: World, signed: string): string {
  return createHmac('sha256', world.recall('signingKey') ?? '')
    .update(signed)
    .digest('base64url');
}

function sign(world: World, lifetime: number, claims: Omit<Claims, 'exp'>): string {
  const exp = Math.floor((world.now() + lifetime) / 1000);
  const signed = `${encode({ alg: 'HS256', typ: 'JWT' })}.${encode({ ...claims, iss: 'lotdesk-sandbox', exp, jti: randomUUID() })}`;
  return `${signed}.${signatureOf(world, signed)}`;
}

function claimsOf(world: World, token: string | undefined): Claims | undefined {
  const [header, payload = '', signature] = token?.split('.') ?? [];
  if (signature !== signatureOf(world, `${header}.${payload}`)) return undefined;
  return JSON.parse(Buffer.from(payload, 'base64url').toString());
}

export function issueTokens(world: World, admin: Admin) {
  const access = sign(world, world.quirks.accessTokenSeconds * 1000, { adminId: Number(admin.id) });
  return {
    'access-token': access,
    'x-access-token': sign(world, refreshLifetime, { pairedWith: access.split('.')[2] }),
  };
}

/** Every sign-in ends, as when the server's key changes. */
export const revokeAllTokens = (world: World): void => world.remember('signingKey', randomUUID());

export const bearerOf = (header: string | string[] | undefined): string | undefined =>
  /^Bearer (.+)$/.exec(String(header))?.[1];

/** Who is calling. An expired access token passes with its own refresh token, once, and earns a new pair. */
export function authenticate(
  world: World,
  access: string | undefined,
  refresh: string | undefined,
): { admin: Admin; issued: Record<string, string> } | undefined {
  const { db } = world;
  const now = world.now();
  const claims = claimsOf(world, access);
  const admin = db.get<Admin>('SELECT id, name, loginName FROM admins WHERE id = ?', claims?.adminId ?? 0);
  if (!claims || !admin) return undefined;
  if (now <= claims.exp * 1000 + allowedPastExpiry) return { admin, issued: {} };

  const refreshClaims = claimsOf(world, refresh);
  if (!refresh || !refreshClaims || refreshClaims.pairedWith !== access?.split('.')[2]) return undefined;
  if (now > refreshClaims.exp * 1000) return undefined;
  db.execute('INSERT OR IGNORE INTO spent_tokens (token, spentAt) VALUES (?, ?)', refresh, now);
  if (now > db.number('SELECT spentAt FROM spent_tokens WHERE token = ?', refresh) + refreshGrace) return undefined;
  return { admin, issued: issueTokens(world, admin) };
}
