import type { Command } from 'commander';
import { explain, SignedOutError } from '../../domain/errors.ts';
import { displayTime } from '../../domain/time.ts';
import { describeUnreadable } from '../../domain/unreadable.ts';
import type { Session } from '../../engine/session.ts';
import { type Address, chatKey, isPrivate, type Spoken, staffId } from '../../hub/chat.ts';
import { Feed } from '../../operations/chat/feed.ts';
import { chatHub, checkAccount } from '../../operations/chat/hub.ts';
import { coalesced } from '../../state/store.ts';
import { clean } from '../../text/clean.ts';
import { labelled, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from '../kit/flags.ts';
import type { Io } from '../kit/io.ts';
import { printJson } from '../kit/output.ts';
import { targetFields } from './target.ts';

/** The same keys on every line; those that do not apply are null. */
function rowOfMessage(address: Address, { speakId, name, content, time }: Spoken, now: Date) {
  const where = isPrivate(address)
    ? { kind: 'private', userId: speakId === staffId ? null : speakId, type: address.account }
    : { kind: 'group', ...address };
  const blank = { kind: '', userId: null, type: null, lotteryId: null, playId: null };
  return { time: time ?? now, ...blank, ...where, speakId, name, content };
}

async function catchUp(io: Io, feed: Feed): Promise<void> {
  io.note(t('收到一条无法读取的推送，改从记录里补读', 'A push cannot be read; reading the history in its place'));
  try {
    const lost = await feed.catchUp();
    if (lost.length > 0) io.note(describeUnreadable(lost));
  } catch (error) {
    io.note(
      labelled(t('补读失败，请用 lotdesk chat history 查看', 'That failed; see lotdesk chat history'), explain(error)),
    );
  }
}

async function follow(context: Context, session: Session, flags: Flags): Promise<void> {
  const { io } = context;
  const { user, account, lottery, play } = parseFilterFlags(targetFields, flags, session.now());
  await checkAccount(session, account);
  const follows = (address: Address) =>
    isPrivate(address)
      ? !lottery && !play && (account ?? address.account) === address.account
      : !flags.private &&
        account === undefined &&
        (lottery ?? address.lotteryId) === address.lotteryId &&
        (play ?? address.playId) === address.playId;
  const print = (address: Address, said: Spoken) => {
    const row = rowOfMessage(address, said, session.now());
    if (flags.json) return printJson(io, row);
    const place = io.say(
      isPrivate(address) ? t('私聊', 'private') : t(`群 ${chatKey(address)}`, `group ${chatKey(address)}`),
    );
    return io.print(clean(`${displayTime(row.time)}  ${place}  ${said.speakId} ${said.name}: ${said.content}`));
  };

  const hub = chatHub(session);
  await new Promise<void>((resolve, reject) => {
    const feed = new Feed(session, follows, (address, said) => {
      if (follows(address) && (!user || said.speakId === user)) print(address, said).catch(reject);
    });
    const stops = [
      hub.onMessage((address, said) => feed.hear(address, said)),
      hub.onMisfit(coalesced(() => catchUp(io, feed))),
      hub.onStatus((connected) =>
        io.note(
          connected
            ? t('已连接', 'Connected')
            : t('离线，期间的消息不会补发', 'Offline; what is said meanwhile is not replayed'),
        ),
      ),
      session.operator.subscribe(() => session.operator.get() || reject(new SignedOutError())),
      context.host.onInterrupt(resolve),
    ];
    context.cleanUps.push(...stops);
    void io.closed.then(resolve);
    // The first attempt has to succeed, so that a wrong address or sign-in is an error and not a silence.
    hub.connect().then(() => hub.keepConnected(), reject);
  });
}

export function tailCommand(command: Command, context: Context): void {
  const { io } = context;
  addFieldFlags(command, context, targetFields)
    .option('--private', io.say(t('只看私聊', 'Private messages only')))
    .option('--json', io.say(t('每行一个 JSON 对象', 'One JSON object to a line')))
    .action((flags) => follow(context, openSession(context), flags));
}
