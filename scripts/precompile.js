import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { bytecodeFolder, compile } from '../bin/chunks.js';

/**
 * Set by `main` once it has loaded. Without the first, a short run waits for V8 to optimise the HTTP parser, which is
 * WebAssembly; the others keep the heap close to what is in use.
 */
export const engineFlags = '--liftoff-only --semi-space-growth-factor=1 --heap-growing-percent=150';

function writeBytecode(path) {
  setFlagsFromString('--no-lazy');
  const script = compile(basename(path));
  setFlagsFromString('--lazy');
  writeFileSync(join(bytecodeFolder, basename(path)), script.createCachedData());
}

/** Bytecode fits only the flags that it was made under. `outputs` is from esbuild's metafile. */
export function precompile(outputs) {
  const early = new Set(['dist/main.cjs']);
  for (const chunk of early) {
    for (const { path, kind } of outputs[chunk].imports)
      if (kind === 'import-statement' && path in outputs) early.add(path);
  }
  mkdirSync(bytecodeFolder);
  for (const path of early) writeBytecode(path);
  setFlagsFromString(engineFlags);
  for (const path of Object.keys(outputs)) if (!early.has(path)) writeBytecode(path);
}
