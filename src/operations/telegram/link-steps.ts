import { InputError } from '../../domain/errors.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { type Field, field } from '../../engine/declare/fields.ts';
import { defineForm } from '../../engine/declare/form.ts';
import type { Session } from '../../engine/session.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { beginLink, endLink, type LinkCredentials, linkStatus, sendLinkCode } from '../../hub/telegram.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { currentLink, describeLink, linkFailed, linkWatch, nextStatus, type TelegramLink } from './link-status.ts';

const phone: Field<string> = {
  label: 'Phone',
  kind: 'text',
  initial: '+86',
  hint: t('国际格式，如 +8610000001000', 'in international form, as +8610000001000'),
  parse(typed) {
    const text = normalizeTyped(typed).replace(/[\s()-]/g, '');
    if (text === '' || text === '+86') throw new InputError(t('Phone不能为空', 'The phone is required'));
    if (/^\+\d{7,15}$/.test(text)) return text;
    throw new InputError(
      t(`请用国际格式，以 + 开头：${typed}`, `Use the international form, starting with +: ${typed}`),
    );
  },
};

const secret = (label: Phrase, required: Phrase): Field<string> => ({
  ...field.text(label, { required }),
  kind: 'secret',
});

export const registerLabel = t('注册', 'Register');
export const signInLabel = t('登录', 'Sign in');
export const unlinkLabel = t('退出 Telegram', 'Unlink Telegram');

export const linkFields = {
  appid: field.whole('Appid', { min: 1, hint: '', required: t('Appid不能为空', 'The Appid is required') }),
  hash: secret('Hash', t('Hash不能为空', 'The hash is required')),
  phone,
};

export const needsCode = (status: number | null): boolean =>
  status === linkStatus.needsCode || status === linkStatus.needsTwoStep;

export function codeForm(status: number | null) {
  const isTwoStep = status === linkStatus.needsTwoStep;
  const label = isTwoStep ? t('两步验证码', 'Two-step code') : t('验证码', 'Code');
  const input = secret(label, t('验证码不能为空', 'The code is required'));
  // A two-step code is a password, and goes as it was typed.
  const parse = (text: string, now: Date) => input.parse(isTwoStep ? text : normalizeTyped(text), now);
  return defineForm({ title: describeLink(status).text, fields: { code: { ...input, parse } } });
}

interface Step {
  action: string;
  title: Phrase;
  label: Phrase;
  call(): Promise<unknown>;
  succeeds(status: number | null): boolean;
}

/** The hub answers these calls with a push, so a step is done when the next status has come. */
function stepPlan(session: Session, { action, title, label, call, succeeds }: Step): Plan {
  const { link } = linkWatch(session);
  let before: TelegramLink = link.get();
  return {
    action,
    title,
    minor: true,
    messages: { failed: linkFailed },
    changes: [
      {
        label,
        async recheck() {
          before = await currentLink(session);
          return undefined;
        },
        async send() {
          await call();
          return succeeds(await nextStatus(session, before));
        },
        async readBack() {
          const { status } = link.get();
          return status !== before.status && succeeds(status) ? 'applied' : 'absent';
        },
      },
    ],
  };
}

const movesOn = (status: number | null) => status === linkStatus.linked || needsCode(status);

export const beginPlan = (session: Session, registers: boolean, credentials: LinkCredentials): Plan =>
  stepPlan(session, {
    action: registers ? 'telegram.register' : 'telegram.link',
    title: registers ? registerLabel : signInLabel,
    label: `Telegram ${credentials.phone}`,
    call: () => beginLink(session.manageHub, registers, credentials),
    succeeds: movesOn,
  });

export const codePlan = (session: Session, code: string): Plan =>
  stepPlan(session, {
    action: 'telegram.code',
    title: t('提交验证码', 'Send the code'),
    label: 'Telegram',
    call: () => sendLinkCode(session.manageHub, code),
    succeeds: movesOn,
  });

export const unlinkPlan = (session: Session): Plan => ({
  ...stepPlan(session, {
    action: 'telegram.unlink',
    title: unlinkLabel,
    label: `Telegram ${linkWatch(session).link.get().phone}`,
    call: () => endLink(session.manageHub),
    succeeds: (status) => status === linkStatus.none,
  }),
  messages: {},
});
