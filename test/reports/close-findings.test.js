// What the close must not let pass: each is exit 8, and is named at the top of the page.
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { grantGoodwill } from '../../src/sandbox/world/rebates.ts';
import { openStatementDesk } from '../money/statements/support.js';
import { outcomes } from '../money/support.js';
import { faults, openDesk } from '../support/desk.js';
import { hour, openTeam } from '../team/support.js';

const inWeb = (desk, id, approve = true) => settleOrder(desk.world, BigInt(id), { approve, admin: 'night' });

async function runAll(desk, ...lines) {
  for (const line of lines) expect((await desk.run(`${line} --yes`)).code, line).toBe(0);
}

async function found(desk, more = '') {
  const { code, json } = await desk.run(`report close --json ${more}`.trim());
  const findings = [...json.differences, ...json.notChecked].filter(({ todo }) => todo);
  expect(code).toBe(findings.length > 0 ? 8 : 0);
  return findings.map(({ check, id }) => [check, id].filter(Boolean).join(' '));
}

test('a clean day is a few lines, and says what was not looked at', async () => {
  const desk = await openDesk();
  const { code, stdout } = await desk.run('report close');
  const lines = stdout.split('\n').filter(Boolean);
  expect([code, lines.length, lines[1]]).toEqual([0, 9, '没有差异']);
  expect(stdout).toMatch(/未与银行核对[\s\S]*第一次结账/);
  expect((await desk.run('report close')).stdout).not.toContain('第一次结账');
});

describe('going round the rules', () => {
  test('a typo in the policy is named first, with what to do', async () => {
    const desk = await openTeam('max-amuont: 5');
    const { code, stdout } = await desk.run('report close');
    expect([code, stdout.split('\n').slice(0, 5).join()]).toEqual([
      8,
      expect.stringMatching(/max-amuont.*→ 改正管理规则/),
    ]);
  });

  test.each([
    ['max-amount: 3000', [3001]],
    ['second-approval-above: 3000', [3001]],
    ['second-approval-above: 3000', [2000, 1001]],
    ['max-daily-total: 80000', [3000, 3001]],
  ])('%s, by points %s from the web client', async (rule, amounts) => {
    const desk = await openTeam(rule);
    for (const amount of amounts) {
      expect(await found(desk)).toEqual([]);
      desk.passTime(2000);
      movePoints(desk.world, { userId: 10001, topUp: true, cents: amount * 100 }, 'night');
    }
    expect(await found(desk)).toEqual([expect.stringMatching(/^aroundPolicy \d+$/)]);
  });

  test('what lotdesk paid before the policy was tightened is no finding', async () => {
    const desk = await openTeam();
    await runAll(desk, 'points send --user 10001 --amount 5000');
    await desk.setPolicy('max-amount: 3000');
    expect(await found(desk)).toEqual([]);
  });

  test("a top-up past the player's limit, and goodwill to an excluded player", async () => {
    const desk = await openDesk();
    await runAll(desk, 'users limit 10001 --daily 2500 --yes', 'users exclude 10002 --until 30d --reason x');
    desk.passTime(2000);
    const [within, past] = [500, 1].map((amount) => desk.topUp(10001, amount));
    for (const id of [within, past]) inWeb(desk, id);
    grantGoodwill(desk.world, 10002, 880, '心意', 'night');
    expect(await found(desk)).toEqual(['excludedCredited', `pastLimit ${past}`]);
  });

  test('a refund to an excluded player is their own money', async () => {
    const desk = await openDesk();
    const id = desk.withdrawal(10002, 50);
    await runAll(
      desk,
      `transfers create a ${id} --output ${desk.folder}/a.csv`,
      'users exclude 10002 --until 30d --reason x',
    );
    desk.passTime(2000);
    await runAll(desk, `transfers failed ${id} --reason x`, `transfers refund ${id}`);
    expect(await found(desk)).toEqual([]);
  });
});

test('a listed withdrawal that is cancelled is named; a doubt and a transfer are once they are a day old', async () => {
  const desk = await openDesk();
  const [cancelled, open] = [desk.withdrawal(10001, 50), desk.withdrawal(10002, 60)];
  await runAll(desk, `transfers create a ${cancelled} ${open} --output ${desk.folder}/a.csv`);
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run('points send --user 10003 --amount 5 --yes');
  desk.passTime(23 * hour);
  expect(await found(desk)).toEqual([]);
  desk.db.execute('UPDATE orders SET state = 2 WHERE id = ?', BigInt(cancelled));
  desk.passTime(2 * hour);
  expect(await found(desk)).toEqual([
    `cancelledAfterListing ${cancelled}`,
    'oldDoubt',
    `oldTransfer ${cancelled}`,
    `oldTransfer ${open}`,
  ]);
});

