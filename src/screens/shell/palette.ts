import { explain, InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import { findPlayer, looksLikeId, playersNamed } from '../../operations/players/lookup.ts';
import { findOrder } from '../../operations/players/orders.ts';
import { joined, t, zh } from '../../text/phrase.ts';
import { useSay, useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { type Binding, keyName } from '../../ui/keys.tsx';
import { type Choice, pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import type { Navigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { choosePlayer, type Matches, noMatch } from '../players/go-to.ts';
import { openOrder } from '../players/OrderPage.tsx';
import { routes } from '../routes.ts';
import { signOutLabel } from './menu-layout.ts';

/** What operators also call the things that the labels name. */
const otherWords = {
  下分: '提现 提款 取款 出款',
  上分: '充值 存款 入款',
  回红: '返水 反水 回水 返利',
  送分: '加分 加款 补分',
  扣分: '减分 扣款',
  转账: '打款 付款',
  对账单: '流水 账单',
  通过: '审核 同意',
  取消: '拒绝 退单',
  封号: '拉黑 冻结 解封',
  投注: '下注 注单',
  用户: '玩家 会员',
  玩法: '赔率',
  交班: '接班 换班',
  待办: '收件箱',
  收款账号: '银行卡 收款码',
  登录设置: '管理员 密码',
};

const otherWordsFor = (label: string): string[] =>
  Object.entries(otherWords).flatMap(([word, others]) =>
    label.includes(word) ? others.split(' ').map((other) => label.replace(word, other)) : [],
  );

type Target = { players: Matches } | { order: NonNullable<Awaited<ReturnType<typeof findOrder>>> };

async function byNickname(session: Session, typed: string): Promise<Target> {
  const players = await playersNamed(session, typed);
  if (players.rows.length === 0) throw noMatch(typed);
  return { players };
}

async function byNumber(session: Session, typed: string, onlyOrders: boolean): Promise<Target> {
  const id = parseId(typed);
  const player = !onlyOrders && (await findPlayer(session, id));
  if (player) return { players: { rows: [player], total: 1 } };
  const order = await findOrder(session, id);
  if (order) return { order };
  throw new InputError(
    onlyOrders
      ? t(`没有找到订单 ${id}`, `No order ${id} was found`)
      : t(`没有找到玩家或订单 ${id}`, `No player or order ${id} was found`),
  );
}

/** Returns the way to open the palette: every route, every screen's keys, players and orders. */
export function usePalette(navigation: Navigation, signOut: () => void): () => Promise<void> {
  const session = useSession();
  const dialogs = useDialogs();
  const say = useSay();
  const toasts = useToasts();
  const { keyboard } = useTerminal();

  const goTo = (search: () => Promise<Target>) => async () => {
    toasts.show(t('查找中…', 'Searching…'), 'accent');
    const release = keyboard.hold();
    try {
      const target = await search();
      toasts.dismiss();
      if ('order' in target) return openOrder(navigation, target.order);
      const chosen = choosePlayer(dialogs, target.players);
      if (target.players.total > 1) release();
      const id = await chosen;
      if (id) navigation.open('Player', id);
    } catch (error) {
      toasts.show(explain(error), 'bad');
    } finally {
      release();
    }
  };
  const fromText = (typed: string): Choice<() => void>[] => [
    ...(looksLikeId(typed)
      ? [
          {
            label: t(`玩家或订单 ${typed}`, `Player or order ${typed}`),
            value: goTo(() => byNumber(session, typed, false)),
          },
          { label: t(`订单 ${typed}`, `Order ${typed}`), value: goTo(() => byNumber(session, typed, true)) },
        ]
      : []),
    { label: t(`昵称含 ${typed} 的玩家`, `Players nicknamed ${typed}`), value: goTo(() => byNickname(session, typed)) },
  ];

  /** Another screen's key is named there, not pressed: the row that it would act on is the operator's choice. */
  const elsewhere = (line: string, live: readonly Binding[]): Choice<() => void>[] => {
    const [name, pane, key = '', inZh = '', inEn = ''] = line.split('|');
    const route = routes.find((each) => each.name === name);
    if (!route || live.some(({ keys, label = '' }) => keys[0] === key && zh(label) === inZh)) return [];
    const how = [
      pane !== '0' &&
        (name === 'Chat' ? t('先打开一个会话', 'Open a chat first') : t('先按 Tab 换栏', 'Tab to its pane first')),
      t(`${keyName(key)} ${inZh}`, `${keyName(key)}: ${inEn}`),
    ];
    const value = () => {
      navigation.open(route.name);
      toasts.show(joined(how, t('，再按 ', ', then ')), 'accent');
    };
    return [{ label: t(inZh, inEn), detail: `${say(route.title)} [${keyName(key)}]`, minor: true, value }];
  };

  return async () => {
    const [{ default: pinyin }, { screenKeys }] = await keyboard.holdWhile(
      Promise.all([import('pinyin-match'), import('./screen-keys.ts')]),
    );
    const live = keyboard.bindings();
    const choices: Choice<() => void>[] = [
      ...routes.map(({ name, title }) => ({ label: title, detail: name, value: () => navigation.open(name) })),
      { label: signOutLabel, detail: 'OutLogin', value: signOut },
      ...live.map(({ keys: [name = ''], label = '' }) => ({
        label,
        detail: `[${keyName(name)}]`,
        minor: true,
        value: () => keyboard.press(name),
      })),
      ...screenKeys
        .trim()
        .split('\n')
        .flatMap((line) => elsewhere(line, live)),
    ].map((choice) => ({ ...choice, words: otherWordsFor(zh(choice.label)) }));
    const soundsAt = (label: string, letters: string) => pinyin.match(label, letters);
    const title = t('前往页面、玩家或订单，或执行命令', 'Go to a screen, player or order, or run a command');
    (await pick(dialogs, { title, choices, fromText, soundsAt }))?.();
  };
}
