import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { isNested, patches } from './patches.js';

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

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
    bundler.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'export default {}' }));
  },
};

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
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
  define: { 'process.env.NODE_ENV': '"production"', LOTDESK_VERSION: JSON.stringify(version) },
  banner: {
    js: "import { createRequire as bannerRequire } from 'node:module'; const require = bannerRequire(import.meta.url);",
  },
  plugins: [patchDependencies],
  logLevel: 'warning',
});