describe('settings that changed in the web client', () => {
  const swap = (desk, payNo = 'thief@example.com') =>
    desk.db.execute('UPDATE pay_accounts SET payNo = ? WHERE id = 1', payNo);

  test('stay a finding of their day, whoever closes first', async () => {
    const desk = await openTeam();
    expect(await found(desk)).toEqual([]);
    swap(desk);
    const first = await desk.night('report close yesterday');
    expect([first.code, first.stdout]).toEqual([8, expect.stringMatching(/收款账号 1.* → thief@example\.com/)]);
    expect([await found(desk), await found(desk, 'yesterday')]).toEqual([['changedElsewhere'], []]);
    desk.passTime(24 * hour);
    expect([await found(desk), await found(desk, 'yesterday')]).toEqual([[], ['changedElsewhere']]);
  });

  test.each([
    [
      'an account that is added',
      "INSERT INTO pay_accounts SELECT NULL, payType, title, payName, 'x', minBalance, maxBalance, qrName, qrCode, remark, state FROM pay_accounts WHERE id = 1",
    ],
    ['an account that is deleted', 'DELETE FROM pay_accounts WHERE id = 1'],
    ['an admin who is renamed', "UPDATE admins SET loginName = 'thief' WHERE loginName = 'night'"],
  ])('%s is one', async (_what, sql) => {
    const desk = await openDesk();
    await found(desk);
    desk.db.exec(sql);
    expect(await found(desk)).toEqual(['changedElsewhere']);
  });

  test('so are odds that another host changed, and ours are not', async () => {
    const desk = await openTeam(null);
    await found(desk);
    const raise = (run, to) =>
      Promise.all(
        [`odds set 1 大 --odds ${to}`, `plays set-odds 1 大 --odds ${to}`].map((line) => run(`${line} --yes`)),
      );
    for (const to of [1.96, 1.97])
      expect((await raise(desk.run, to)).map(({ stderr, code }) => code && stderr)).toEqual([0, 0]);
    expect([await found(desk), await found(desk)]).toEqual([[], []]);
    await raise(desk.night, 1.96);
    expect(await found(desk)).toEqual(['changedElsewhere', 'changedElsewhere']);
  });

  test('our own additions, edits and deletions are explained; a swap that we edited over is not', async () => {
    const desk = await openDesk();
    await found(desk);
    await runAll(
      desk,
      'pay-accounts add --type 1 --title 新 --pay-name 甲 --pay-no a@example.com --min 1 --max 9000 --remark 无',
      'pay-accounts set 1 --pay-no b@example.com',
      'pay-accounts delete 2 --accept slip',
    );
    expect(
      (await desk.run('admins add --name 乙 --login-name day --password-stdin --yes', { stdin: 'secret123' })).code,
    ).toBe(0);
    expect(await found(desk)).toEqual([]);
    swap(desk);
    await runAll(desk, 'pay-accounts set 1 --pay-no b@example.com');
    expect(await found(desk)).toEqual(['changedElsewhere']);
  });
});

