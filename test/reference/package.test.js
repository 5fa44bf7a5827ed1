import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), 'utf8');

test('the lockfile names no registry, and has a checksum for every package', () => {
  const packages = Object.entries(JSON.parse(read('package-lock.json')).packages).filter(([path]) => path !== '');
  expect(packages.length).toBeGreaterThan(50);
  expect(packages.filter(([, { resolved, integrity }]) => resolved || !integrity)).toEqual([]);
  expect(read('package-lock.json') + read('.npmrc')).not.toMatch(/\.tgz|^\s*(@\S+:)?registry\s*=/m);
});
