import { columnsOf } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { option } from '../../engine/declare/options.ts';
import { excerpts } from '../../engine/edit/changes.ts';
import { onePage } from '../../engine/export/formats.ts';
import { isTooLargeAsYaml, maxYamlKilobytes } from '../../engine/files/yaml.ts';
import { describeEdit } from '../../engine/write/wording.ts';
import { planApply } from '../../operations/settings/file/apply.ts';
import { compareSettings, type Unlisted } from '../../operations/settings/file/compare.ts';
import { areaNames } from '../../operations/settings/file/entries.ts';
import { exportSettings } from '../../operations/settings/file/export.ts';
import { clean } from '../../text/clean.ts';
import { joined, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { readTextFile } from '../kit/input.ts';
import type { Define } from '../kit/noun.ts';
import { writeOutput } from '../kit/output.ts';
import { addRowFlags, pageFormat } from '../kit/output-flags.ts';
import { writeRows } from '../kit/rows.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

const exportFields = {
  only: field.multi(
    t('只导出这些部分，以逗号分隔', 'Only these parts, separated by commas'),
    areaNames.map((name) => option(name, name, name)),
  ),
};

type Difference = {
  key: string;
  line: number | null;
  server: string | null;
  file: string | null;
  sinceExport: boolean;
};

const column = columnsOf<Difference>();

const differenceColumns = [
  column.id('key', t('项', 'Key')),
  column.number('line', t('行号', 'Line')),
  column.text('server', t('服务器', 'Server')),
  column.text('file', t('文件', 'File')),
];

const sinceColumn = column.choice('sinceExport', t('导出后有改动', 'Since the export'), [
  option(true, 'yes', t('是', 'yes')),
  option(false, 'no', t('否', 'no')),
]);

const tooLargeToApply = t(
  `这份导出超过 ${maxYamlKilobytes} KB，diff 和 apply 不会读取；请用 --only 分几份导出，或删去不改的部分`,
  `This export is over ${maxYamlKilobytes} KB, which diff and apply refuse; export it in parts with --only, or delete what is not to change`,
);

const changedSince = t('（服务器在导出后改过）', '(changed on the server since the export)');

const describeUnlisted = ({ key, title, sinceExport }: Unlisted) =>
  joined([
    sinceExport ? t('导出后新增：', 'Added since the export:') : t('文件里没有：', 'Not in the file:'),
    key,
    title,
  ]);

function describeDrift(differing: number, unlisted: number) {
  if (differing + unlisted === 0) return t('与服务器一致', 'The server matches the file');
  return joined(
    [
      differing > 0
        ? t(`${differing} 处不同（服务器 → 文件）`, `${differing} differ (server → file)`)
        : t('文件里的各项没有不同', 'Nothing that the file has differs'),
      unlisted > 0 && t(`服务器上另有 ${unlisted} 项不在文件里`, `the server has ${unlisted} more that the file lacks`),
    ],
    t('；', '; '),
  );
}

export const settings: Define = (parent, context) => {
  const { io } = context;
  const verb = verbsOf(parent, context, 'export --output settings.yaml', 'diff settings.yaml', 'apply settings.yaml');
  const strictFlag = [
    '--strict',
    io.say(t('服务器上有而文件里没有的行也算不同，退出码为 8', 'Rows that the file lacks are drift too: exit 8')),
  ] as const;
  const compare = async (file: string) => {
    const source = await readTextFile(io, file, maxYamlKilobytes / 1024);
    const session = openSession(context);
    return { session, ...(await compareSettings(session, file === '-' ? 'stdin' : file, source)) };
  };

  addFieldFlags(
    verb(
      'export',
      t('导出为 YAML，不含密钥', 'Write the settings as YAML, without secrets'),
      '> settings.yaml',
      '--only plays,odds --output odds.yaml',
    ),
    context,
    exportFields,
  )
    .option('--output <file>', io.say(t('写入文件', 'Write a file')))
    .action(async (flags) => {
      const session = openSession(context);
      const { only } = parseFilterFlags(exportFields, flags, session.now());
      const text = await exportSettings(session, only.length > 0 ? only : areaNames, io.say);
      await writeOutput(context, flags, [text]);
      if (isTooLargeAsYaml(text)) io.warn(tooLargeToApply);
    });

  const diff = verb(
    'diff <file>',
    t('与服务器比较；有差异时退出码为 8', 'Compare with the server; exit 8 if they differ'),
    'settings.yaml',
  );
  addRowFlags(diff, context)
    .option(...strictFlag)
    .action(async (file: string, flags) => {
      const { strict } = flags;
      const format = pageFormat(flags);
      const isPage = format === 'table' && flags.fields === undefined && flags.sort === undefined;
      const { differences, unlisted, notes, since } = await compare(file);
      const lacking = unlisted
        .filter(({ sinceExport }) => strict || sinceExport)
        .map(({ key, title, sinceExport }) => ({ key, line: null, server: io.say(title), file: null, sinceExport }));
      if (differences.length + lacking.length > 0) context.exitCode = exitCodes.checkFailed;
      io.noNews();
      const lines = [
        ...differences.map(({ key, line, server, file: wanted, sinceExport }) => {
          const [from = '', to = ''] = excerpts(server ?? '', wanted);
          return joined([describeEdit({ label: `${file}:${line}: ${key}`, from, to }), sinceExport && changedSince]);
        }),
        ...unlisted.filter(({ sinceExport }) => sinceExport).map(describeUnlisted),
      ].map((line) => `${clean(io.say(line))}\n`);
      const rows = {
        columns: since ? [...differenceColumns, sinceColumn] : differenceColumns,
        pages: onePage<Difference>([...differences, ...lacking]),
      };
      await (isPage ? writeOutput(context, flags, lines) : writeRows(context, { ...flags, format }, rows));
      const untold = unlisted.filter(({ sinceExport }) => !(isPage && sinceExport));
      for (const note of [...notes, ...untold.map(describeUnlisted)]) io.note(clean(io.say(note)));
      if (format === 'table') io.note(describeDrift(differences.length, unlisted.length));
    });

  addWriteFlags(
    verb(
      'apply <file>',
      t('检查整个文件，只发送不同之处', 'Check the whole file, and send only what differs'),
      'settings.yaml --dry-run',
      'settings.yaml --yes',
    ),
    context,
  )
    .option(...strictFlag)
    .action(async (file: string, flags: WriteFlags) => {
      const { session, edits, since, unlisted, notes } = await compare(file);
      const plan = await planApply(session, edits, since, flags.accept ?? []);
      // Before the question: they bear on the answer.
      for (const note of [...notes, ...unlisted.map(describeUnlisted)]) io.note(clean(io.say(note)));
      await performWrite(context, session, flags, plan, {
        aside: { notes: [], facts: { unlisted: unlisted.map(({ key }) => key) } },
      });
      if (flags.strict && unlisted.length > 0) context.exitCode ||= exitCodes.checkFailed;
    });
};
