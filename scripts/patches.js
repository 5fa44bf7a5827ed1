// Every change made to a dependency's code. The build and the tests both apply these, and fail when one no longer fits.
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const ourModule = (name) => JSON.stringify(join(root, 'src/ui/terminal', name));
const importSpeed = `import * as speed from ${ourModule('ink-speed.ts')};`;

/** `file` is the end of a path under node_modules; each edit is the text to find and what replaces it. */
function patch(file, edits, { before = '', after = '' } = {}) {
  const apply = (source) => {
    const edited = edits.reduce((text, [old, replacement]) => {
      if (!text.includes(old)) throw new Error(`The patch of ${file} no longer applies: "${old}" was not found.`);
      return text.replaceAll(old, () => replacement);
    }, source);
    return `${before}${edited.replace(/^\/\/# sourceMappingURL.*/m, '')}\n${after}`;
  };
  return { file: new RegExp(`${`/node_modules/${file}`.replaceAll('/', '[\\\\/]')}$`), apply };
}

/** Another package's own copy, of some other version. */
export const isNested = (path) => relative(root, path).split('node_modules').length > 2;

const fastWidth = ["import widestLine from 'widest-line';", 'const { widestLine } = speed;'];

export const patches = [
  // ink-table is CommonJS and requires Ink, which is ESM: hand it the imported modules instead.
  patch('ink-table/dist/index.js', [['require(', 'load(']], {
    before: `import * as ink from 'ink'; import react from 'react'; import objectHash from 'object-hash';
      const exports = {}; const load = (name) => ({ ink, react, 'object-hash': objectHash })[name];`,
    after: 'export default Table;',
  }),

  // Ink tokenises and measures every row of every frame, and two of its caches never evict.
  patch(
    'ink/build/output.js',
    [
      [
        '    get() {',
        'get() { return speed.joinRows(this.operations, this.width, this.height) ?? this.getByCells(); } getByCells() {',
      ],
    ],
    { before: importSpeed },
  ),
  patch('ink/build/render-node-to-output.js', [fastWidth], { before: importSpeed }),
  patch(
    'ink/build/sanitize-ansi.js',
    [['export default sanitizeAnsi;', 'export default speed.remembered(sanitizeAnsi);']],
    { before: importSpeed },
  ),
  patch('ink/build/measure-text.js', [fastWidth, ['new Map()', 'new speed.RecentCache()']], { before: importSpeed }),
  patch(
    'ink/build/wrap-text.js',
    [
      ['const cache = {};', 'const cache = new speed.RecentCache();'],
      ['cache[cacheKey] = wrappedText;', 'cache.set(cacheKey, wrappedText);'],
      ['= cache[cacheKey];', '= cache.get(cacheKey);'],
    ],
    { before: importSpeed },
  ),

  // The build is CommonJS, which has no top-level await. Ink's two are for the React developer tools.
  patch('ink/build/reconciler.js', [
    ["await import('./devtools.js');", ''],
    ['await loadPackageJson()', '{}'],
  ]),
  patch(
    'yoga-layout/dist/src/index.js',
    [['wrapAssembly(await loadYoga())', 'filledWhenLoaded(loadYoga().then(wrapAssembly))']],
    {
      before: `import { filledWhenLoaded } from ${ourModule('layout-engine.ts')};`,
    },
  ),

  // Otherwise Yoga fetches its own inlined binary, which loads Node's whole HTTP client.
  patch('yoga-layout/dist/binaries/yoga-wasm-base64-esm.js', [['"function"!=typeof fetch', 'true']]),

  // conf's writer ignores a short write, so a disk that fills up would leave half a config and no error.
  patch(
    'atomically/dist/index.js',
    [['fs.retry.writeSync(retryOptions)(fd, data, 0, options.encoding || DEFAULT_ENCODING)', 'writeWhole(fd, data)']],
    { before: "import { writeFileSync as writeWhole } from 'node:fs';" },
  ),
  // Under a Node or a terminal that came as a snap, conf would write over the config in place.
  patch('conf/dist/source/index.js', [['process.env.SNAP', 'false']]),

  // SheetJS reads a cell's font and markup and drops them, and gives no format for the built-in Chinese dates.
  patch('@e965/xlsx/xlsx.mjs', [
    ['p.z = table_fmt[fmtid];', 'p.z = table_fmt[fmtid] ?? SSFImplicit[fmtid];'],
    ['fmtid = cf.numFmtId;', 'fmtid = cf.numFmtId; p.struck = styles.Fonts?.[cf.fontId]?.strike;'],
    ['var XFs = [];', 'var XFs = [], fonts = [];'],
    // The old format has no font number 4.
    ['case 0x00e0 /* XF */:', 'case 0x0031: fonts[fonts.length === 4 ? 5 : fonts.length] = val; break; case 0x00e0:'],
    ['delete line.ixfe;', 'line.struck = fonts[line.XF?.ifnt]?.fl & 8; delete line.ixfe;'],
    ["/*case 'Font'*/:", `: if (/StrikeThrough="1"/.test(Rn[0])) stag.struck = 1;`],
    ['if(ssid.nf) nf = ssid.nf;', 'if(ssid.nf) nf = ssid.nf; cell.struck ||= ssid.struck;'],
    ['if(hd == "<tr") { ++R;', 'if(hd == "<tr") { var rowTag = row; ++R;'],
    ["var o/*:Cell*/ = {t:'s', v:m};", "var o = {t:'s', v:m, markup: rowTag + cell};"],
  ]),
];
