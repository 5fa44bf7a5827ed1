// Runs the manual's examples as a reader would: each page from top to bottom, on a sandbox of its own. A line of an
// `sh` block is typed at a terminal, and one for cron or systemd runs without one. It must exit 0, or as its comment says.
import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { expect, onTestFinished, test } from 'vitest';
import { screenshotOf } from '../../src/sandbox/chat/chatter.ts';
import { statementOf } from '../../src/sandbox/money/statement.ts';
import { recordPath } from '../money/support.js';
import { faults, openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { openPty } from '../support/pty.js';
import { blocksOf, pages } from './manual.js';

const notRun = [
  { lines: /^npm (start|test)\b/, reason: 'It installs, builds and runs these very tests.' },
  { lines: /^(sudo )?npm install --global /, reason: 'It changes the host; `npm run test:install` tries installing.' },
  { lines: /^sudo (groupadd|useradd|install) /, reason: 'It makes OS accounts and a folder of the system.' },
  { lines: /^(systemctl|loginctl) /, reason: 'It needs systemd. The command of the unit is run.' },
];

/** Their commands are the project's own tests and benchmarks. */
const forDevelopers = ['docs/architecture.md', 'docs/performance.md'];

const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** The commands in a block of each language. */
const commandsIn = {
  sh: (text) => all(text, /^([^#\n].*)$/gm).map((line) => ({ line, isTyped: true })),
  crontab: (text) => all(text, /^(?!#|\w+=)(?:\S+ ){5}(.*)$/gm).map((line) => ({ line: line.replaceAll('\\%', '%') })),
  ini: (text) => all(text, /^ExecStart=(.*)$/gm).map((line) => ({ line: line.replaceAll('%h', '~') })),
  json: () => [],
  text: () => [],
  yaml: () => [],
};

const userPages = pages.filter((page) => !forDevelopers.includes(page));
const commandsOf = (page) => blocksOf(page).flatMap(({ language, text }) => commandsIn[language]?.(text) ?? []);
const isRun = ({ line }) => !notRun.some(({ lines }) => lines.test(line));
const yamlOf = (page) => blocksOf(page).find(({ language }) => language === 'yaml').text;

/** What a reader types when the program waits. A console and a sandbox are left once they are up. */
const answers = [
  [/\[y\/N\]/, 'y\r'],
  [/密码[:：]/, 'sandbox123\r'],
  [/已连接|Ctrl-C 结束/, '\x03'],
];

const bash = ['bash', '-e', '-o', 'pipefail', '-c'];

async function typeLine(line, { env, cwd }) {
  const terminal = openPty([...bash, line], { env, cwd });
  onTestFinished(terminal.close);
  const unanswered = new Set(answers);
  terminal.child.onData(() => {
    for (const answer of unanswered)
      if (answer[0].test(terminal.output()) && unanswered.delete(answer)) terminal.type(answer[1]);
  });
  const { exitCode, signal } = await terminal.exited;
  return { code: signal ? 128 + signal : exitCode, output: terminal.output() };
}

function runUnattended(line, { env, cwd }) {
  const child = spawn(bash[0], [...bash.slice(1), line], { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, output })));
}

/** Makes `lotdesk demo` and `sandbox statement` take the desk's sandbox for the one that a first demo started. */
function serveAsDemo({ options, sandbox }) {
  const folder = options.folders.sandbox;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'url'), sandbox.url);
  for (const name of ['owner.lock', 'ready.lock']) {
    const file = openSync(join(folder, name), 'a+');
    tryLock(file);
    onTestFinished(() => closeSync(file));
  }
}

/** A desk with a home folder, in which `lotdesk` is the built program. */
async function openHome(sandboxOptions) {
  const desk = await openDesk(sandboxOptions);
  serveAsDemo(desk);
  const cwd = join(desk.folder, 'home');
  const write = (name, content, mode) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content, { mode });
  };
  write('stubs/ssh', '#!/bin/sh\nshift 2\nexec "$@"\n', 0o755);
  // The shell's clock is not the tests'.
  write('stubs/date', '#!/bin/sh\nexec /bin/date -d 2026-12-29 "$@"\n', 0o755);
  symlinkSync(launcher, join(cwd, 'stubs/lotdesk'));
  symlinkSync(dirname(launcher), join(cwd, 'bin'));
  const env = { ...desk.env, HOME: cwd, PATH: `${cwd}/stubs:${dirname(process.execPath)}:/usr/bin:/bin` };
  const swaps = new Map([
    ['https://admin.example.com', desk.sandbox.url],
    ['http://127.0.0.1:5280', desk.sandbox.url],
    ['--port 5280', '--port 0'],
  ]);
  const swapped = (text) => [...swaps].reduce((result, [from, to]) => result.replaceAll(from, to), text);
  const json = async (line) => (await desk.run(`${line} --json`, { env })).json;
  return {
    ...desk,
    cwd,
    env,
    write,
    swapped,
    json,
    exportStatement: (name) => write(name, statementOf(desk.world)),
    /** The id that the manual's own example stands for. */
    exampleIdIs: (id) => swaps.set('7K2M9XQA', id),
    transferStates: async () =>
      Object.fromEntries((await json('transfers list --state all')).map(({ id, state }) => [id, state])),
  };
}

