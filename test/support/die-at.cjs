// Preloaded into a program, it kills it just before its nth change to a folder.
const fs = require('node:fs');

let left = Number(process.env.DIE_AT);
for (const name of ['mkdirSync', 'renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).startsWith(process.env.DIE_IN) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return real(path, ...rest);
  };
}
