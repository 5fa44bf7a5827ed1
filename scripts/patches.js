// Every change made to a dependency's code. The build and the tests both apply these.

/** ink-table is CommonJS and requires Ink, which is ESM: hand it the imported modules instead. */
function inkTableAsModule(source) {
  return [
    "import * as ink from 'ink'; import react from 'react'; import objectHash from 'object-hash';",
    "const exports = {}; const load = (name) => ({ ink, react, 'object-hash': objectHash })[name];",
    replaced(source, 'require(', 'load(').replace(/^\/\/# sourceMappingURL.*/m, ''),
    'export default Table;',
  ].join('\n');
}

function replaced(source, before, after) {
  if (!source.includes(before)) throw new Error(`A patch no longer applies: "${before}" was not found.`);
  return source.replaceAll(before, after);
}

export const patches = [{ file: /ink-table[\\/]dist[\\/]index\.js$/, apply: inkTableAsModule }];
