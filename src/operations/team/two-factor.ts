import { readTwoFactor } from '../../api/team/admins.ts';
import { RefusedError } from '../../domain/errors.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';
import { type Qr, qrOf } from '../../text/qr.ts';

export const twoFactorTitle = t('两步验证设置码', 'Two-factor setup code');
export const twoFactorAdvice = t(
  '用验证器应用扫码，或手动输入密钥。不要让他人看到。',
  'Scan it with an authenticator app, or type the key in. Let nobody else see it.',
);

export async function twoFactorSetup({ api, profile }: Session): Promise<Qr & { key: string }> {
  const { manualEntryKey, resourceUrl } = await readTwoFactor(api);
  const key = manualEntryKey.replace(/\s/g, '');
  if (!key) throw new RefusedError(t('服务器没有给出密钥', 'The server gave no key'));
  const link = /^otpauth:\/\//i.test(resourceUrl)
    ? resourceUrl
    : `otpauth://totp/lotdesk:${encodeURIComponent(profile.username)}?secret=${encodeURIComponent(key)}`;
  return { key, ...(await qrOf(link)) };
}
