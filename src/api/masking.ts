import { isRecord } from '../domain/json.ts';
import { isSecretName, masked } from '../domain/secrets.ts';
import { fieldOf } from './wire.ts';

const secretText = /^eyJ[\w-]+\.[\w-]+\.|otpauth(:|%3a)|secret(=|%3d)|\b(password|pwd)=/i;

/** A reply fit to show. A setting is a secret if its own `key` or `type` names one. */
export function withSecretsMasked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSecretsMasked);
  if (typeof value === 'string') return secretText.test(value) ? masked : value;
  if (!isRecord(value)) return value;
  const isSecretSetting = ['key', 'type', 'name'].some((name) => isSecretName(String(fieldOf(value, name) ?? '')));
  const hides = (name: string) =>
    isSecretName(name) || /^resourceUrl$|qrCodeSetup/i.test(name) || (isSecretSetting && /^value$/i.test(name));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, item && hides(name) ? masked : withSecretsMasked(item)]),
  );
}