describe('against the bank', () => {
  /** The day's seeded top-ups have no receipts, so the story is of tomorrow. */
  async function bankDesk() {
    const desk = await openStatementDesk({}, -24 * 60);
    const out = (minutes, amount, name, more) => desk.line(minutes, amount, name, { direction: '支出', ...more });
    const goTo = (minutes) => desk.passTime(desk.at(minutes) - desk.world.now());
    goTo(0);
    async function listed(...payees) {
      const ids = payees.map(([userId, amount, payName]) => desk.withdrawal(userId, amount, { payName }));
      await runAll(desk, `transfers create a ${ids.join(' ')} --accept nameMismatch --output ${desk.folder}/a.csv`);
      goTo(120);
      return ids;
    }
    const against = (...files) => found(desk, files.map((lines) => `--statement ${desk.file(...lines)}`).join(' '));
    return Object.assign(desk, { out, goTo, listed, against });
  }

  test('an honest day over two accounts agrees, with the totals of both sides and what the files leave out', async () => {
    const desk = await bankDesk();
    const [transfer] = await desk.listed([10003, 300, '孙丙']);
    for (const [user, name] of [
      [10001, '赵甲'],
      [10002, '钱乙'],
    ])
      desk.approveByHand(desk.order(user, 10, 500, name), 12);
    desk.withdrawn(10004, 20, 70, '李丁');
    // The payee tops up what they withdrew, which is no payout coming back.
    desk.approveByHand(desk.order(10003, 60, 300, '孙丙'), 61);
    await runAll(desk, `transfers paid a ${transfer}`);
    const wallet = desk.file(desk.line(9, 500, '赵甲'), desk.line(11, 500, '*乙'));
    const bank = desk.file(
      desk.out(5, 300, '孙丙'),
      desk.out(25, 70, '李丁'),
      desk.out(30, 999, '房东'),
      desk.line(59, 300, '孙丙'),
    );
    const { code, json } = await desk.run(`report close --statement ${wallet} --statement ${bank} --json`);
    expect([code, json.differences]).toEqual([0, []]);
    expect(json.bank).toMatchObject({
      credited: 1300,
      received: 1300,
      debited: 370,
      paidOut: 1369,
      uncovered: { length: 2 },
    });
  });

  test('a credit without a receipt and a receipt without a credit are named, also among twins', async () => {
    const desk = await bankDesk();
    desk.goTo(300);
    const ids = [10, 50, 70, 200].map((minutes, at) =>
      desk.order(at < 2 ? 10001 : 10002, minutes, 500, at < 2 ? '赵甲' : '钱乙'),
    );
    for (const [at, minutes] of [11, 51, 71, 201].entries()) desk.approveByHand(ids[at], minutes);
    const lines = [
      desk.line(9, 500, '赵甲'),
      desk.line(69, 500, '钱乙'),
      desk.out(72, 500, '钱乙', { memo: '冲正' }),
      desk.line(90, 66, '沈癸'),
    ];
    expect(await desk.against(lines)).toEqual([
      expect.stringContaining('noReceipt'),
      expect.stringContaining('noReceipt'),
      'notCredited',
      `notCovered ${ids[3]}`,
    ]);
    expect((await desk.against(lines, lines)).toSorted()).toEqual([
      `noReceipt ${ids[1]}`,
      `noReceipt ${ids[2]}`,
      `notCovered ${ids[3]}`,
      'notCredited',
    ]);
  });

  test('so is each way in which a transfer and its money can part', async () => {
    const desk = await bankDesk();
    const ids = await desk.listed(
      ...['赵甲', '钱乙', '孙丙', '李丁', '周戊'].map((name, at) => [10001 + at, 100, name]),
    );
    await runAll(
      desk,
      `transfers failed ${ids[1]} ${ids[4]} --reason x`,
      `transfers refund ${ids[1]}`,
      'transfers paid a',
    );
    const lines = [
      ...['钱乙', '孙丙', '孙丙', '李丁', '周戊'].map((name, at) => desk.out(10 + 5 * at, 100, name)),
      desk.line(60, 100, '李丁', { memo: '退汇' }),
    ];
    expect((await desk.against(lines)).toSorted()).toEqual([
      `failedButPaid ${ids[4]}`,
      `noOutgoingLine ${ids[0]}`,
      `payeePaidTwice ${ids[2]}`,
      `payoutCameBack ${ids[3]}`,
      `refundedAndPaid ${ids[1]}`,
    ]);
  });

  test('transfers paid --statement settles only those with a line of their own', async () => {
    const desk = await bankDesk();
    const payees = [
      [10001, '赵甲'],
      [10001, '赵甲'],
      [10002, '钱乙'],
      [10003, '孙丙'],
      [10004, '李丁'],
      [10005, '周戊'],
      [10006, '吴戊'],
    ];
    await desk.listed(...payees.map(([user, name]) => [user, 100, name]));
    const file = desk.file(
      desk.out(-60, 100, '李丁'),
      ...['赵甲', '钱乙', '钱乙', '孙丙', '*戊'].map((name, at) => desk.out(10 + 5 * at, 100, name)),
      desk.line(60, 100, '孙丙'),
    );
    const paid = () => desk.run(`transfers paid a --statement ${file} --yes --json`);
    const once = await paid();
    const said = once.json.results.map(({ userId, outcome, message }) =>
      `${userId} ${outcome} ${/两次|退回|没有这笔|也可能/.exec(message) ?? ''}`.trim(),
    );
    expect([once.code, said.toSorted()]).toEqual([
      7,
      [
        '10001 done',
        '10001 held 没有这笔',
        '10002 held 两次',
        '10003 held 退回',
        '10004 held 没有这笔',
        '10005 held 也可能',
        '10006 held 没有这笔',
      ],
    ]);
    expect(outcomes(await paid())).not.toContain('done');
  });

  test('a file that is no statement is named', async () => {
    const desk = await openDesk();
    writeFileSync(`${desk.folder}/notes.csv`, 'a,b\n1,2\n');
    expect(
      await desk.run(`report close --statement ${desk.folder}/notes.csv`).then(({ code, stderr }) => [code, stderr]),
    ).toEqual([2, expect.stringContaining('notes.csv')]);
  });
});
