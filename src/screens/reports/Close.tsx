import { useCallback, useMemo, useState } from 'react';
import { parsePath } from '../../domain/paths.ts';
import { dayOf } from '../../domain/time.ts';
import { encodeWorkbook } from '../../engine/export/export.ts';
import { writeWholeFile } from '../../engine/export/file.ts';
import { closeTitle, loadClose } from '../../operations/reports/close/close.ts';
import { reportRange } from '../../operations/reports/data-report.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, wrapped } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { checkAbsent, fileField } from '../kit/list/Export.tsx';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { partLines } from './part-lines.ts';

const exportForm = {
  title: t('导出工作簿', 'Export the workbook'),
  fields: { file: fileField },
};

const tones = { differs: 'bad', incomplete: 'warn', agrees: 'good' } as const;

export function Close() {
  const session = useSession();
  const say = useSay();
  const toasts = useToasts();
  const openForm = useFormDialog();
  const { width, height } = useRoom();
  const [typed, setTyped] = useState('');
  const loaded = useLoad(
    useCallback(async () => loadClose(session, reportRange.parse(typed, session.now())), [session, typed]),
  );
  const close = loaded.data;
  const askRange = () =>
    openForm({
      form: { title: closeTitle, fields: { range: reportRange } },
      initial: { range: typed },
      submitLabel: t('查询', 'Search'),
      onSubmit: (_values, { range = '' }) => setTyped(range),
    });
  const askFile = (shown: NonNullable<typeof close>) =>
    openForm({
      form: exportForm,
      initial: { file: `${say(closeTitle)}-${dayOf(shown.data.from)}.xlsx` },
      async onSubmit({ file }) {
        const path = parsePath(file).replace(/(\.xlsx)?$/i, '.xlsx');
        checkAbsent(path);
        await writeWholeFile(path, encodeWorkbook(shown, say, shown.cellContext));
        toasts.show(t(`已导出：${path}`, `Exported: ${path}`));
      },
    });
  useKeys([
    { keys: ['/'], label: t('日期', 'Dates'), hint: true, onPress: askRange },
    {
      keys: ['E'],
      label: t('导出', 'Export'),
      hint: true,
      disabled: close ? undefined : t('还没有加载好', 'It has not loaded'),
      onPress: () => close && askFile(close),
    },
    { ...reloadKey(loaded.reload), hint: true },
  ]);
  const lines = useMemo(
    () =>
      close &&
      [
        ...wrapped({ text: close.heading[1] ?? '', tone: tones[close.verdict] }, say, width - 2),
        ...close.parts.flatMap((part) => partLines(part, { ...close.cellContext, compact: true }, say, width - 2)),
      ].map((line) => [' ', ...line]),
    [close, say, width],
  );
  if (!close || !lines) return <LoadNotice loaded={loaded} />;
  return (
    <>
      <Line pieces={[' ', { text: close.heading[0] ?? '', tone: 'strong' }, staleMark(loaded)]} />
      <Scroller lines={lines} height={height - 1} />
    </>
  );
}
