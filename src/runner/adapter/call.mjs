// Finds and calls the functions of JavaScript files, for each line of input. mod.rs describes the lines.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import { inspect } from 'node:util';

import { Loader, attempt } from './load.mjs';

const REPLY_MARK = 'gridbatch:';
const EVENT_MARK = 'gridbatch!';
const ROOT_VARIABLE = 'GRIDBATCH_ROOT';
const STDIN = 0;
const STDOUT = 1;
const READ_SIZE = 65536;
/** The name of a function that is all that its file exports. */
const DEFAULT = 'default';
const WORD = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
const DECLARATION = new RegExp(`\\b(?:function|class|const|let|var)\\s+(${WORD.source})`, WORD.flags);

/** @typedef {(...values: unknown[]) => unknown} Solution */

/** @param {unknown} value */
const isClass = (value) => typeof value === 'function' && /^class\b/.test(Function.prototype.toString.call(value));

/**
 * All the functions that a file exports or declares, with the methods of its classes as `Class.method`.
 * @param {import('./load.mjs').Scope | undefined} scope
 * @param {string} source
 * @param {(name: string) => boolean} isWanted
 */
function functionsIn(scope, source, isWanted) {
  /** @type {Map<string, any>} */
  const values = new Map();
  const declared = [...source.matchAll(DECLARATION)].map(([, name]) => name);
  for (const name of new Set([...declared, ...(source.match(WORD) ?? []).filter(isWanted)])) {
    const value = attempt(() => scope?.lookUp(name));
    if (typeof value === 'function' && !/\[native code\]/.test(String(value).slice(-40))) values.set(name, value);
  }
  for (const holder of attempt(() => scope?.holders()) ?? []) {
    if (typeof holder === 'function') values.set(isClass(holder) ? holder.name : DEFAULT, holder);
    for (const name of Object.keys(Object(holder))) values.set(name, attempt(() => Object(holder)[name]));
  }
  /** @type {Map<string, Solution>} */
  const functions = new Map();
  for (const [name, value] of values) {
    if (typeof value === 'function' && !isClass(value)) functions.set(name, value);
    for (const owner of isClass(value) ? [value, value.prototype] : []) {
      const methods = Object.entries(Object.getOwnPropertyDescriptors(owner));
      for (const [method] of methods.filter(([, member]) => typeof member.value === 'function')) {
        functions.set(`${name}.${method}`, (...values) => (owner === value ? value : new value())[method](...values));
      }
    }
  }
  return functions;
}

/**
 * Loads a file, and says what it gives.
 * @param {Loader} loader
 * @param {{ source: { file: string, folder: string | null }, wanted: string[] }} request
 */
async function survey(loader, { source, wanted }) {
  const plain = (/** @type {string} */ name) => name.replace(/.*\./, '').toLowerCase().replaceAll('_', '');
  const isImported = (/** @type {string} */ name) => !name.includes('.') && !loader.source.includes(String(all.get(name)));
  const isWanted = (/** @type {string} */ name) => name === DEFAULT || wanted.includes(plain(name));
  const all = functionsIn(await loader.load(source), loader.source, isWanted);
  const describe = (/** @type {string} */ name) => ({ name, origin: `${source.file}:${name}`, is_imported: isImported(name) });
  const names = [...all.keys()];
  const others = names.filter((name) => !isWanted(name) && !(name in globalThis));
  return { functions: names.filter(isWanted).map(describe), others, left_out: loader.leftOut, seconds: process.uptime() };
}

/**
 * @param {Solution} solution
 * @param {Loader} loader
 * @param {{ arguments: unknown[], may_fill_argument?: boolean }} request
 */
function answer(solution, loader, request) {
  try {
    const result = solution(...request.arguments);
    const value = result === undefined && request.may_fill_argument ? request.arguments[0] : result;
    const json = attempt(() => JSON.stringify(value instanceof Set ? [...value] : value)) ?? 'null';
    const isPlain = typeof value === 'string' || (Array.isArray(value) && [...value].every((row) => typeof row === 'string'));
    return { returned: isPlain ? { json } : { json, shown: inspect(value, { breakLength: Infinity, compact: true }) } };
  } catch (error) {
    const description = loader.describe(error);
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
    unknown_endings: Reflect.get(process.features, 'typescript') ? [] : ['ts', 'mts', 'cts'],
    installation: [path.join(prefix, 'lib'), path.join(prefix, 'ssl')],
  };
}

/**
 * @param {string} mark
 * @param {object} message
 */
function send(mark, message) {
  // The solution may have written to the descriptor itself, and left a line open.
  fs.writeSync(STDOUT, `\n${mark}${JSON.stringify(message)}\n`);
}

/**
 * The value of each line of input, as it comes.
 * @param {Buffer} input what has been read already
 * @returns {Generator<any>}
 */
function* readValues(input) {
  const part = Buffer.alloc(READ_SIZE);
  for (let count = 1; count > 0; ) {
    for (let end = input.indexOf('\n'); end >= 0; end = input.indexOf('\n')) {
      yield JSON.parse(input.toString('utf8', 0, end));
      input = input.subarray(end + 1);
    }
    count = fs.readSync(STDIN, part);
    input = Buffer.concat([input, part.subarray(0, count)]);
  }
}

/** Node's own `Math.random` cannot be seeded again. Gives the function that seeds the new one. */
function replaceRandom() {
  let [seed, count, bytes] = [0, 0, Buffer.alloc(0)];
  const BYTES_EACH = 6;
  Math.random = () => {
    if (bytes.length === 0) bytes = createHash('shake128', { outputLength: 200 * BYTES_EACH }).update(`${seed} ${count++}`).digest();
    const number = bytes.readUIntLE(0, BYTES_EACH);
    bytes = bytes.subarray(BYTES_EACH);
    return number / 256 ** BYTES_EACH;
  };
  return (/** @type {number} */ number) => void ([seed, count, bytes] = [number, 0, Buffer.alloc(0)]);
}

/** @param {Buffer} input the start of the task and the requests */
export async function serve(input) {
  const values = readValues(input);
  const task = values.next().value;
  if (task === null) return send(REPLY_MARK, { returned: { json: JSON.stringify(whereabouts()) } });
  const exit = process.exit.bind(process);
  const root = fs.realpathSync(process.env[ROOT_VARIABLE] ?? '');
  delete process.env[ROOT_VARIABLE];
  silence();
  const first = values.next().value;
  const isOneAtATime = first === null;
  // Reading everything first leaves the solution an empty standard input.
  const requests = isOneAtATime ? values : [first, ...values];
  const seed = isOneAtATime ? replaceRandom() : undefined;
  if (isOneAtATime) Object.defineProperty(process, 'stdin', { value: Readable.from([]) });
  const { target, skips } = task;
  const loader = new Loader(root, skips, (statement) => target || send(EVENT_MARK, { statement }));
  const scope = target && (await loader.load(target.source));
  const solution = target && functionsIn(scope, loader.source, (name) => name === target.name).get(target.name);
  if (isOneAtATime) send(REPLY_MARK, { returned: { json: 'null' } });
  for (const request of requests) {
    if (Number.isInteger(request.seed)) seed?.(request.seed);
    if (target) send(REPLY_MARK, answer(solution, loader, request));
    else send(REPLY_MARK, { returned: { json: JSON.stringify(await survey(loader, request)) } });
  }
  // Its timers must not keep the process alive.
  exit(0);
}
