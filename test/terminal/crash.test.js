import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runBuilt } from '../support/program.js';

/** Makes one of Node's functions throw the first time that it is called. */
function breaking(name) {
  const code = `const real = ${name}; ${name} = () => { ${name} = real; throw new TypeError('broken on purpose'); };`;
  return { env: { NODE_OPTIONS: `--import data:text/javascript;base64,${btoa(code)}` } };
}

test.each([
  ['inside a command', 'process.stdout.write', 'src/commands/kit/io.ts', 'this.out.write(data)'],
  ['that nothing catches', 'process.exit', 'src/main.ts', 'process.exit(exitCode)'],
])('the stack of a crash %s names source files and lines', async (_where, broken, file, call) => {
  const { code, stderr } = await runBuilt('completion bash', breaking(broken));
  const lines = readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8').split('\n');
  expect(stderr).toContain('TypeError: broken on purpose');
  expect(stderr).toContain(`(${file}:${lines.findIndex((line) => line.includes(call)) + 1}:`);
  expect(stderr).not.toContain('.cjs');
  expect(code).toBe(1);
});
