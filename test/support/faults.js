// What can go wrong between a request and its handler, for `sandbox.faults.add`.
import { setTimeout as sleep } from 'node:timers/promises';
import { RawReply } from '../../src/sandbox/server/area.ts';
import { envelope } from '../../src/sandbox/server/router.ts';

export const faults = {
  delay: (milliseconds) => (carryOut) => sleep(milliseconds).then(carryOut),
  /** Runs only once `gate` opens, whether or not the client is still waiting. */
  holdUntil: (gate) => (carryOut) => gate.then(carryOut),
  dropRequest: () => () => undefined,
  dropReply: () => (carryOut) => void carryOut(),
  errorAfterCommit: () => (carryOut, _request, world) => carryOut() && envelope(world, 500, 'Internal Server Error'),
  refuse: (message) => (_carryOut, _request, world) => envelope(world, 500, message),
  replyWith: (status, body, headers) => () => new RawReply(status, body, headers),
};
