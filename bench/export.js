// Peak memory and time of an export, against fetching the same pages and discarding them.
// Usage: node bench/export.js [rounds] [csv|xlsx|json|ndjson]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';

const [rounds = '3', format = 'csv'] = process.argv.slice(2);
const sizes = [20_000, 200_000];
const pageSize = 500;
const limits = { growthMiB: 80, ratio: 2 };
/** Each size belongs to a player of its own, whom the sandbox does not know and so leaves alone. */
const playerOf = (rows) => 5_000_000 + rows;

const folder = mkdtempSync(join(tmpdir(), 'lotdesk-bench-'));
const env = { ...process.env, LOTDESK_CONFIG_DIR: folder, NO_PROXY: '*' };
const data = join(folder, 'sandbox');

async function startSandbox() {
  const child = spawn(process.execPath, ['bin/lotdesk.js', 'sandbox', '--port', '0', '--data', data], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(child, 'close');
  const [line] = await once(child.stdout, 'data');
  return { url: String(line).split('\n')[0], stop: () => child.kill() && closed };
}

function fillLedger() {
  const db = new DatabaseSync(join(data, 'sandbox.db'));
  for (const rows of sizes) {
    db.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows})
      INSERT INTO ledger (userId, upType, beforeBalance, changeBalance, lastBalance, playDetail, memo, bizId, upTime)
      SELECT ${playerOf(rows)}, 6, 900000 + i, -1250, 898750 + i, '大单12.5', '备注 ' || i, i, ${Date.now()} - i * 2000 FROM n`);
  }
  db.close();
}

const reportUsage = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

async function run(words, stdin = '') {
  const started = performance.now();
  const child = spawn(process.execPath, ['--import', reportUsage, 'bin/lotdesk.js', ...words], {
    env,
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
  });
  child.stdin.end(stdin);
  const [errors, usage, [code]] = await Promise.all([
    child.stderr.toArray(),
    child.stdio[3].toArray(),
    once(child, 'close'),
  ]);
  if (code !== 0) throw new Error(`${words.join(' ')} failed: ${errors.join('')}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage.join(''));
  return {
    seconds: (performance.now() - started) / 1000,
    peakMiB: maxRSS / 1024,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
  };
}

async function exportRows(rows) {
  const path = join(folder, `export.${format}`);
  const result = await run(['balances', 'list', '--user', String(playerOf(rows)), '--all', '--output', path]);
  const lines = format === 'csv' && readFileSync(path, 'utf8').split('\n').length - 2;
  if (lines !== false && lines !== rows) throw new Error(`Expected ${rows} rows, found ${lines}`);
  return result;
}

/** No start-up, no parsing: only the bytes. */
async function fetchAndDiscard(url, rows) {
  const login = await fetch(`${url}/api/system/account-login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ loginName: 'admin', loginPwd: 'sandbox123' }),
  });
  const headers = { authorization: `Bearer ${login.headers.get('access-token')}` };
  const beijingDay = (back) => new Date(Date.now() + (8 - back * 24) * 3_600_000).toISOString().slice(0, 10);
  const query = `sdate=${beijingDay(6)}T00:00:00&edate=${beijingDay(0)}T23:59:59&userid=${playerOf(rows)}`;
  const started = performance.now();
  for (let page = 1; page <= rows / pageSize; page++) {
    const reply = await fetch(`${url}/api/member/balance-change-list/${page}/${pageSize}?${query}`, { headers });
    if ((await reply.arrayBuffer()).byteLength < pageSize * 100) throw new Error(`Page ${page} is not full`);
  }
  return (performance.now() - started) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const rounded = (row) =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(2))]));

let sandbox = await startSandbox();
try {
  await sandbox.stop();
  fillLedger();
  sandbox = await startSandbox();
  await run(['login', '--url', sandbox.url, '--username', 'admin', '--password-stdin'], 'sandbox123\n');
  const results = [];
  for (let round = 0; round < Number(rounds); round++) {
    const small = await exportRows(sizes[0]);
    const fetchSeconds = await fetchAndDiscard(sandbox.url, sizes[1]);
    const large = await exportRows(sizes[1]);
    results.push({
      smallMiB: small.peakMiB,
      largeMiB: large.peakMiB,
      growthMiB: large.peakMiB - small.peakMiB,
      fetchSeconds,
      exportSeconds: large.seconds,
      exportCpuSeconds: large.cpu,
      ratio: large.seconds / fetchSeconds,
      load: loadavg()[0],
    });
  }
  console.log(`${format}, ${sizes.join(' and ')} rows; Node ${process.version}, ${availableParallelism()} cores`);
  console.table(results.map(rounded));
  for (const [name, limit] of Object.entries(limits)) {
    const value = median(results.map((result) => result[name]));
    console.log(`${name}: median ${value.toFixed(2)}, limit ${limit}: ${value <= limit ? 'met' : 'MISSED'}`);
    if (value > limit) process.exitCode = 1;
  }
} finally {
  await sandbox.stop();
  rmSync(folder, { recursive: true, force: true });
}
