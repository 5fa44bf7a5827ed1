import { useCallback, useState } from 'react';
import { explain } from '../../domain/errors.ts';
import { formatRange, quickRanges } from '../../domain/ranges.ts';
import { dayOf } from '../../domain/time.ts';
import {
  chartedRange,
  dataReportTitle,
  dayList,
  loadDays,
  loadOverview,
  payShareLists,
  playerResultList,
  reportRange,
  retainedList,
} from '../../operations/reports/data-report.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { type Binding, useIsActive, useKeys } from '../../ui/keys.tsx';
import { Line, type Piece } from '../../ui/Line.tsx';
import { Area } from '../../ui/Panel.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark, unreadableMark } from '../kit/LoadNotice.tsx';
import { useDetail } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { dayLines, figureLines, shareLines } from './charts.ts';

export function DataReport() {
  const session = useSession();
  const say = useSay();
  const toasts = useToasts();
  const openForm = useFormDialog();
  const openDetail = useDetail();
  const { width, height } = useRoom();
  const [typed, setTyped] = useState('today');
  const loaded = useLoad(
    useCallback(async () => {
      const range = reportRange.parse(typed, session.now());
      const [overview, days] = await Promise.all([
        loadOverview(session, range),
        loadDays(session, chartedRange(range, session.now())),
      ]);
      return { ...overview, days, typed };
    }, [session, typed]),
  );
  const { data } = loaded;

  const choose = (name: string) => {
    try {
      reportRange.parse(name, session.now());
      setTyped(name);
    } catch (error) {
      toasts.show(explain(error), 'warn');
    }
  };
  const askRange = () =>
    openForm({
      form: { title: t('筛选', 'Filter'), fields: { range: reportRange } },
      initial: { range: typed },
      submitLabel: t('查询', 'Search'),
      onSubmit: (_values, { range }) => setTyped(range || 'today'),
    });
  // A detail is of the figures on show, even while others are being asked for.
  const range = data?.typed ?? typed;
  const lastDay = data ? dayOf(data.range.to) : 'today';
  const key = (name: string, label: Phrase, onPress: () => unknown): Binding => ({
    keys: [name],
    label,
    hint: true,
    onPress,
  });
  useKeys([
    ...quickRanges.map(({ name, label }, index) => ({ keys: [String(index + 1)], label, onPress: () => choose(name) })),
    key('/', t('日期', 'Dates'), askRange),
    key('u', t('上分', 'In'), () => openDetail(payShareLists.up, { range })),
    key('w', t('下分', 'Out'), () => openDetail(payShareLists.down, { range })),
    key('t', t('按玩家', 'By player'), () => openDetail(playerResultList, { range })),
    key('b', t('留存', 'Retained'), () => openDetail(retainedList, { range: lastDay })),
    key('d', t('每日', 'Days'), () => openDetail(dayList, { range })),
    reloadKey(loaded.reload),
  ]);

  const tabs = quickRanges.map(({ name, label }, index): Piece => {
    const text = `${index + 1} ${say(label)}`;
    return name === typed ? { text: `[${text}]`, tone: 'accent' } : { text: ` ${text} `, tone: 'muted' };
  });
  const blocks = data && [figureLines(data, say, width), shareLines(data, say, width), dayLines(data.days, say, width)];
  return (
    <Area>
      <Line
        pieces={[
          { text: joined([' ', dataReportTitle, ' '], ''), tone: useIsActive() ? 'selected' : 'strong' },
          staleMark(loaded),
          unreadableMark(data?.unreadable),
        ]}
        right={data ? [` ${formatRange(data.range)} `] : []}
      />
      <Line pieces={tabs} />
      {blocks ? (
        <Scroller lines={blocks.flatMap((lines) => [[], ...lines]).slice(1)} height={height - 2} />
      ) : (
        <LoadNotice loaded={loaded} />
      )}
    </Area>
  );
}
