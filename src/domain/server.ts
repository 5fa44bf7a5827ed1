import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { normalizeTyped } from './typed.ts';

/** The same server gets the same text, however it was typed: its journal is found by it. */
export function parseServerUrl(typed: string): string {
  const text = normalizeTyped(typed);
  if (!text) throw new InputError(t('请输入服务器地址（--url）', 'The server URL (--url) is required'));
  const whole = text.includes('://') ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (url?.username || url?.password) {
    throw new InputError(t('服务器地址里不能带用户名或密码', 'The server URL must not hold a username or password'));
  }
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(t(`不是 http 或 https 地址：${text}`, `Not an http or https URL: ${text}`));
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** A server is the same one over http and https, and under either name for loopback. */
export const serverOf = (url: string): string =>
  url.replace(/^https?:\/\//, '').replace(/^(localhost|\[::1\])(?=[:/]|$)/, '127.0.0.1');

/** For an address as a person writes it. */
export function isSameServer(typed: string, url: string): boolean {
  const tidy = (address: string) => serverOf(address.trim().toLowerCase()).replace(/\/+$/, '');
  return tidy(typed) === tidy(url);
}
