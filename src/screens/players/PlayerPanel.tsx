import { useCallback, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import { type Day, dayOf, wholeDays } from '../../domain/time.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import type { Draft } from '../../engine/declare/fields.ts';
import { parseForm } from '../../engine/declare/form.ts';
import { loadOptions } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { type StatisticsView, statisticsFilters, statisticsViews } from '../../operations/players/statistics.ts';
import { joined, t } from '../../text/phrase.ts';
import { aligned } from '../../text/table.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { type Dialogs, Sheet } from '../../ui/dialogs.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { flowed, Line, type Piece } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useNavigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { LeavesDialog, playerJumps } from './jumps.tsx';

interface PlayerPanelProps {
  userId: Id;
  /** Stands in place of the date filter. */
  day?: Day | undefined;
}

/** The view, and the filters that gave it in words. */
async function readView(session: Session, view: StatisticsView, draft: Draft, { userId, day }: PlayerPanelProps) {
  const filter = parseForm({ fields: statisticsFilters }, draft, session.now());
  const range = day ? wholeDays(day, day) : filter.range;
  const [content, optionsOf] = await Promise.all([
    view.read(session, { ...filter, user: userId }, range),
    loadOptions(session, [statisticsFilters.lottery.options, statisticsFilters.play.options]),
  ]);
  const scope = view.filters.map((name) => {
    if (name === 'range') return day ?? `${dayOf(range.from)} ~ ${dayOf(range.to)}`;
    const { options = [], hint } = statisticsFilters[name];
    return filter[name] ? choiceCell(filter[name], options, optionsOf).text : hint;
  });
  return { ...content, scope: joined(scope, ' · ') };
}

function Figures({ view, draft, userId, day }: PlayerPanelProps & { view: StatisticsView; draft: Draft }) {
  const session = useSession();
  const say = useSay();
  const { width, height } = useRoom();
  const loaded = useLoad(
    useCallback(() => readView(session, view, draft, { userId, day }), [session, view, draft, userId, day]),
  );
  useKeys([reloadKey(loaded.reload)]);
  const { table = [], facts = [], scope = '' } = loaded.data ?? {};
  const lines = [
    ...aligned(table, say),
    ...flowed(
      facts.map(([text, value]): Piece[] => [{ text, tone: 'muted' }, ' ', value]),
      say,
      width,
    ),
  ];
  return (
    <>
      <Line pieces={[{ text: scope, tone: 'accent' }, staleMark(loaded)]} />
      {lines.length > 0 ? (
        <Scroller lines={lines} height={height - 2} />
      ) : (
        <LoadNotice loaded={loaded} {...(view.empty && { empty: view.empty })} />
      )}
    </>
  );
}

/** A player's statistics in three views. It opens on the totals, or with `day` on that day's bets. */
export function PlayerPanel({ userId, day }: PlayerPanelProps) {
  const navigation = useNavigation();
  const openForm = useFormDialog();
  const [index, setIndex] = useState(day ? 1 : 0);
  const [draft, setDraft] = useState<Draft>({});
  const view = statisticsViews[index] ?? statisticsViews[0];
  const step = (by: number) => () => setIndex((index + by + statisticsViews.length) % statisticsViews.length);
  const asked = view.filters.filter((name) => !(day && name === 'range'));
  const askFilter = () =>
    openForm({
      form: {
        title: t('筛选', 'Filter'),
        fields: Object.fromEntries(asked.map((name) => [name, statisticsFilters[name]])),
      },
      initial: draft,
      submitLabel: t('查询', 'Search'),
      onSubmit: (_values, typed) => setDraft(typed),
    });
  useKeys([
    { keys: ['right', 'l', 'tab'], label: t('换视图', 'View'), hint: true, onPress: step(1) },
    { keys: ['left', 'h', 'shift+tab'], onPress: step(-1) },
    { keys: ['1', '2', '3'], onPress: ({ name }) => setIndex(Number(name) - 1) },
    asked.length > 0 && { keys: ['/'], label: t('筛选', 'Filter'), hint: true, onPress: askFilter },
    ...Object.values(playerJumps(navigation, userId)),
  ]);
  const tabs = statisticsViews.map(({ title }, at) => ({ text: joined([String(at + 1), title]) }));
  return (
    <>
      <Tabs title={{ text: t('投注信息  ', 'Bet info  '), tone: 'strong' }} tabs={tabs} index={index} />
      <Figures key={view.name} view={view} draft={draft} userId={userId} day={day} />
    </>
  );
}

export const statisticsLabel = t('数据记录', 'Statistics');

export const openPlayerPanel = (dialogs: Dialogs, { userId, day }: PlayerPanelProps) =>
  dialogs.open((close) => (
    <Sheet title={joined([t(`玩家 ${userId}`, `Player ${userId}`), statisticsLabel], ' · ')} onClose={close}>
      <LeavesDialog onClose={close}>
        <PlayerPanel userId={userId} day={day} />
      </LeavesDialog>
    </Sheet>
  ));
