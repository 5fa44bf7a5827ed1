import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { findAmong } from '../../domain/unreadable.ts';
import { type Image, readImage } from '../../engine/images.ts';
import type { Session } from '../../engine/session.ts';
import { decidedChange, refused } from '../../engine/write/plan.ts';
import { type Address, isPrivate, keyOf } from '../../hub/chat.ts';
import { chatHub } from '../../operations/chat/hub.ts';
import { checkSize, messagePlan } from '../../operations/chat/send.ts';
import { findPlayer, noSuchPlayer } from '../../operations/players/lookup.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags } from '../kit/flags.ts';
import { readTextFile } from '../kit/input.ts';
import type { Io } from '../kit/io.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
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
  if (overHttp) return isPrivate(address) ? (await findPlayer(session, address.userId))?.name : keyOf(address);
  const hub = chatHub(session);
  if (isPrivate(address)) return (await hub.findPlayer(address.userId))?.name;
  return (await findAmong(hub.groups(), (group) => keyOf(group.address) === keyOf(address)))?.name;
}

export function sendCommand(command: Command, context: Context): void {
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
