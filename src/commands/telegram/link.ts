import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import type { Session } from '../../engine/session.ts';
import { type Plan, skipped } from '../../engine/write/plan.ts';
import { linkStatus } from '../../hub/telegram.ts';
import { currentLink, describeLink, linkFacts, linkWatch } from '../../operations/telegram/link-status.ts';
import {
  beginPlan,
  codeForm,
  codePlan,
  linkFields,
  needsCode,
  unlinkLabel,
  unlinkPlan,
} from '../../operations/telegram/link-steps.ts';
import { labelled, type Phrase, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, parseFlags } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { writeOne } from '../kit/one-object.ts';
import { addOutputFlags, type OutputFlags, pageFormat } from '../kit/output-flags.ts';
import { readSecret } from '../kit/prompt.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

type LinkFlags = WriteFlags & { register?: boolean; hashStdin?: boolean; code?: string; codeStdin?: boolean };

const statusNames = new Map<unknown, string>(Object.entries(linkStatus).map(([name, value]) => [value, name]));

async function printStatus(context: Context, flags: OutputFlags): Promise<void> {
  const session = openSession(context);
  const link = await currentLink(session);
  const robot = linkWatch(session).robot.get();
  const { status, appid, phone, account, pushes } = link;
  await writeOne(context, flags, {
    data: {
      status,
      state: statusNames.get(status) ?? null,
      live: pushes > 0,
      robot,
      appid,
      phone,
      account: account ?? null,
    },
    lines: linkFacts(link, robot).map(([label, { text }]) => labelled(label, text)),
  });
  if (pushes === 0 && pageFormat(flags) === 'table')
    context.io.note(t('服务器没有推送状态；这是上次已知的', 'The server pushed no status; this is the last one known'));
}

/** A step that is not needed. */
const needless = (plan: Plan, reason: Phrase): Plan => ({
  ...plan,
  changes: plan.changes.map((change) => ({ ...change, decided: skipped(reason) })),
});

async function codeStep({ io }: Context, session: Session, flags: LinkFlags): Promise<Plan> {
  const { status } = linkWatch(session).link.get();
  const form = codeForm(status);
  if (flags.code !== undefined && status === linkStatus.needsTwoStep)
    throw new InputError(t('两步验证码是密码，请用 --code-stdin', 'The two-step code is a password; use --code-stdin'));
  const code = flags.code ?? (await readSecret(io, form.fields.code.label, flags.codeStdin ?? false, '--code-stdin'));
  return codePlan(session, parseFlags(form, {}, session.now(), { code }).code);
}

async function firstStep(context: Context, session: Session, flags: LinkFlags): Promise<Plan> {
  const { status, pushes, appid, phone } = await currentLink(session);
  if (flags.code !== undefined || flags.codeStdin) return codeStep(context, session, flags);
  const parsed = (hash: string) => parseFlags({ fields: linkFields }, flags, session.now(), { appid, phone, hash });
  // The other flags are checked before anyone is asked to type the hash.
  const wanted = parsed('-');
  const hash = await readSecret(context.io, 'Hash', flags.hashStdin ?? false, '--hash-stdin');
  const plan = beginPlan(session, flags.register ?? false, parsed(hash));
  const isThere = pushes > 0 && status === linkStatus.linked && phone === wanted.phone;
  return isThere ? needless(plan, describeLink(status).text) : plan;
}

async function link(context: Context, flags: LinkFlags): Promise<void> {
  const { io } = context;
  const session = openSession(context);
  const status = () => linkWatch(session).link.get().status;
  const waitsForCode = () => context.exitCode === exitCodes.done && !flags.dryRun && needsCode(status());
  await performWrite(context, session, flags, await firstStep(context, session, flags));
  while (waitsForCode() && io.canPrompt && !flags.json)
    await performWrite(context, session, { yes: true }, await codeStep(context, session, {}));
  if (!waitsForCode()) return;
  const flag = status() === linkStatus.needsCode ? '--code CODE' : '--code-stdin';
  io.note(labelled(describeLink(status()).text, `lotdesk telegram link ${flag}`));
  context.exitCode = exitCodes.workRemains;
}

function linkCommand(command: Command, context: Context): void {
  const { say } = context.io;
  const beginning = ['appid', 'phone', 'register', 'hashStdin'];
  addWriteFlags(addFieldFlags(command, context, linkFields), context)
    .option('--register', say(t('注册，而不是登录', 'Register rather than sign in')))
    .option('--hash-stdin', say(t('从标准输入读 Hash', 'Read the hash from stdin')))
    .addOption(new Option('--code <code>', say(t('提交收到的验证码', 'Send the code that came'))).conflicts(beginning))
    .addOption(
      new Option(
        '--code-stdin',
        say(t('从标准输入读验证码或两步验证码', 'Read the code or two-step code from stdin')),
      ).conflicts([...beginning, 'code']),
    )
    .action((flags) => link(context, flags));
}

export const telegram: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'status');
  const status = verb(
    'status',
    t('显示机器人是否已登录 Telegram、是否开着', 'Show whether the robot is linked to Telegram, and is on'),
    '--json',
  );
  addOutputFlags(status, context).action((flags) => printStatus(context, flags));
  linkCommand(
    verb(
      'link',
      t('让机器人登录 Telegram', 'Sign the robot in to Telegram'),
      '--appid 123456 --phone +8610000001000',
      '--appid 123456 --phone +8610000001000 --hash-stdin --yes < hash.txt',
      '--code 12345 --yes',
    ),
    context,
  );
  addWriteFlags(verb('unlink', unlinkLabel, '--yes'), context).action(async (flags: WriteFlags) => {
    const session = openSession(context);
    const { status, pushes } = await currentLink(session);
    const plan = unlinkPlan(session);
    const isThere = pushes > 0 && status === linkStatus.none;
    await performWrite(context, session, flags, isThere ? needless(plan, describeLink(status).text) : plan);
  });
};
