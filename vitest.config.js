import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';
import { isNested, patches } from './scripts/patches.js';

const root = new URL('.', import.meta.url);
const testFiles = readdirSync(new URL('test', root), { recursive: true })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((file) => /\.test\.jsx?$/.test(file));

/** A mocked module, and the model's hold on the clocks and the journal, last as long as their process. */
const needsOwnProcess = (file) =>
  file.startsWith('test/money/model/') || /\bvi\.(mock|doMock)\(/.test(readFileSync(new URL(file, root), 'utf8'));
const isolated = testFiles.filter(needsOwnProcess);

export const project = (name, settings) => ({
  // Ink's packages name source maps that they do not ship.
  logLevel: 'error',
  define: { LOTDESK_VERSION: '"0.0.0-test"' },
  plugins: [
    {
      name: 'patch-dependencies',
      enforce: 'pre',
      transform: (source, id) => patches.find(({ file }) => file.test(id) && !isNested(id))?.apply(source),
    },
  ],
  test: {
    name,
    setupFiles: ['test/support/setup.js'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 15 } },
    // A zone far from Beijing, so that any use of local time shows.
    env: { TZ: 'America/Los_Angeles', NO_PROXY: '*' },
    server: { deps: { inline: [/node_modules\/(ink(-[a-z-]+)?|@e965\/xlsx)\//] } },
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    ...settings,
  },
});

export default defineConfig({
  test: {
    projects: [
      project('isolated', { include: isolated }),
      // Loading the program takes longer than most files' tests, so a worker keeps it from one file to the next.
      project('shared', {
        include: ['test/**/*.test.{js,jsx}'],
        exclude: [...defaultExclude, ...isolated],
        isolate: false,
      }),
    ],
    // One more than the cores, since tests spend much of their time waiting for a timer or another process.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
  },
});
