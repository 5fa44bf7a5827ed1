import { existsSync } from 'node:fs';
import { useEffect, useState } from 'react';
import { InputError } from '../../../domain/errors.ts';
import { parsePath } from '../../../domain/paths.ts';
import { wallTime } from '../../../domain/time.ts';
import { dataColumns } from '../../../engine/declare/columns.ts';
import { field } from '../../../engine/declare/fields.ts';
import { defineForm } from '../../../engine/declare/form.ts';
import type { List } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import { type ExportFormat, encodeExport, exported, formatOfPath } from '../../../engine/export/export.ts';
import { writeWholeFile } from '../../../engine/export/file.ts';
import { everyPage, Tally, untilCancelled } from '../../../engine/export/pages.ts';
import { refuseIfOpenList } from '../../../operations/money/transfers/list-file.ts';
import { bar } from '../../../text/chart.ts';
import { joined, t } from '../../../text/phrase.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { type Binding, useKeys } from '../../../ui/keys.tsx';
import { Line, Paragraph } from '../../../ui/Line.tsx';
import { Panel } from '../../../ui/Panel.tsx';
import { useToasts } from '../../../ui/toast.tsx';
import { useFormDialog } from '../forms.tsx';
import { useSession } from '../session.ts';
import type { Query } from './use-query.ts';

const title = t('导出', 'Export');

export const fileField = field.text(t('文件', 'File'), { required: t('请输入文件名', 'Enter a file name') });

export function checkAbsent(path: string): void {
  if (existsSync(path)) throw new InputError(t(`文件已存在：${path}`, `The file exists: ${path}`));
}

const exportForm = defineForm({
  title: t('导出全部页', 'Export every page'),
  fields: {
    file: fileField,
    format: field.choice<ExportFormat>(t('格式', 'Format'), [
      option('xlsx', 'xlsx', 'xlsx'),
      option('csv', 'csv', 'CSV'),
      option('json', 'json', 'JSON'),
      option('ndjson', 'ndjson', 'NDJSON'),
    ]),
    labels: field.choice<boolean>(t('表头', 'Titles'), [
      option(true, 'labels', t('同屏幕', 'as on screen')),
      option(false, 'fields', t('字段名和代码', 'field names and codes')),
    ]),
    replace: field.choice<boolean>(t('同名文件', 'If it exists'), [
      option(false, 'keep', t('不覆盖', 'keep it')),
      option(true, 'replace', t('覆盖', 'replace it')),
    ]),
  },
});

const progressStepMs = 200;

function Progress({ path, tally, onCancel }: { path: string; tally: Tally; onCancel(): void }) {
  const width = useRoom().width - 4;
  const [, setRows] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setRows(tally.rows), progressStepMs);
    return () => clearInterval(timer);
  }, [tally]);
  useKeys([{ keys: ['escape', 'q'], label: t('取消导出', 'Cancel the export'), hint: true, onPress: onCancel }]);
  return (
    <Panel title={[{ text: title, tone: 'strong' }]} corner={[tally.progress]}>
      <Paragraph text={path} maxLines={2} />
      <Line pieces={[{ text: bar(tally.rows / (tally.total || 1), width).padEnd(width, '░'), tone: 'accent' }]} />
    </Panel>
  );
}

/** The key that exports every page under the present filter. If the export fails, its form stays open. */
export function useExportKey<Row, Filter>(list: List<Row, Filter>, { loaded }: Query<Row, Filter>): Binding {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const toasts = useToasts();
  const say = useSay();
  const shown = loaded.error || loaded.loading ? undefined : loaded.data;

  const ask = ({ filter, optionsOf }: NonNullable<typeof shown>) =>
    openForm({
      form: exportForm,
      initial: {
        file: `${say(list.title).replace(/[^\p{L}\p{N}]+/gu, '-')}-${wallTime(session.now()).replace(/[-:]/g, '').replace('T', '-')}`,
      },
      submitLabel: title,
      async onSubmit({ file, format: chosen, labels, replace }) {
        // A typed ending outranks the choice.
        const typed = parsePath(file);
        const format = formatOfPath(typed) ?? chosen;
        const path = formatOfPath(typed) ? typed : `${typed}.${format}`;
        if (!replace) checkAbsent(path);
        else if (existsSync(path)) refuseIfOpenList(session.options, path);

        const tally = new Tally();
        const stop = new AbortController();
        async function* pages() {
          for await (const { rows } of everyPage(session, list, filter, tally)) yield rows as (Row & object)[];
        }
        const pieces = encodeExport<Row & object>({
          format,
          columns: dataColumns(list.columns),
          pages: pages(),
          toFile: true,
          expectedRows: () => tally.total,
          labels: labels ? { say, cellContext: { now: session.now(), optionsOf, compact: false } } : undefined,
        });
        const written = writeWholeFile(path, untilCancelled(pieces, stop.signal));
        void dialogs.open((close) => {
          void written.catch(() => {}).then(() => close());
          return <Progress path={path} tally={tally} onCancel={() => stop.abort()} />;
        });
        await written;
        toasts.show(joined([exported(tally.rows, path), tally.warning], t('。', '. ')), tally.warning ? 'bad' : 'good');
      },
    });

  return {
    keys: ['E'],
    label: title,
    hint: 'last',
    disabled: shown ? undefined : t('列表还没有加载好', 'The list has not loaded'),
    onPress: () => shown && ask(shown),
  };
}
