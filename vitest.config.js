import { defineConfig } from 'vitest/config';
import { isNested, patches } from './scripts/patches.js';

export default defineConfig({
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
    include: ['test/**/*.test.{js,jsx}'],
    setupFiles: ['test/support/setup.js'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 15 } },
    // A zone far from Beijing, so that any use of local time shows.
    env: { TZ: 'America/Los_Angeles', NO_PROXY: '*' },
    server: { deps: { inline: [/node_modules\/ink(-[a-z-]+)?\//] } },
  },
});
