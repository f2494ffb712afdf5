// Calls a function in a JavaScript file for each line of input. mod.rs describes the lines.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import vm from 'node:vm';

const MARK = 'gridbatch:';
const STDOUT = 1;

/** @typedef {(rows: string[]) => unknown} Solution */

/**
 * The type and the message of an exception, with the last line of the file that it went through.
 * @param {unknown} error
 * @param {string} file
 */
function describe(error, file) {
  if (!(error instanceof Error)) return `it threw ${inspect(error)}, which is not an Error`;
  const line = error.stack?.split(`${file}:`)[1]?.match(/^\d+/);
  return `${error.name}${line ? ` at line ${line}` : ''}: ${error.message}`;
}

/**
 * Node would go by the nearest package.json, which seldom comes with a solution.
 * @param {string} source
 */
function isCommonJs(source) {
  try {
    new vm.Script(source);
    return true;
  } catch {
    return false;
  }
}

/** @type {Map<string, vm.Module>} */
const modules = new Map();

/**
 * @param {string} source
 * @param {string} file
 */
function parseModule(source, file) {
  try {
    const module = new vm.SourceTextModule(source, {
      identifier: file,
      initializeImportMeta: (meta) => (meta.url = pathToFileURL(file).href),
      importModuleDynamically: (specifier) => import(createRequire(file).resolve(specifier)),
    });
    modules.set(file, module);
    return module;
  } catch (error) {
    // Only Node's own report on a module says where its syntax is wrong.
    const { stderr } = spawnSync(process.execPath, ['--check', '--input-type=module'], { input: source });
    if (error instanceof Error) error.stack = String(stderr).replace('[stdin]', () => file);
    throw error;
  }
}

/**
 * Finds what a module imports.
 * @param {string} specifier
 * @param {vm.Module} importer
 */
function link(specifier, importer) {
  const require = createRequire(importer.identifier);
  const file = require.resolve(specifier);
  const source = /\.m?js$/.test(file) ? readFileSync(file, 'utf8') : '';
  if (!isCommonJs(source)) return modules.get(file) ?? parseModule(source, file);
  const exports = { ...require(file), default: require(file) };
  return new vm.SyntheticModule(Object.keys(exports), function () {
    for (const [name, value] of Object.entries(exports)) this.setExport(name, value);
  });
}

/**
 * Runs the file, and gives the function if it was defined, even if the file went on to fail.
 * @param {Buffer} fileBytes
 * @param {string} file
 * @param {string} name
 * @returns {Promise<Solution | string>} the function, or why there is none
 */
async function load(fileBytes, file, name) {
  /** @type {(() => unknown)[]} */
  let places = [];
  let failure = `there is no function ${name}`;
  try {
    const source = readFileSync(fileBytes, 'utf8');
    const require = createRequire(file);
    // Node's own loader refuses a CommonJS neighbour if a package.json says "module".
    require.extensions['.js'] = (/** @type {any} */ module, at) => module._compile(readFileSync(at, 'utf8'), at);
    if (isCommonJs(source)) {
      /** @type {{ exports: any }} */
      const module = { exports: {} };
      const { exports } = module;
      Object.assign(globalThis, { module, exports, require, __filename: file, __dirname: path.dirname(file) });
      places = [() => module.exports[name], () => vm.runInThisContext(name), () => module.exports];
      vm.runInThisContext(source, { filename: file });
    } else {
      const module = parseModule(source, file);
      await module.link(link);
      /** @type {any} */
      const exports = module.namespace;
      places = [() => exports[name], () => exports.default[name], () => exports.default];
      failure = `no function ${name} is exported`;
      // A module may wait for input that never comes.
      await Promise.race([module.evaluate(), once(process, 'beforeExit')]);
    }
  } catch (error) {
    failure = describe(error, file);
  }
  return places.map(functionAt).find(Boolean) ?? failure;
}

/** @param {() => unknown} place */
function functionAt(place) {
  try {
    const value = place();
    return typeof value === 'function' ? /** @type {Solution} */ (value) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Solution} solution
 * @param {string} file
 * @param {{ rows: string[] } | null} request
 */
function answer(solution, file, request) {
  if (request === null) return { returned: '' };
  try {
    const value = solution(request.rows);
    const isRows = Array.isArray(value) && [...value].every((row) => typeof row === 'string');
    const isText = isRows || typeof value === 'string';
    return { returned: isText ? JSON.stringify(value) : inspect(value, { breakLength: Infinity }) };
  } catch (error) {
    const description = describe(error, file);
    const isPlain = error instanceof Error && error.name === 'Error';
    return isPlain ? { raised: { message: error.message, description } } : { threw: description };
  }
}

/** Keeps the solution from printing, and from ending the process. */
function confine() {
  const nowhere = Object.assign(new Writable(), { write: () => true });
  Object.defineProperties(process, { stdout: { value: nowhere }, stderr: { value: nowhere } });
  process.on('uncaughtException', () => {});
  process.exit = () => {
    throw Object.assign(new Error('process.exit was called'), { name: 'Exit' });
  };
}

/** @param {string[]} lines */
export async function serve(lines) {
  const [target, ...requests] = lines.map((line) => JSON.parse(line));
  const exit = process.exit.bind(process);
  confine();
  const fileBytes = Buffer.from(target.file);
  const file = path.resolve(String(fileBytes));
  const solution = await load(fileBytes, file, target.function);
  for (const request of requests) {
    const message = typeof solution === 'string' ? { threw: solution } : answer(solution, file, request);
    // The solution may have written to the descriptor itself, and left a line open.
    writeSync(STDOUT, `\n${MARK}${JSON.stringify(message)}\n`);
  }
  // Its timers must not keep the process alive.
  exit(0);
}
