import { isRecord } from '../../domain/json.ts';
import { isSecretName, masked } from '../../domain/secrets.ts';
import { fieldOf } from './wire.ts';

const secretText = /^eyJ[\w-]+\.[\w-]+\.|otpauth(:|%3a)|secret(=|%3d)|\b(password|pwd)=/i;

/** A body fit to show. A setting is a secret if its own `key` or `type` names one. */
export function withSecretsMasked(value: unknown, everySettingIsSecret = false): unknown {
  const within = (item: unknown) => withSecretsMasked(item, everySettingIsSecret);
  if (Array.isArray(value)) return value.map(within);
  if (typeof value === 'string') return secretText.test(value) ? masked : value;
  if (!isRecord(value)) return value;
  const isSecretSetting =
    everySettingIsSecret || ['key', 'type', 'name'].some((name) => isSecretName(String(fieldOf(value, name) ?? '')));
  const hides = (name: string) =>
    isSecretName(name) || /^resourceUrl$|qrCodeSetup/i.test(name) || (isSecretSetting && /^value$/i.test(name));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, item && hides(name) ? masked : within(item)]),
  );
}
