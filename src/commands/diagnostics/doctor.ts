import { Chalk } from 'chalk';
import { Option } from 'commander';
import { groupBy } from '../../domain/pool.ts';
import { columnsOf, noNames } from '../../engine/declare/columns.ts';
import { onePage } from '../../engine/export/formats.ts';
import { addressesOf } from '../../engine/record/place.ts';
import type { Session } from '../../engine/session.ts';
import { ApiDocument, maxDocumentMegabytes } from '../../operations/diagnostics/doctor/document.ts';
import { type Diagnosis, sections, statuses } from '../../operations/diagnostics/doctor/finding.ts';
import { type Examination, examineServer } from '../../operations/diagnostics/doctor/index.ts';
import { planUnblock } from '../../operations/diagnostics/doctor/mend.ts';
import { maxRecordingMegabytes, readRecording } from '../../operations/diagnostics/recording/har.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { paint } from '../../text/tone.ts';
import { fit } from '../../text/width.ts';
import { openSession } from '../kit/connection.ts';
import type { Context, Host } from '../kit/context.ts';
import { writeDocument } from '../kit/document.ts';
import { exitCodes } from '../kit/exit.ts';
import { readInput, readTextFile } from '../kit/input.ts';
import type { Define } from '../kit/noun.ts';
import { writeOutput } from '../kit/output.ts';
import { addOutputFlags, fileOf, type OutputFlags, pageFormat } from '../kit/output-flags.ts';
import { writeRows } from '../kit/rows.ts';
import { leavesTrace, withExamples } from '../kit/usage.ts';
import { performWrite } from '../kit/write.ts';

type Findings = Examination['findings'];
type Status = Diagnosis['status'];

interface DoctorFlags extends OutputFlags {
  fix?: boolean;
  openapi?: string;
  har?: string;
  unblock?: string;
  verbose?: boolean;
}

const tones = { holds: 'good', fixed: 'good', differs: 'bad', unchecked: 'muted' } as const;

const summaryOf = (findings: Findings) =>
  Object.fromEntries(
    Object.keys(statuses).map((name) => [name, findings.filter(({ status }) => status === name).length]),
  );

/** Many calls with the same harmless result take one line. */
const mostAlike = 6;

const describeBuild = ({ version, commit }: Host) =>
  t(`lotdesk ${version}，提交 ${commit}`, `lotdesk ${version}, commit ${commit}`);

function* pageLines({ io, host }: Context, findings: Findings, verbose: boolean, colour: boolean): Generator<string> {
  const chalk = new Chalk({ level: colour ? 1 : 0 });
  const line = (status: Status, check: Phrase, detail: Phrase) => {
    const word = paint(chalk, fit(io.say(statuses[status]), io.language === 'en' ? 11 : 6), tones[status]);
    return `${word}  ${clean(io.say(joined([check, detail], '  ')))}\n`;
  };
  yield `${io.say(describeBuild(host))}\n`;
  for (const [section, inSection] of groupBy(findings, (finding) => finding.section)) {
    yield `\n== ${io.say(sections[section])} ==\n`;
    const many = section === 'writes' ? t('类', 'kinds') : t('个调用', 'calls');
    for (const alike of groupBy(inSection, ({ status, detail }) => status + io.say(detail)).values()) {
      const { status, detail } = alike[0] as Diagnosis;
      const isTelling = status === 'differs' || (section === 'writes' && status === 'holds');
      if (verbose || isTelling || alike.length <= mostAlike)
        for (const { check } of alike) yield line(status, check, detail);
      else yield line(status, joined([String(alike.length), many]), detail);
    }
  }
  const counts = Object.entries(summaryOf(findings)).filter(([, count]) => count > 0);
  yield `\n${counts.map(([status, count]) => `${io.say(statuses[status as Status])} ${count}`).join(', ')}\n`;
}

const column = columnsOf<Record<'section' | 'check' | 'status' | 'detail', string>>();

const columns = [
  column.id('section', t('部分', 'Section')),
  column.id('check', t('检查项', 'Check')),
  column.id('status', t('结果', 'Status')),
  column.text('detail', t('说明', 'Detail')),
];

