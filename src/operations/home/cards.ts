import { type CardSwitch, cards, setCardSwitch, type WireCard } from '../../api/home/cards.ts';
import { formatResult, phaseAt, type Round, roundOf } from '../../domain/card.ts';
import { pageOf, split } from '../../domain/paging.ts';
import { asFarAsRead, findAmong, type UnreadableRow } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { loadOptions, option } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { type Plan, skipped, wentAstray } from '../../engine/write/plan.ts';
import { joined, t } from '../../text/phrase.ts';
import { lotteries } from '../settings/names.ts';

export type { CardSwitch };

export interface Card extends WireCard {
  name: string;
  round: Round;
  /** As it was when the card was read. */
  state: 1 | 0 | -1;
}

export async function loadCards(session: Session): Promise<{ rows: Card[]; unreadable: UnreadableRow[] }> {
  const [{ rows, unreadable = [], readAt }, optionsOf] = await Promise.all([
    asFarAsRead(cards(session.api)).then((slots) => ({ ...split(slots), readAt: session.now().getTime() })),
    loadOptions(session, [lotteries]),
  ]);
  const named = rows.map((card) => {
    const round = roundOf(card.openState, card.newOpenTime, readAt);
    const name = optionsOf(lotteries).find(({ value }) => value === card.lotteryId)?.label;
    return { ...card, name: String(name ?? `#${card.lotteryId}`), round, state: phaseAt(round, readAt).state };
  });
  return { rows: named, unreadable };
}

export const switchLabels = { muteState: t('禁言', 'Mute'), banState: t('禁投', 'No bets') };

const switchActions = { muteState: ['unmute', 'mute'], banState: ['unban', 'ban'] };

export function switchPlan(session: Session, card: Card, which: CardSwitch, wanted: boolean): Plan {
  const other = which === 'muteState' ? 'banState' : 'muteState';
  const advice = t('。请检查设置 mute-ctype 和 ban-ctype', '. Check the settings mute-ctype and ban-ctype');
  const word = (on: boolean) => (on ? t('开', 'on') : t('关', 'off'));
  const alreadySo = skipped(t('已是这个状态', 'Already so'));
  const set = (on: boolean) => setCardSwitch(session.api, card.lotteryId, which, on);
  const reread = () => findAmong(cards(session.api), ({ lotteryId }) => lotteryId === card.lotteryId);
  let before: WireCard = card;
  return {
    action: `lottery.${switchActions[which][Number(wanted)]}`,
    title: joined([wanted ? t('开启', 'Turn on') : t('关闭', 'Turn off'), switchLabels[which]], t('', ' ')),
    alwaysReadBack: true,
    changes: [
      {
        id: card.lotteryId,
        label: card.name,
        edits: [{ label: switchLabels[which], from: word(card[which]), to: word(wanted) }],
        decided: card[which] === wanted ? alreadySo : undefined,
        async recheck() {
          before = (await reread()) ?? card;
          return before[which] === wanted ? alreadySo : undefined;
        },
        send: () => set(wanted),
        async readBack() {
          const now = await reread();
          if (now?.[which] === wanted) return 'applied';
          if (now?.[other] !== wanted || before[other] === wanted) return 'absent';
          // The same call moves the same switch back.
          await set(!wanted).catch(() => {});
          const isBack = (await reread().catch(() => undefined))?.[other] === !wanted;
          const moved = joined([t('动的是另一个开关：', 'the wrong switch moved:'), switchLabels[other], word(wanted)]);
          const since = isBack
            ? t('，已恢复原状', ', and has been put back')
            : t('，且未能恢复，请到网页端改回', ', and could not be put back; do that in the web client');
          return wentAstray(joined([moved, since, advice], ''));
        },
      },
    ],
    messages: { unchanged: joined([t('注意！开关没有变化', 'WARNING! No switch moved'), advice], '') },
  };
}

const cardStates = [
  option(1, 'open', t('投注中', 'open'), 'good'),
  option(-1, 'closed', t('已封盘', 'closed'), 'warn'),
  option(0, 'waiting', t('等待开奖中', 'awaiting draw'), 'muted'),
];

const column = columnsOf<Card>();

export const cardList = defineList({
  title: t('首页', 'Home'),
  filters: {},
  columns: [
    column.id('lotteryId', 'ID', { rank: 9 }),
    column.text('name', t('彩种', 'Lottery'), { rank: 9 }),
    column.id('oldQiShu', t('上期', 'Last round')),
    column.time('oldOpenTime', t('开奖时间', 'Drawn at'), { only: 'detail' }),
    column.text('oldOpenResult', t('结果', 'Result'), { cell: (card) => ({ text: formatResult(card.oldOpenResult) }) }),
    column.number('oldNumber', t('人数', 'Bettors'), { rank: 2 }),
    column.money('oldBalance', t('投注', 'Stake'), { rank: 3 }),
    column.money('oldWinLost', t('平台盈亏', 'House win/loss'), { signed: true, rank: 3 }),
    column.id('newQiShu', t('下期', 'Next round'), { rank: 7 }),
    column.time('newOpenTime', t('预计开奖', 'Draws at'), { rank: 4 }),
    column.number('openState', t('距封盘（毫秒）', 'Closes in (ms)'), { only: 'detail' }),
    column.choice('state', t('状态', 'State'), cardStates, { rank: 8 }),
    column.money('sumNumber', t('今日投注', 'Stake today'), { rank: 4 }),
    column.money('sumWinLost', t('今日平台盈亏', 'House today'), { signed: true, rank: 4 }),
    column.choice('muteState', switchLabels.muteState, onOff, { rank: 8 }),
    column.choice('banState', switchLabels.banState, onOff, { rank: 8 }),
  ],
  async fetch(session, _filter, page) {
    const { rows, unreadable } = await loadCards(session);
    return pageOf<Card>([...unreadable, ...rows], page);
  },
});
