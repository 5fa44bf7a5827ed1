import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { isNested, patches } from './patches.js';
import { engineFlags, precompile } from './precompile.js';

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// `git archive` fills this in (.gitattributes), and npm fetches a hosted repository as such an archive.
const archived = /^\w+$/.exec('$Format:%H$')?.[0];
// Naming the folder keeps git from finding a repository further up.
const describe = ['--git-dir=.git', 'describe', '--always', '--dirty', '--abbrev=40', '--exclude=*'];
const commit = archived ?? (spawnSync('git', describe, { encoding: 'utf8' }).stdout?.trim() || 'unknown');

const patchDependencies = {
  name: 'patch-dependencies',
  setup(bundler) {
    const unused = new Set(patches);
    for (const patch of patches) {
      bundler.onLoad({ filter: patch.file }, ({ path }) => {
        if (isNested(path)) return undefined;
        unused.delete(patch);
        return { contents: patch.apply(readFileSync(path, 'utf8')) };
      });
    }
    bundler.onEnd(() => ({ errors: [...unused].map(({ file }) => ({ text: `No file matched the patch ${file}` })) }));
  },
};

// Only ES modules can be split into chunks, so that a command loads no more than it needs.
const { outputFiles, metafile } = await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  write: false,
  metafile: true,
  sourcemap: 'inline',
  sourcesContent: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
  // Only these are installed with the program: they load a binary, or other packages, by a path that a bundler cannot
  // follow. Whatever is bundled is a devDependency.
  external: Object.keys(dependencies),
  define: {
    'process.env.NODE_ENV': '"production"',
    LOTDESK_VERSION: JSON.stringify(version),
    LOTDESK_COMMIT: JSON.stringify(commit),
    ENGINE_FLAGS: JSON.stringify(engineFlags),
  },
  plugins: [patchDependencies],
  logLevel: 'warning',
});

// Each chunk then becomes CommonJS, which Node loads much sooner.
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const { path, text } of outputFiles) {
  const { code, map } = await transform(text, {
    sourcemap: 'external',
    sourcesContent: false,
    format: 'cjs',
    target: 'node20',
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    minifySyntax: true,
    // The URL is only ever given to createRequire, which takes a path too.
    define: { 'import.meta.filename': '__filename', 'import.meta.url': '__filename' },
    // Modules are strict.
    banner: '"use strict";',
  });
  writeFileSync(path, code);
  writeFileSync(`${path}.map`, map);
}
precompile(metafile.outputs);
