import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { findAmong } from '../../domain/unreadable.ts';
import { field } from '../../engine/declare/fields.ts';
import { onePage } from '../../engine/export/formats.ts';
import { type Image, readImage } from '../../engine/images.ts';
import type { Session } from '../../engine/session.ts';
import { decidedChange, refused } from '../../engine/write/plan.ts';
import { type Address, chatKey, isPrivate } from '../../hub/chat.ts';
import { chatsOfPlayer, markChatDone, snoozeChat, snoozeFields } from '../../operations/chat/done.ts';
import { chatHub, checkAccount } from '../../operations/chat/hub.ts';
import { chatPlayers, chatRecords, messageColumns, readHistory } from '../../operations/chat/lists.ts';
import { checkSize, messagePlan } from '../../operations/chat/send.ts';
import { findPlayer, noSuchPlayer } from '../../operations/players/lookup.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, parseFlags } from '../kit/flags.ts';
import { readTextFile } from '../kit/input.ts';
import type { Io } from '../kit/io.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { addRowFlags } from '../kit/output-flags.ts';
import { reportUnreadable, writeRows } from '../kit/rows.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
import { tailCommand } from './tail.ts';
import { addressIn, targetFields } from './target.ts';

type SendFlags = WriteFlags & { image?: string; http?: boolean };

async function bodyOf(io: Io, words: string[], flags: SendFlags): Promise<string | Image> {
  if ((flags.image === undefined) === (words.length === 0))
    throw new InputError(t('请给出文字或 --image，二选一', 'Give either the text or --image'));
  if (flags.image !== undefined) return readImage(flags.image);
  const text = (
    words.join(' ') === '-' ? (await readTextFile(io, '-')).replace(/\r\n?/g, '\n') : words.join(' ')
  ).trim();
  if (!text) throw new InputError(t('内容不能为空', 'The message is blank'));
  checkSize(text, flags.http);
  return text;
}

/** Undefined when there is no such player or group. */
async function nameOf(session: Session, address: Address, overHttp: boolean): Promise<string | undefined> {
  if (overHttp) return isPrivate(address) ? (await findPlayer(session, address.userId))?.name : chatKey(address);
  const hub = chatHub(session);
  if (isPrivate(address)) return (await hub.findPlayer(address.userId))?.name;
  return (await findAmong(hub.groups(), (group) => chatKey(group.address) === chatKey(address)))?.name;
}

function sendCommand(command: Command, context: Context): void {
  const { io } = context;
  addWriteFlags(addFieldFlags(command, context, targetFields), context)
    .argument('[text...]', io.say(t('消息；- 表示从标准输入读', 'The message; - reads it from stdin')))
    .option('--image <file>', io.say(t('发送图片：png、gif 或 jpeg', 'Send a png, gif or jpeg image')))
    .addOption(
      new Option('--http', io.say(t('不经实时连接，改用 HTTP 发送', 'Send over HTTP, not the hub'))).conflicts([
        'image',
        'account',
      ]),
    )
    .action(async (words: string[], flags: SendFlags) => {
      const body = await bodyOf(io, words, flags);
      const overHttp = flags.http ?? false;
      const session = openSession(context);
      const address = await addressIn(session, flags, !overHttp);
      const name = await nameOf(session, address, overHttp);
      const plan = messagePlan(session, { address, name: name ?? '', body, overHttp });
      const nobody = refused(isPrivate(address) ? noSuchPlayer : t('没有这个群', 'No such group'));
      const changes = name === undefined ? plan.changes.map((change) => decidedChange(change, nobody)) : plan.changes;
      await performWrite(context, session, flags, { ...plan, changes });
    });
}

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
