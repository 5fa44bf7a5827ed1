import { explain, InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import { findPlayer, looksLikeId, playersNamed } from '../../operations/players/lookup.ts';
import { findOrder } from '../../operations/players/orders.ts';
import { t } from '../../text/phrase.ts';
import { useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { keyName } from '../../ui/keys.tsx';
import { type Choice, pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import type { Navigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { choosePlayer, type Matches, noMatch } from '../players/go-to.ts';
import { openOrder } from '../players/OrderPage.tsx';
import { routes } from '../routes.ts';
import { signOutLabel } from './menu-layout.ts';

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

/** Returns the way to open the palette: every route, everything that a key would do just now, players and orders. */
export function usePalette(navigation: Navigation, signOut: () => void): () => Promise<void> {
  const session = useSession();
  const dialogs = useDialogs();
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

  return async () => {
    const choices: Choice<() => void>[] = [
      ...routes.map(({ name, title }) => ({ label: title, detail: name, value: () => navigation.open(name) })),
      { label: signOutLabel, detail: 'OutLogin', value: signOut },
      ...keyboard.bindings().map(({ keys: [name = ''], label = '' }) => ({
        label,
        detail: `[${keyName(name)}]`,
        minor: true,
        value: () => keyboard.press(name),
      })),
    ];
    const { default: pinyin } = await keyboard.holdWhile(import('pinyin-match'));
    const soundsAt = (label: string, letters: string) => (pinyin.match(label, letters) || [])[0];
    const title = t('前往页面、玩家或订单，或执行命令', 'Go to a screen, player or order, or run a command');
    (await pick(dialogs, { title, choices, fromText, soundsAt }))?.();
  };
}
