// Loads the built chunks, from the bytecode that the build left if it was made by this very Node.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const folder = join(__dirname, '../dist');
const bytecodeFolder = join(folder, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** V8 falls back on the source when the bytecode does not fit its flags. */
function compile(name) {
  const [filename, bytecode] = [join(folder, name), join(bytecodeFolder, name)];
  return new Script(`(function (module, require, __filename) {\n${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    // So that places in a stack are those of the file and its source map.
    lineOffset: -1,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
}

const loaded = new Map();

function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    const chunk = { exports: {} };
    compile(name).runInThisContext()(chunk, load, join(folder, name));
    loaded.set(name, chunk);
  }
  return loaded.get(name).exports;
}

module.exports = { bytecodeFolder, compile, load };