const bonus = 'userId,amount\n10008,8.8\n';

/**
 * What each page takes for granted. `sandbox` is its data, `before` has what happens ahead of the first line that holds
 * some words, and `after` checks that the examples did what the page says.
 */
const scenes = {
  'README.md': {
    sandbox: { days: 2, pending: true },
    before: {
      async 'sandbox statement'(home) {
        await home.login('--profile sandbox');
        home.write('bonus.csv', bonus);
        home.withdrawal(10020, 1, { id: 883 });
        home.withdrawal(10021, 1, { id: 884, payNo: 'unbound@example.com' });
      },
    },
    async after(home) {
      expect((await home.json('audit list')).filter(({ line }) => line).length).toBeGreaterThan(0);
      const states = await home.transferStates();
      expect([states[883], states[884]]).toEqual(['listed', undefined]);
    },
  },
  'docs/chat.md': {
    sandbox: { pending: true },
    before: {
      'chat send'(home) {
        home.write('notice.txt', '今晚维护\n');
        home.write('receipt.png', screenshotOf(100));
      },
    },
  },
  'docs/close.md': {
    before: { '--statement': (home) => ['alipay.csv', 'bank.csv'].map(home.exportStatement) },
    after: (home) => expect(readdirSync(home.cwd)).toContain('books.xlsx'),
  },
  'docs/diagnostics.md': {
    before: {
      async '--har'(home) {
        const url = `${home.sandbox.url}/api/system/account-login`;
        const text = JSON.stringify({ loginName: 'admin', loginPwd: 'sandbox123', loginCode: '' });
        const reply = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: text });
        const request = { method: 'POST', url, postData: { mimeType: 'application/json', text } };
        const response = { status: reply.status, content: { text: await reply.text() } };
        home.write('web.har', JSON.stringify({ log: { version: '1.2', entries: [{ request, response }] } }));
      },
    },
  },
  'docs/guards.md': {
    sandbox: { days: 2, pending: true },
    after: async (home) => expect(await home.json('audit list')).toEqual([]),
  },
  'docs/money.md': {
    before: {
      'orders list'(home) {
        home.topUp(10002, 100, { id: 881 });
        home.topUp(10003, 100, { id: 882 });
        home.rebate(10004, 10);
        home.write('bonus.csv', bonus);
      },
    },
    after: (home) =>
      expect([10001, 10002, 10003, 10004, 10008].map(home.balanceOf)).toEqual([2088, 2100, 2000, 2010, 2008.8]),
  },
  'docs/news.md': { before: { 'notice.html': (home) => home.write('notice.html', '<p>今晚维护</p>') } },
  'docs/policy.md': {
    before: {
      async 'policy show'(home) {
        home.write('policy.yaml', 'second-approval-above: 2000\n');
        home.env.LOTDESK_POLICY = join(home.cwd, 'policy.yaml');
        await home.login('--profile night --username night');
        home.exampleIdIs(
          (await home.json('points send --user 10001 --amount 3000 --yes --profile night')).results[0].request,
        );
      },
    },
    after: (home) => expect(home.balanceOf(10001)).toBe(5000),
  },
  'docs/reports.md': { sandbox: { days: 2 } },
  'docs/scripting.md': {
    before: { rebates: (home) => [home.rebate(10001, 10), home.rebate(10002, 501)] },
    after: (home) => expect([10001, 10002].map(home.balanceOf)).toEqual([2010, 2000]),
  },
  'docs/settings.md': {
    before: { 'settings diff': (home) => home.write('settings.yaml', yamlOf('docs/settings.md')) },
    after: async (home) => expect(await home.json(`settings diff ${home.cwd}/settings.yaml`)).toEqual([]),
  },
  'docs/setup.md': {
    sandbox: { signedIn: false },
    before: {
      'lotdesk login'(home) {
        for (const folder of ['team', 'backups']) mkdirSync(join(home.cwd, folder));
        const policy = home.swapped(yamlOf('docs/setup.md')).replace('/var/lib/lotdesk', join(home.cwd, 'team'));
        home.write('policy.yaml', policy);
        home.env.LOTDESK_POLICY = join(home.cwd, 'policy.yaml');
      },
      'statement.csv'(home) {
        home.topUp(10001, 100, { id: 881 });
        home.rebate(10002, 10);
        home.exportStatement('statement.csv');
        home.write('bonus/2026-w53.csv', bonus);
      },
    },
    after: (home) => expect([10001, 10002, 10008].map(home.balanceOf)).toEqual([2100, 2010, 2008.8]),
  },
  'docs/shift.md': { sandbox: { pending: true } },
  'docs/statements.md': {
    before: {
      'orders match'(home) {
        home.topUp(10001, 100, { id: 881 });
        home.exportStatement('statement.csv');
        home.topUp(10002, 100);
      },
    },
    after: (home) => expect([10001, 10002].map(home.balanceOf)).toEqual([2100, 2000]),
  },
  'docs/team.md': {
    before: {
      async 'audit list'(home) {
        await home.json('users set 10001 --name 新名字 --yes');
        home.exampleIdIs((await home.json('audit list --action users.set'))[0].id);
      },
    },
    after: async (home) => expect(await home.json('users list --search 新名字')).toEqual([]),
  },
  'docs/telegram.md': { before: { 'hash.txt': (home) => home.write('hash.txt', 'any-hash\n') } },
  'docs/transfers.md': {
    before: {
      'transfers create': (home) => home.withdrawal(10004, 150, { id: 883 }),
      'transfers paid': (home) => home.exportStatement('bank.csv'),
    },
    after: async (home) => expect(await home.transferStates()).toEqual({ 883: 'paid' }),
  },
  'docs/troubleshooting.md': {
    before: {
      884: (home) => home.withdrawal(10002, 100, { id: 884, payNo: 'unbound@example.com' }),
      async '--outcome unknown'(home) {
        home.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
        await home.json('points send --user 10001 --amount 5 --yes');
        home.exampleIdIs((await home.json('audit list --outcome unknown'))[0].id);
        home.passTime(3 * 60_000);
        home.env.TEST_CLOCK_SHIFT_MS = String(Number(home.env.TEST_CLOCK_SHIFT_MS) + 3 * 60_000);
      },
      async 'transfers failed'(home) {
        home.withdrawal(10003, 100, { id: 883 });
        home.withdrawal(10004, 100, { id: 885 });
        await home.json(`transfers create a 883 885 --output ${home.cwd}/a.csv --yes`);
      },
      async 'audit restore'(home) {
        expect(await home.transferStates()).toEqual({ 883: 'owed', 885: 'returned' });
        mkdirSync(join(home.cwd, 'backups'));
        await home.json(`audit backup --output ${home.cwd}/backups/record-2026-12-29.db`);
        rmSync(recordPath(home));
      },
      'audit repair': (home) => rmSync(recordPath(home)),
    },
    async after(home) {
      await home.json('points send --user 10001 --amount 7 --yes');
      expect([10001, 10002, 10003, 10004].map(home.balanceOf)).toEqual([2007, 1900, 1900, 2000]);
    },
  },
};

