import { readTwoFactor } from '../../api/team/admins.ts';
import { RefusedError } from '../../domain/errors.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';
import { qrInSpaces } from '../../text/qr.ts';

export const twoFactorTitle = t('两步验证设置码', 'Two-factor setup code');
export const twoFactorAdvice = t(
  '用验证器应用扫码，或手动输入密钥。不要让他人看到。',
  'Scan it with an authenticator app, or type the key in. Let nobody else see it.',
);

interface TwoFactorSetup {
  key: string;
  /** The QR code as half blocks, in which the light modules are drawn. */
  rows: string[];
  /** The same in spaces, for a terminal that draws blocks wide; `width` is in columns. */
  large: { rows: string[]; width: number };
}

export async function twoFactorSetup({ api, profile }: Session): Promise<TwoFactorSetup> {
  const [{ manualEntryKey, resourceUrl }, { encode, renderUnicodeCompact }] = await Promise.all([
    readTwoFactor(api),
    import('uqr'),
  ]);
  const key = manualEntryKey.replace(/\s/g, '');
  if (!key) throw new RefusedError(t('服务器没有给出密钥', 'The server gave no key'));
  const link = /^otpauth:\/\//i.test(resourceUrl)
    ? resourceUrl
    : `otpauth://totp/lotdesk:${encodeURIComponent(profile.username)}?secret=${encodeURIComponent(key)}`;
  const { data, size } = encode(link, { border: 2 });
  const large = { rows: qrInSpaces(data), width: size * 2 };
  return { key, rows: renderUnicodeCompact(link, { border: 2 }).split('\n'), large };
}
