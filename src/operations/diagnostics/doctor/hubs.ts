import type { Client } from '../../../api/http/client.ts';
import { ExpectedError, RefusedError, TransportError } from '../../../domain/errors.ts';
import { asFarAsRead, describeUnreadable, unreadableIn } from '../../../domain/unreadable.ts';
import { ChatHub, type GroupAddress } from '../../../hub/chat.ts';
import type { HubTiming } from '../../../hub/hub.ts';
import { heartbeat } from '../../../hub/telegram.ts';
import { joined, t } from '../../../text/phrase.ts';
import { type Diagnosis, differs, emptyReply, holds, orFailure, proved, unchecked } from './finding.ts';

const usualPaths = (name: string) =>
  ['/', '/hubs/', '/hub/', '/api/', '/signalr/'].flatMap((folder) => [`${folder}${name}hub`, folder + name]);

function carriedBy(name: string, { transport }: ChatHub): Diagnosis {
  const remedy = t(
    '可用，但 WebSocket 不通；让网关转发 Upgrade 和 Connection 头（HTTP/1.1）会连得更快',
    'it works, but WebSockets do not; it connects sooner if the gateway passes the Upgrade and Connection headers over HTTP/1.1',
  );
  return holds(`${name}-transport`, joined([transport, transport !== 'WebSockets' && remedy], ': '));
}

/** A hub is known by a method that only it has: that something connects proves nothing. */
async function findHub(
  client: Client,
  timing: HubTiming,
  name: 'manage' | 'chat',
  identify: (hub: ChatHub) => Promise<unknown>,
): Promise<[Diagnosis, ...Diagnosis[]]> {
  const assumed = client.dialect[`${name}Hub`];
  const paths = [...new Set([assumed, ...usualPaths(name)])];
  let firstFailure: ExpectedError | undefined;
  let refusing: [Diagnosis, ...Diagnosis[]] | undefined;
  for (const path of paths) {
    const hub = new ChatHub(client, { path, timing });
    const found = (): [Diagnosis, Diagnosis] => [proved(`${name}-hub`, assumed, path), carriedBy(name, hub)];
    const result = await orFailure(identify(hub)).catch((error) => hub.stop().then(() => Promise.reject(error)));
    // Only a hub can refuse a method, and of the two only the chat hub has support accounts.
    const isManage =
      name === 'manage' && result instanceof RefusedError && (await orFailure(hub.accounts())) instanceof RefusedError;
    await hub.stop();
    if (!(result instanceof ExpectedError)) return found();
    if (isManage) refusing ??= [...found(), differs('heartbeat', result.text)];
    // The path is not at fault.
    if (path === assumed && result instanceof TransportError && (result.obstacle || result.tookAllTheTime))
      return [differs(`${name}-hub`, joined([path, result.text], '; '))];
    firstFailure ??= result;
    // A path that is not there answers 404 at once; anything else would fail as slowly on every other.
    if (/no answer in|timed out!/.test(result.message)) break;
  }
  if (refusing) return refusing;
  const others = t(
    `常见路径也不行；请用 profile set ${name}-hub`,
    `nor does a usual path work; use profile set ${name}-hub`,
  );
  return [differs(`${name}-hub`, joined([assumed, firstFailure?.text, others], '; '))];
}

async function* chatReads(hub: ChatHub, user: string): AsyncGenerator<Diagnosis> {
  async function* read<T>(method: string, work: Promise<T>): AsyncGenerator<Diagnosis, T | undefined> {
    const result = await orFailure(work);
    if (result instanceof ExpectedError) return void (yield differs(method, result.text));
    const unreadable = unreadableIn(result);
    if (unreadable.length > 0) return void (yield differs(method, describeUnreadable(unreadable)));
    const isEmpty = !result || (Array.isArray(result) && result.length === 0);
    yield isEmpty ? emptyReply(method) : holds(method);
    return result;
  }
  const [account] = (yield* read('getcustomerservice', hub.accounts())) ?? [];
  const players = (yield* read('getuserlist', hub.players(account?.type ?? 1))) ?? [];
  yield* read('seachuid', hub.findPlayer(user));
  const [group] = (yield* read('getgroup', hub.groups())) ?? [];
  if (group) yield* read('getpubliclist', hub.history(group.address as GroupAddress, 5));
  // That this read clears no count is only an assumption.
  const chat = players.find(({ count }) => count === 0);
  if (chat) yield* read('getprivatelist', hub.history(chat.address, 5));
  else
    yield unchecked('getprivatelist', t('没有已读的会话可供试读', 'there is no chat without unread messages to try'));
}

export async function* checkHubs(client: Client, timing: HubTiming, user: string): AsyncGenerator<Diagnosis> {
  yield* await findHub(client, timing, 'manage', heartbeat);
  const [found, ...more] = await findHub(client, timing, 'chat', (hub) => asFarAsRead(hub.accounts()));
  const path = found.status === 'holds' ? client.dialect.chatHub : found.proved?.value;
  yield* [found, ...more];
  if (!path) return;
  const hub = new ChatHub(client, { path, timing });
  try {
    yield* chatReads(hub, user);
  } finally {
    await hub.stop();
  }
}
