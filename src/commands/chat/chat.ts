import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { noNames } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { onePage } from '../../engine/export/formats.ts';
import { chatsOfPlayer, markChatDone, snoozeChat, snoozeFields } from '../../operations/chat/done.ts';
import { checkAccount } from '../../operations/chat/hub.ts';
import { chatPlayers, chatRecords, messageColumns, readHistory } from '../../operations/chat/lists.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, parseFlags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { addRowFlags } from '../kit/output-flags.ts';
import { reportUnreadable, writeRows } from '../kit/rows.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
import { sendCommand } from './send.ts';
import { tailCommand } from './tail.ts';
import { addressIn, targetFields } from './target.ts';

const historyFields = {
  limit: field.whole(t('最近多少条', 'How many of the latest'), { min: 1, max: 100_000, initial: '20' }),
};

function historyCommand(command: Command, context: Context): void {
  addFieldFlags(command, context, { ...targetFields, ...historyFields });
  addRowFlags(command, context).action(async (flags) => {
    const session = openSession(context);
    if (flags.all && flags.limit !== undefined)
      throw new InputError(t('--all 不能和 --limit 一起用', '--all does not go with --limit'));
    const { limit } = parseFlags({ fields: historyFields }, flags, session.now());
    const readsAll = flags.all || (flags.output !== undefined && flags.limit === undefined);
    const messages = await readHistory(
      session,
      await addressIn(session, flags),
      readsAll ? Number.POSITIVE_INFINITY : limit,
    );
    if (messages.length === 0)
      await checkAccount(session, parseFlags({ fields: targetFields }, flags, session.now()).account);
    await writeRows(context, flags, {
      columns: messageColumns,
      pages: onePage(messages.filter(({ unreadable }) => !unreadable)),
      cellContext: async () => noNames(session.now()),
    });
    reportUnreadable(
      context,
      messages.flatMap(({ unreadable }) => unreadable ?? []),
    );
  });
}

const doneFields = {
  user: field.id(t('玩家ID', 'Player ID')),
  account: { ...targetFields.account, hint: t('默认是每一个', 'by default, every one') },
};

function doneCommand(command: Command, context: Context): void {
  addWriteFlags(addFieldFlags(command, context, doneFields), context).action(async (flags: WriteFlags) => {
    const session = openSession(context);
    const { user, account } = parseFlags({ fields: doneFields }, flags, session.now());
    const plan = await markChatDone.plan(session, await chatsOfPlayer(session, user, account), undefined);
    await performWrite(context, session, flags, plan);
  });
}

function snoozeCommand(command: Command, context: Context): void {
  const fields = { ...doneFields, ...snoozeFields };
  addWriteFlags(addFieldFlags(command, context, fields), context).action(async (flags: WriteFlags) => {
    const session = openSession(context);
    const { user, account, until } = parseFlags({ fields }, flags, await session.serverNow());
    const plan = await snoozeChat.plan(session, await chatsOfPlayer(session, user, account), { until });
    await performWrite(context, session, flags, plan);
  });
}

export const chat: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'send --user 10001 您好', 'tail --private');
  sendCommand(
    verb(
      'send',
      t('给玩家或群发消息', 'Write to a player or a group'),
      '--user 10001 您好',
      '--lottery 2 --play 1 --yes - < notice.txt',
      '--user 10001 --image receipt.png',
    ),
    context,
  );
  historyCommand(
    verb(
      'history',
      t('列出一个会话最近的消息', "List a chat's latest messages"),
      '--user 10001',
      '--lottery 2 --play 1 --limit 200',
    ),
    context,
  );
  doneCommand(
    verb(
      'done',
      t('办结玩家的会话：不用回复，并标为已读', "Mark a player's chat as read and in need of no answer"),
      '--user 10001',
    ),
    context,
  );
  snoozeCommand(
    verb(
      'snooze',
      t('稍后再处理玩家的会话', "Put a player's chat off until later"),
      '--user 10001 --until 2h',
      '--user 10001 --until 09:00',
    ),
    context,
  );
  tailCommand(verb('tail', t('持续输出新消息', 'Stream messages as they come'), '--private', '--json'), context);
  listCommand(
    verb(
      'records',
      t('查找群里的聊天记录', 'Search what was said in the groups'),
      '--content 封盘',
      '--user 10001 --all --json',
    ),
    context,
    chatRecords,
  );
  listCommand(
    verb(
      'players',
      t('列出私聊过的玩家，默认是今日的', "List the players in private chats, by default today's"),
      '--date yesterday',
    ),
    context,
    chatPlayers,
  );
};
