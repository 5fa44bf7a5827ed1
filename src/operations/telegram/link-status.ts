import { TransportError } from '../../domain/errors.ts';
import { perSession, type Session } from '../../engine/session.ts';
import {
  heartbeat,
  type LinkedAccount,
  linkStatus,
  onLinkedAccount,
  onLinkStatus,
  onRobotStatus,
} from '../../hub/telegram.ts';
import { Store } from '../../state/store.ts';
import { t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';

export interface TelegramLink {
  status: number | null;
  appid: string;
  phone: string;
  account?: LinkedAccount | undefined;
  /** How many times the status has been pushed. At 0 it is only remembered: no call reads it. */
  pushes: number;
}

function remembered({ operator }: Session): TelegramLink {
  const { userTelStatus = null, userTelAppid = '', userTelPhone = '' } = operator.get() ?? {};
  return { status: userTelStatus, appid: userTelAppid, phone: userTelPhone, pushes: 0 };
}

function remember({ options, name }: Session, { status, appid, phone }: TelegramLink): void {
  options.profiles.update(({ profiles }) => {
    const operator = profiles[name]?.operator;
    if (operator) Object.assign(operator, { userTelStatus: status, userTelAppid: appid, userTelPhone: phone });
  });
}

/** The link and the robot, as last pushed. Ask for it before the management hub connects. */
export const linkWatch = perSession((session) => {
  const hub = session.manageHub;
  const link = new Store(remembered(session));
  const robot = new Store<number | null>(null);
  session.operator.subscribe(() => link.set(remembered(session)));
  hub.onStatus((connected) => connected || robot.set(null));
  onRobotStatus(hub, (value) => robot.set(value));
  onLinkedAccount(hub, (account) => link.set({ ...link.get(), account }));
  onLinkStatus(hub, ({ value, appid, phone }) => {
    const old = link.get();
    link.set({
      status: value,
      appid: Number(appid) ? appid : old.appid,
      phone: phone || old.phone,
      account: value === linkStatus.none ? undefined : old.account,
      pushes: old.pushes + 1,
    });
    if (value !== old.status) remember(session, link.get());
  });
  return { link, robot };
});

/** Connects, and takes in whatever the server says to a new connection. */
export async function currentLink(session: Session): Promise<TelegramLink> {
  const { link } = linkWatch(session);
  await heartbeat(session.manageHub);
  return link.get();
}

/** The first status after `since` that is not "verifying". */
export function nextStatus(session: Session, since: TelegramLink): Promise<number | null> {
  const { link } = linkWatch(session);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      unsubscribe();
      reject(new TransportError(t('服务器没有推送结果', 'The server pushed no result'), 'timeout'));
    }, session.options.timeoutSeconds * 1000);
    session.onClose(() => clearTimeout(timer));
    const check = () => {
      const { status, pushes } = link.get();
      if (pushes === since.pushes || status === linkStatus.verifying) return;
      clearTimeout(timer);
      unsubscribe();
      resolve(status);
    };
    const unsubscribe = link.subscribe(check);
    check();
  });
}

export const linkFailed = t('验证失败，请关闭窗口后重新操作...', 'Verification failed; close this and start again...');

const statusTexts: Record<number, Span> = {
  [linkStatus.none]: { text: t('未登录', 'Not linked'), tone: 'muted' },
  [linkStatus.linked]: { text: t('已登录', 'Linked'), tone: 'good' },
  [linkStatus.needsCode]: { text: t('请输入验证码', 'Enter the code'), tone: 'warn' },
  [linkStatus.needsTwoStep]: { text: t('请输入两步验证码', 'Enter the two-step code'), tone: 'warn' },
  [linkStatus.failed]: { text: linkFailed, tone: 'bad' },
  [linkStatus.verifying]: { text: t('验证中...', 'Verifying...'), tone: 'warn' },
};

export const describeLink = (status: number | null): Span =>
  statusTexts[status ?? -1] ?? { text: String(status ?? '?') };

export function describeRobot(value: number | null): Span {
  if (value === 1) return { text: t('开', 'on'), tone: 'good' };
  return value === 0 ? { text: t('关', 'off'), tone: 'warn' } : { text: String(value ?? '?') };
}

/** Label and value, for the parts that are known. */
export function linkFacts({ status, appid, phone, account }: TelegramLink, robot: number | null) {
  const card = status === linkStatus.linked ? account : undefined;
  const facts = [
    [t('状态', 'Status'), describeLink(status)],
    [t('机器人', 'Robot'), describeRobot(robot)],
    [t('名称', 'Name'), { text: card?.tgName ?? '' }],
    [t('账号', 'Handle'), { text: card?.tgCode ? card.tgCode.replace(/^@?/, '@') : '' }],
    ['Phone', { text: card?.tgPhone || phone }],
    ['Appid', { text: appid }],
  ] as const;
  return facts.filter(([, { text }]) => text);
}