test('every block is of a known language, and every line that calls lotdesk is run', () => {
  const blocks = userPages.flatMap(blocksOf);
  expect(blocks.filter(({ language }) => !(language in commandsIn))).toEqual([]);
  const commands = userPages.flatMap(commandsOf);
  const callsLotdesk = (line) => /^[^#]*(^| )lotdesk [a-z]/.test(line);
  const calls = blocks.flatMap(({ text }) => text.split('\n')).filter(callsLotdesk);
  expect(commands.filter(isRun).filter(({ line }) => callsLotdesk(line))).toHaveLength(calls.length);
  expect(notRun.filter(({ lines }) => !commands.some(({ line }) => lines.test(line)))).toEqual([]);
});

test.each(userPages.filter((page) => page in scenes || commandsOf(page).length > 0))(
  'the examples of %s run as written',
  { timeout: 120_000 },
  async (page) => {
    const { sandbox, before = {}, after } = scenes[page] ?? {};
    const home = await openHome(sandbox);
    const steps = new Map(Object.entries(before));
    for (const { line, isTyped } of commandsOf(page).filter(isRun)) {
      for (const [words, step] of steps) if (line.includes(words) && steps.delete(words)) await step(home);
      const { code, output } = await (isTyped ? typeLine : runUnattended)(home.swapped(line), home);
      expect(code, `${line}\n${output}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
    }
    expect([...steps.keys()], 'steps whose line is gone').toEqual([]);
    await after?.(home);
  },
);
