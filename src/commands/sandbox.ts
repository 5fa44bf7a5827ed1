import { resolve } from 'node:path';
import { Option } from 'commander';
import { errorCode, explainFileError, GuardError, InputError } from '../domain/errors.ts';
import { parseWhole } from '../domain/numbers.ts';
import { foldersFor } from '../state/folders.ts';
import { t } from '../text/phrase.ts';
import type { Define } from './kit/noun.ts';
import { writeOutput } from './kit/output.ts';
import { verbsOf } from './kit/usage.ts';

interface SandboxFlags {
  port?: string;
  data?: string;
  reset?: boolean;
  still?: boolean;
  whileAttached?: boolean;
}

export const sandbox: Define = (command, context) => {
  const { io, host } = context;
  const folderOf = ({ data }: SandboxFlags) => resolve(data ?? foldersFor(io.streams.env).sandbox);
  const verb = verbsOf(command, context, '--port 5280', '--port 0 --data ./training --reset');
  const about = t(
    '写出沙盒收款账户的对账单，其中有几个陷阱',
    "Write the statement of the sandbox's own account, with a few traps",
  );
  verb('statement', about, '--output statement.csv')
    .option('--output <file>', io.say(t('写入这个 CSV 文件', 'Write this CSV file')))
    .action(async ({ output }: { output?: string }) => {
      const folder = folderOf(command.opts());
      const text = await host.sandbox.statement(folder);
      if (text === undefined) {
        throw new InputError(
          t(
            `没有沙盒在使用 ${folder}；请先执行 lotdesk demo`,
            `No sandbox serves ${folder}; start one with lotdesk demo`,
          ),
        );
      }
      await writeOutput(context, { output }, [text]);
    });
  command
    .option('--port <n>', io.say(t('端口；0 表示任选', 'The port; 0 picks one')))
    .option('--data <dir>', io.say(t('数据目录', 'Where its data is kept')))
    .option('--reset', io.say(t('丢弃数据，重新生成', 'Discard the data and seed it afresh')))
    .option('--still', io.say(t('虚构的玩家不再下注、下单', 'The invented players do nothing new')))
    .addOption(new Option('--while-attached').hideHelp())
    .action(async (flags: SandboxFlags) => {
      const { port: typedPort, reset, still, whileAttached } = flags;
      const folder = folderOf(flags);
      const port = typedPort === undefined ? undefined : parseWhole(typedPort, { max: 65_535 });
      const served = await host.sandbox.serve({ folder, port, reset, lively: !still, whileAttached }).catch((error) => {
        if (errorCode(error) === 'EADDRINUSE')
          throw new InputError(t(`端口 ${port} 已被占用`, `Port ${port} is in use`));
        throw new InputError(explainFileError(folder, error));
      });
      if ('takenBy' in served) {
        throw new GuardError(
          t(`已有沙盒在使用 ${folder}：${served.takenBy}`, `A sandbox already serves ${folder}: ${served.takenBy}`),
        );
      }
      context.cleanUps.push(served.close);
      const interrupted = new Promise<void>((stop) => context.cleanUps.push(host.onInterrupt(stop)));
      await io.print(served.url);
      io.note(
        t(
          '沙盒数据均为虚构。用 admin / sandbox123 登录；Ctrl-C 结束。',
          'All data is invented. Sign in as admin / sandbox123; Ctrl-C stops it.',
        ),
      );
      await Promise.race([interrupted, served.idle]);
    });
};