/** JSON is one object; the other data formats hold its checks. */
function writeFindings(
  context: Context,
  flags: DoctorFlags,
  { name, profile }: Session,
  findings: Findings,
): Promise<void> {
  const { io, host } = context;
  const format = pageFormat(flags);
  if (format === 'table' && flags.fields === undefined)
    return writeOutput(
      context,
      flags,
      pageLines(context, findings, flags.verbose ?? false, io.colour && !fileOf(flags)),
    );
  const checks = findings.map((finding) => ({ ...finding, detail: io.say(finding.detail) }));
  if (format !== 'json') return writeRows(context, { ...flags, format }, { columns, pages: onePage(checks) });
  const data = {
    version: host.version,
    commit: host.commit,
    profile: name,
    url: profile.url,
    checks,
    summary: summaryOf(findings),
  };
  return writeDocument(context, flags, { heading: [], parts: [], data }, noNames(new Date()));
}

export const doctor: Define = (command, context) => {
  const { io } = context;
  const { stderr } = io.streams;
  leavesTrace.add(command);
  addOutputFlags(
    withExamples(
      command,
      context,
      'doctor',
      'doctor --har web.har --fix',
      'doctor --unblock orders.approve',
      'doctor --openapi swagger.json --json',
    ),
    context,
  )
    .option(
      '--fix',
      io.say(t('把已证实的接口约定存入团队的记录', "Store what was proved of the dialect in the team's record")),
    )
    .addOption(
      new Option(
        '--har <file>',
        io.say(
          t('对照网页端的录制（HAR，最大 400 MB）', 'Compare with a recording of the web client: HAR, up to 400 MB'),
        ),
      ).conflicts('openapi'),
    )
    .addOption(
      new Option(
        '--unblock <kind>',
        io.say(t('解除对一类写入的停用；不做检查', 'Lift the block on a kind of write, and check nothing')),
      ).conflicts(['fix', 'har', 'openapi']),
    )
    .option(
      '--openapi <file>',
      io.say(t('对照这份 OpenAPI 文档（JSON 或 YAML）', 'Compare with this OpenAPI document, JSON or YAML')),
    )
    .option('--verbose', io.say(t('逐个列出每个调用', 'List every call')))
    .action(async (flags: DoctorFlags) => {
      const { fix = false, openapi, har, unblock } = flags;
      const json = pageFormat(flags) === 'json';
      const stopEarly = (error: unknown): never => {
        io.note(describeBuild(context.host));
        throw error;
      };
      const session = await Promise.resolve(context).then(openSession).catch(stopEarly);
      if (unblock !== undefined)
        return void (await performWrite(context, session, { json }, planUnblock(session, unblock)));
      const servers = addressesOf(session.options.policy, session.profile.url);
      const recording =
        har === undefined ? undefined : readRecording(await readInput(io, har, maxRecordingMegabytes), har, servers);
      const document =
        openapi === undefined
          ? undefined
          : ApiDocument.parse(await readTextFile(io, openapi, maxDocumentMegabytes), openapi);
      const progress = (text: Phrase) =>
        stderr.isTTY && !context.flags.debug && stderr.write(`\r${io.say(text)}\x1b[K`);
      const onProgress = (count: number) => progress(t(`已检查 ${count} 项…`, `${count} checked…`));
      const { findings, stoppedBy } = await examineServer(session, { document, recording, fix, onProgress })
        .finally(() => progress(''))
        .catch(stopEarly);

      const open = findings.filter(({ status }) => status === 'differs');
      context.exitCode = open.length > 0 ? exitCodes.checkFailed : exitCodes.done;
      await writeFindings(context, flags, session, findings);
      const fixable = [...new Set(open.flatMap(({ proved }) => proved?.key ?? []))].join(', ');
      const again = `lotdesk doctor ${har === undefined ? '' : `--har ${har} `}--fix`;
      if (fixable) io.note(t(`${again} 会保存：${fixable}`, `${again} would store: ${fixable}`));
      if (stoppedBy) throw stoppedBy;
    });
};
