// Calls that the server offers and no screen needs.
import type { Id } from '../../domain/ids.ts';
import type { Call, Client } from '../http/client.ts';
import { byOperator } from '../http/legacy.ts';
import * as wire from '../http/wire.ts';

/** Orders of both kinds together; -1 is none. */
export const countPendingOrders = (client: Client, operator: Id) =>
  client.search('UpDownScore/CheckUpDownSocreNum', wire.number, { body: byOperator(operator) });

/** Neither the bodies nor the replies of these are documented, so both pass through. */
export const passThroughCalls = {
  'POST /api/system/login': 'write',
  'POST /api/system/register': 'write',
  'POST /api/system/forgot-pwd': 'write',
  'POST /api/system/send-sms-code': 'write',
  'POST /api/system/vailed-info/{token}': 'write',
  'GET /api/system/url2': 'read',
  'POST /api/swagger/checkUrl': 'read',
  'POST /api/swagger/submitUrl': 'write',
  'GET sysFile/download': 'read',
  'GET sysFile/previewFile': 'read',
  'POST system/up-load-file': 'write',
  'POST /api/rebate/agent-verift': 'write',
  'POST /api/play/set-int': 'write',
  'POST /api/play/set-odds': 'write',
  'POST /api/play/set': 'write',
  'POST /api/play/set-quota': 'write',
  'GET /api/agent-set/system-info': 'read',
  'GET /api/agent-set/with-our-info': 'read',
  'GET /api/agent-set/qq-servicer': 'read',
  'GET /api/agent-set/qa-list': 'read',
  'POST /api/agent-set/set-system2': 'write',
  'POST /api/agent-set/set-system-status': 'write',
  'POST /api/agent-set/set-system-value': 'write',
  'GET /api/agent-set/robot-info': 'read',
  'POST /api/agent-set/set-robot': 'write',
  'POST /api/robot/run-robot/{lotteryid}': 'write',
  'POST /api/robot/person-cache': 'write',
  'POST UpDownScore/List': 'read',
} as const;

export type PassThroughCall = keyof typeof passThroughCalls;

export function passThrough(client: Client, name: PassThroughCall, call: Call = {}): Promise<unknown> {
  const [method, path = ''] = name.split(' ');
  if (method === 'GET') return client.get(path, wire.anything, call);
  return client[passThroughCalls[name] === 'read' ? 'search' : 'post'](path, wire.anything, call);
}
