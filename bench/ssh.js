// The console through a real sshd on loopback, behind a relay that delays each direction. Needs OpenSSH's server.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPty } from '../test/support/pty.js';
import { launcher, median, report, scratchFolder, startServer } from './support/bench.js';

const delayMs = 100;
const folder = scratchFolder();
const [hostKey, userKey] = ['host', 'user'].map((name) => join(folder, name));
for (const key of [hostKey, userKey]) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);

function relay(from, to) {
  from.on('data', (chunk) => setTimeout(() => to.writable && to.write(chunk), delayMs));
  from.on('error', () => {});
}

// `sshd -i` serves one connection on its stdin and stdout.
const settings = [`AuthorizedKeysFile=${userKey}.pub`, 'StrictModes=no', 'UsePAM=no', 'PasswordAuthentication=no'];
const listener = createServer({ noDelay: true }, (socket) => {
  const sshd = spawn('/usr/sbin/sshd', [
    '-i',
    '-f',
    '/dev/null',
    '-h',
    hostKey,
    ...settings.flatMap((setting) => ['-o', setting]),
  ]);
  relay(socket, sshd.stdin);
  relay(sshd.stdout, socket);
  socket.on('close', () => sshd.stdin.end());
});
await once(listener.listen(0, '127.0.0.1'), 'listening');

const server = await startServer();
await server.ask('queue', 300);
const remote = `LOTDESK_CONFIG_DIR=${server.env.LOTDESK_CONFIG_DIR} ${process.execPath} ${launcher} open UpDownScore/1`;
const client = `ssh -t -F /dev/null -p ${listener.address().port} -i ${userKey} -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null 127.0.0.1`;
const screen = openPty([...client.split(' '), remote]);
await screen.sees('共 300 条');

const at = (row) => new RegExp(`▸.* 1,${String(row).padStart(3, '0')}\\.00`);
const times = [];
for (let row = 1; row <= 20; row++) times.push(await screen.timeKey('j', at(row)));
report('key to paint', `p50 ${median(times).toFixed(0)} ms, over a round trip of ${2 * delayMs} ms`);
report('a burst of 20 arrow keys', `${(await screen.timeKey('\x1b[B'.repeat(20), at(40))).toFixed(0)} ms, none lost`);

screen.type('ay');
await screen.sees('y / n');
await sleep(1000);
report('a y typed ahead', 'confirms nothing', undefined, screen.text().includes('y / n'));
await screen.timeKey('y', '共 299 条');
screen.type('q');
report(
  'approve, then quit',
  `exit ${(await screen.exited).exitCode}`,
  undefined,
  screen.terminal.buffer.active.type === 'normal',
);
listener.close();
server.stop();
