import { Argument } from 'commander';
import { stringifyJson } from '../../domain/json.ts';
import { maxJsonMegabytes } from '../../engine/files/json.ts';
import { runWrite } from '../../engine/write/run.ts';
import { asForm, parseBody, RawCall } from '../../operations/diagnostics/raw/call.ts';
import { methods, targetOf } from '../../operations/diagnostics/raw/target.ts';
import { cleanJson } from '../../text/clean.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { readTextFile } from '../kit/input.ts';
import type { Io } from '../kit/io.ts';
import type { Define } from '../kit/noun.ts';
import { printJson } from '../kit/output.ts';
import { withExamples } from '../kit/usage.ts';
import { addConfirmFlag, addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

interface ApiFlags extends WriteFlags {
  query?: string[];
  input?: string;
  form?: boolean;
}

async function printReply(io: Io, { answer, json }: RawCall): Promise<void> {
  if (json !== undefined) return printJson(io, json, 2);
  if (!answer || answer.status >= 300) return;
  await (io.streams.stdout.isTTY ? io.print(answer.bytes.toString()) : io.write(answer.bytes));
}

export const api: Define = (command, context) => {
  const { io } = context;
  withExamples(
    command,
    context,
    'api GET /api/home/data',
    'api GET /api/play/play --query playid=1',
    'api POST /api/play/set-quota --input body.json --yes',
  )
    .addArgument(new Argument('<method>', methods.join(' | ')))
    .argument('<path>', io.say(t('/api/… 或旧式的 User/List', '/api/…, or a legacy call such as User/List')))
    .option(
      '--query <k=v>',
      io.say(t('查询参数，可重复', 'A query parameter; may be repeated')),
      (pair, pairs: string[] = []) => [...pairs, pair],
    )
    .option(
      '--input <file>',
      io.say(t('JSON 请求体，最大 1 MB；- 为标准输入', 'The JSON body, up to 1 MB; - is stdin')),
    )
    .option('--form', io.say(t('把请求体作为 multipart 表单发送', 'Send the body as a multipart form')));
  addWriteFlags(addConfirmFlag(command, context), context).action(
    async (method: string, path: string, flags: ApiFlags) => {
      const session = openSession(context);
      const target = await targetOf(session.api, method, path, flags.query ?? []);
      const { input } = flags;
      const body =
        input === undefined
          ? undefined
          : parseBody(await readTextFile(io, input, maxJsonMegabytes), input === '-' ? 'stdin' : input);
      const call = new RawCall(target, body, flags.form ? await asForm(body) : body);
      if (target.kind === 'read') return void (await call.send(session.api).finally(() => printReply(io, call)));
      if (target.kind === 'unlisted' && !flags.dryRun) {
        // It answers as a read does, and asks nothing, but is guarded and journalled as a write.
        const { stoppedBy } = await runWrite(session, call.plan(session), {
          name: 'command',
          confirm: async () => true,
        });
        await printReply(io, call);
        if (call.failure ?? stoppedBy) throw call.failure ?? stoppedBy;
        return;
      }

      await performWrite(context, session, flags, call.plan(session));
      // With --json, stdout holds the write's one object and nothing else.
      if (!flags.json) await printReply(io, call);
      else if (call.json !== undefined) io.note(cleanJson(stringifyJson(call.json)));
    },
  );
};
