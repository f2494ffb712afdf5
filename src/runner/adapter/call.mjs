// Calls a function in a JavaScript file for each line of input. mod.rs describes the lines.
//
// The file is a copy in a scratch folder, so it and its surroundings may be changed.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import vm from 'node:vm';

const MARK = 'gridbatch:';
const FILE_VARIABLE = 'GRIDBATCH_SUBMISSION';
const STDOUT = 1;

/** @typedef {(rows: string[]) => unknown} Solution */

/**
 * The type and the message of an exception, with the last line of the file that it went through.
 * @param {unknown} error
 * @param {string} file
 */
function describe(error, file) {
  if (!(error instanceof Error)) return { not_an_error: inspect(error) };
  const stack = error.stack?.replaceAll(pathToFileURL(file).href, () => file);
  const line = stack?.split(`${file}:`)[1]?.match(/^\d+/);
  const message = String(error.message).split('\nRequire stack')[0].replaceAll(path.dirname(file) + path.sep, '');
  return { exception: { name: String(error.name), place: line ? { line: Number(line) } : null, message } };
}

/**
 * Node would go by the nearest package.json, which seldom comes with a solution.
 * @param {string} source
 * @param {string} file
 */
function isModule(source, file) {
  if (/\.[cm]js$/.test(file)) return file.endsWith('.mjs');
  try {
    vm.compileFunction(source, ['exports', 'require', 'module']);
    return false;
  } catch {
    return true;
  }
}

/**
 * Makes the folder one in which Node loads what the exercises' own tests do.
 * @param {string} folder
 * @param {boolean} hasModules
 */
function prepare(folder, hasModules) {
  // A later Node tells the kind of each file by itself, unless this names one.
  const type = hasModules && !process.features.require_module ? 'module' : undefined;
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ type }));
  for (const name of fs.readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    const file = path.join(folder, name);
    // With this, `import './helper'` needs no ending.
    attempt(() => fs.symlinkSync(name, file.slice(0, -'.js'.length)));
    if (type) attempt(() => isModule(fs.readFileSync(file, 'utf8'), file) || markAsCommonJs(file));
  }
}

/**
 * Node goes by the ending of the file that a link leads to. Windows may refuse the link, so that comes first.
 * @param {string} file
 */
function markAsCommonJs(file) {
  fs.symlinkSync(`${file}.cjs`, `${file}.link`);
  fs.renameSync(file, `${file}.cjs`);
  fs.renameSync(`${file}.link`, file);
}

/**
 * Code that tells, before all else in a file, where its function will be. So that is found even
 * if the file goes on to fail, or if it is a plain script that exports nothing.
 * @param {string} source
 * @param {string} file
 * @param {string} name
 * @param {boolean} asModule
 */
function opening(source, file, name, asModule) {
  const key = JSON.stringify(name);
  const exported = `() => module.exports[${key}], () => module.exports`;
  if (asModule) {
    const itself = `import * as gridbatchSelf from ${JSON.stringify(pathToFileURL(file))};`;
    const places = `() => gridbatchSelf[${key}], () => gridbatchSelf.default[${key}], () => gridbatchSelf.default`;
    return `${itself} globalThis.gridbatchPlaces = [${places}, ${exported}];`;
  }
  const isStrict = /^(\s|\/\/.*\n|\/\*[^]*?\*\/)*['"]use strict['"]/.test(source);
  const declared = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) ? `() => ${name}` : '';
  return `${isStrict ? "'use strict';" : ''} globalThis.gridbatchPlaces = [${exported}, ${declared}];`;
}

/**
 * Has Node run the file, and gives the function if it was defined.
 * @param {string} file
 * @param {string} name
 * @returns {Promise<Solution | object>} the function, or the mishap that says why there is none
 */
async function load(file, name) {
  const source = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '').replace(/^#!/, '//');
  const asModule = isModule(source, file);
  prepare(path.dirname(file), asModule);
  fs.rmSync(file);
  // On the first line, so that the others keep their numbers.
  fs.writeFileSync(file, opening(source, file, name, asModule) + source);

  const require = createRequire(file);
  Object.assign(globalThis, { require });
  /** @type {object} */
  let failure = asModule ? { no_export: name } : { no_function: name };
  try {
    // A module may wait for input that never comes.
    if (asModule) await Promise.race([import(pathToFileURL(file).href), once(process, 'beforeExit')]);
    else require(file);
  } catch (error) {
    if (asModule && error instanceof SyntaxError) error.stack = syntaxReport(source, file);
    failure = describe(error, file);
  }
  /** @type {(() => unknown)[]} */
  const places = Reflect.get(globalThis, 'gridbatchPlaces') ?? [];
  const solution = places.map(attempt).find((value) => typeof value === 'function');
  return /** @type {Solution | undefined} */ (solution) ?? failure;
}

/**
 * Only Node's own report on a module says where its syntax is wrong.
 * @param {string} source
 * @param {string} file
 */
function syntaxReport(source, file) {
  const { stderr } = spawnSync(process.execPath, ['--check', '--input-type=module'], { input: source });
  return String(stderr).replace('[stdin]', () => file);
}

/** @param {() => unknown} act */
function attempt(act) {
  try {
    return act();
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
  if (request === null) return { returned: '[]' };
  try {
    const value = solution(request.rows);
    const isRows = Array.isArray(value) && [...value].every((row) => typeof row === 'string');
    const isText = isRows || typeof value === 'string';
    return { returned: isText ? JSON.stringify(value) : inspect(value, { breakLength: Infinity }) };
  } catch (error) {
    const description = describe(error, file);
    if (!(error instanceof Error)) return { threw: description };
    return { raised: { message: String(error.message), description, may_be_accident: error.name !== 'Error' } };
  }
}

/** Keeps the solution from printing, and from ending the process. */
function silence() {
  const nowhere = Object.assign(new Writable(), { write: () => true });
  Object.defineProperties(process, { stdout: { value: nowhere }, stderr: { value: nowhere } });
  process.on('uncaughtException', () => {});
  process.exit = () => {
    throw Object.assign(new Error('process.exit was called'), { name: 'Exit' });
  };
}

function whereabouts() {
  const prefix = path.dirname(path.dirname(fs.realpathSync(process.execPath)));
  return {
    executable: process.execPath,
    options: process.execArgv.slice(0, process.execArgv.lastIndexOf('--no-warnings')),
    import_path: [],
    installation: [path.join(prefix, 'lib'), path.join(prefix, 'ssl')],
  };
}

/** @param {object} message */
function reply(message) {
  // The solution may have written to the descriptor itself, and left a line open.
  fs.writeSync(STDOUT, `\n${MARK}${JSON.stringify(message)}\n`);
}

/** @param {string[]} lines */
export async function serve(lines) {
  const [target, ...requests] = lines.map((line) => JSON.parse(line));
  if (target === null) return reply({ returned: JSON.stringify(whereabouts()) });
  const exit = process.exit.bind(process);
  const file = fs.realpathSync(process.env[FILE_VARIABLE] ?? '');
  delete process.env[FILE_VARIABLE];
  silence();
  const solution = await load(file, target.call.function);
  for (const request of requests) {
    reply(typeof solution === 'function' ? answer(/** @type {Solution} */ (solution), file, request) : { threw: solution });
  }
  // Its timers must not keep the process alive.
  exit(0);
}
