// The messaging-app link, simulated: nothing is contacted.
import type { Area, HubMethod } from '../server/area.ts';
import { Refusal, type World } from '../world/world.ts';

const status = { none: 0, linked: 1, needsCode: 2, needsTwoStep: 3, failed: 5, verifying: 6 };
const rightCode = '12345';
const rightTwoStep = 'sandbox123';

const recalled = (world: World, key: string) => world.recall(key) ?? '';
const statusOf = (world: World) => Number(recalled(world, 'userTelStatus'));

function announce(world: World, push: (method: string, value: unknown) => void): void {
  const value = statusOf(world);
  const phone = recalled(world, 'userTelPhone');
  const linked = value === status.linked;
  if (linked) push('setUserImg', { tgName: '沙盒机器人', tgCode: 'sandbox_bot', tgPhoto: '', tgPhone: phone });
  push('setStatus', { type: 20, value: Number(linked) });
  const appid = Number(recalled(world, 'userTelAppid'));
  push('setStatus', { type: 30, value, appid, hash: recalled(world, 'userTelHash'), phone });
}

function moveTo(world: World, value: number): void {
  world.remember('userTelStatus', value);
  announce(world, (method, news) => world.push('manage', method, news));
}

/** The answer comes with the next tick. */
function verify(world: World, answer: number): void {
  world.remember('userTelAnswer', answer);
  moveTo(world, status.verifying);
}

/** Signing in to the number that was last linked needs no code; registering always does. */
const begin = (registers: boolean): HubMethod => ({
  parameters: { appid: 'int', hash: 'string', phone: 'string' },
  answer({ world, values }) {
    if (statusOf(world) === status.linked) throw new Refusal('已经登录');
    const [appid, hash, phone] = [values.int('appid'), values.string('hash'), values.string('phone')];
    const facts = { userTelAppid: appid, userTelHash: hash, userTelPhone: phone };
    for (const [key, value] of Object.entries(facts)) world.remember(key, value);
    const isKnown = !registers && phone === world.recall('userTelKnown');
    const isValid = appid > 0 && hash && /^\+\d{7,15}$/.test(phone);
    verify(world, isValid ? (isKnown ? status.linked : status.needsCode) : status.failed);
  },
});

/** A number that ends in 2 has a two-step code. */
function answerTo(world: World, code: string): number {
  if (statusOf(world) === status.needsTwoStep) return code === rightTwoStep ? status.linked : status.failed;
  if (statusOf(world) !== status.needsCode) throw new Refusal('当前不需要验证码');
  if (code !== rightCode) return status.failed;
  return recalled(world, 'userTelPhone').endsWith('2') ? status.needsTwoStep : status.linked;
}

export const link: Area = {
  start(world) {
    world.events.on('hubJoined', (hub, push) => hub === 'manage' && announce(world, push));
  },

  tick(world) {
    if (statusOf(world) !== status.verifying) return;
    const answer = Number(world.recall('userTelAnswer'));
    if (answer === status.linked) world.remember('userTelKnown', recalled(world, 'userTelPhone'));
    moveTo(world, answer);
  },

  hubs: {
    manage: {
      checkTel: begin(true),
      loginTel: begin(false),
      sendYZM: {
        parameters: { code: 'string' },
        answer: ({ world, values }) => verify(world, answerTo(world, values.string('code'))),
      },
      logoutTel: { parameters: {}, answer: ({ world }) => moveTo(world, status.none) },
    },
  },
};
