// Runs a JavaScript file, and again without each statement that fails.
//
// The files are copies in a scratch folder, so they and their surroundings may be changed.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import Module, { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import vm from 'node:vm';

const COPY = /\.gridbatch\d+\.[cm]js/g;
const STARTS_A_STATEMENT = /^(?!(else|catch|finally|in|instanceof)\b)[\p{ID_Start}$_})]/u;
const LOADS_A_MODULE = /^(import\b(?!\s*[(.])|export\s*[{*])/;
const MAX_JOINED_BLOCKS = 200;
const MAX_ATTEMPTS = 100;
const MAX_SHOWN_CHARACTERS = 100;
const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);

/** @typedef {{ line: number, text: string, parses: boolean, error?: object }} Statement */
/** @typedef {{ holders: () => unknown[], lookUp: (name: string) => unknown }} Scope */

/**
 * @template T
 * @param {() => T} act
 */
export function attempt(act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/**
 * Node would go by the nearest package.json, which seldom comes with a solution.
 * @param {string} source
 * @param {string} file
 */
function isModule(source, file) {
  if (/\.[cm][jt]s$/.test(file)) return /\.m.s$/.test(file);
  if (attempt(() => vm.compileFunction(source, ['exports', 'require', 'module']))) return false;
  return /^\s*(import|export)\b|\bawait\b|import\.meta/m.test(source);
}

/**
 * Makes a folder and those in it such that Node loads what the exercises' own tests do.
 * @param {string} folder
 */
function prepare(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  entries.filter((entry) => entry.isDirectory()).forEach((entry) => prepare(path.join(folder, entry.name)));
  const files = entries.filter(({ name }) => /\.[jt]s$/.test(name)).map(({ name }) => path.join(folder, name));
  // A later Node tells the kind of each file by itself, unless package.json names one.
  const type = process.features.require_module ? undefined : 'module';
  if (files.length) attempt(() => fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ type })));
  for (const file of files) {
    // With this, `import './helper'` needs no ending.
    attempt(() => fs.symlinkSync(path.basename(file), file.slice(0, -'.js'.length)));
    if (type && file.endsWith('.js')) attempt(() => isModule(fs.readFileSync(file, 'utf8'), file) || markAsCommonJs(file));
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

/** @param {string} text */
function isJavaScript(text) {
  if (LOADS_A_MODULE.test(text)) return /^export[^]*\}|['"]/.test(text);
  const plain = text.replace(/^export\s+(default\b)?/, (_, isDefault) => (isDefault ? 'void ' : ''));
  return attempt(() => new AsyncFunction(plain.replaceAll('import.meta', 'meta'))) !== undefined;
}

/**
 * Node has no parser to offer. So a statement is the fewest blocks that parse, where a block starts in the first column.
 * @param {string} source
 * @param {(text: string) => boolean} parses
 */
function statementsOf(source, parses) {
  const lines = source.split('\n');
  const follows = (/** @type {number} */ at) => /^[([]/.test(lines[at]) && /(^|[;}])\s*$/.test(lines[at - 1].slice(-80));
  const starts = [...lines.keys()].filter((at) => at === 0 || STARTS_A_STATEMENT.test(lines[at]) || follows(at));
  /** @type {Statement[]} */
  const statements = [];
  for (let first = 0; first < starts.length; ) {
    const textOf = (/** @type {number} */ count) => lines.slice(starts[first], starts[first + count]).join('\n');
    const counts = Array.from({ length: Math.min(MAX_JOINED_BLOCKS, starts.length - first) }, (_, index) => index + 1);
    const count = counts.find((count) => parses(textOf(count)));
    statements.push({ line: starts[first] + 1, text: textOf(count ?? 1), parses: count !== undefined });
    first += count ?? 1;
  }
  return statements;
}

/**
 * TypeScript as JavaScript. Types give way to spaces, so lines keep their numbers unless there is an enum.
 * @param {string} source
 */
function withoutTypes(source) {
  /** @type {(text: string, mode?: string) => string | undefined} */
  const strip = (text, mode) => attempt(() => Reflect.get(Module, 'stripTypeScriptTypes')(text, { mode }));
  const parts = () => statementsOf(source, (text) => strip(text) !== undefined).map(({ text }) => strip(text) ?? text);
  return strip(source) ?? strip(source, 'transform') ?? parts().join('\n');
}

/**
 * Code that opens a file's scope before all else in it. So a function is found even if it is not exported.
 * @param {string} source
 * @param {string | null} url that of the file, if it is an ES module
 */
function opening(source, url) {
  const lookUp = 'lookUp: (gridbatchName) => eval(gridbatchName)';
  if (url) {
    const itself = `import * as gridbatchSelf from ${JSON.stringify(url)};`;
    return `${itself} globalThis.gridbatchScope = { holders: () => [gridbatchSelf, gridbatchSelf.default], ${lookUp} };`;
  }
  const isStrict = /^['"]use strict['"]/m.test(source);
  return `${isStrict ? "'use strict';" : ''} globalThis.gridbatchScope = { holders: () => [module.exports], ${lookUp} };`;
}

export class Loader {
  /**
   * @param {string} root
   * @param {string[]} skips the statements that did not end, or ended the process, in an earlier run
   * @param {(key: string | null) => void} announce
   */
  constructor(root, skips, announce) {
    this.root = root;
    this.skips = new Set(skips);
    this.announce = announce;
    this.file = '';
    this.source = '';
    this.copies = 0;
    /** @type {object[]} */
    this.leftOut = [];
    prepare(root);
  }

  /**
   * @param {{ file: string, folder: string | null }} source
   * @returns {Promise<Scope | undefined>}
   */
  async load({ file, folder }) {
    if (folder !== null) process.chdir(path.join(this.root, folder));
    this.file = path.join(this.root, file);
    this.source = fs.readFileSync(this.file, 'utf8').replace(/^\uFEFF/, '').replace(/^#!/, '//');
    if (/\.[cm]?ts$/i.test(file)) this.source = withoutTypes(this.source);
    const statements = statementsOf(this.source, isJavaScript);
    const keyOf = (/** @type {Statement} */ { line }) => `${file}:${line}`;
    for (const statement of statements.filter((one) => this.skips.has(keyOf(one)))) {
      statement.error = { skipped: keyOf(statement) };
    }
    Object.assign(globalThis, { require: createRequire(this.file), gridbatchScope: undefined });
    for (let count = 0; count < MAX_ATTEMPTS; count++) {
      if (!(await this.runOrLeaveOut(statements, keyOf))) break;
    }
    this.announce(null);
    const leftOut = statements.filter(({ error }) => error);
    this.leftOut = leftOut.map(({ line, text, error }) => ({ place: { line }, text: text.split('\n')[0].slice(0, MAX_SHOWN_CHARACTERS), error }));
    return Reflect.get(globalThis, 'gridbatchScope');
  }

  /**
   * Runs the statements that are left. If that fails, it leaves out the culprit, and says whether there was one.
   * @param {Statement[]} statements
   * @param {(statement: Statement) => string} keyOf
   */
  async runOrLeaveOut(statements, keyOf) {
    const left = statements.filter(({ error }) => !error);
    const unparsed = left.filter(({ parses }) => !parses);
    /** @type {Statement | undefined} */
    let running;
    const gridbatchAt = (/** @type {number} */ index) => this.announce(keyOf((running = statements[index])));
    Object.assign(globalThis, { gridbatchAt });
    // The marks and the gaps keep every line at its number. A mark is safe only between whole statements.
    const mark = (/** @type {number} */ index) => (unparsed.length ? '' : `;gridbatchAt(${index});`);
    const parts = statements.map(({ text, error }, index) => (error ? text.replace(/[^\n]+/g, '') : mark(index) + text));
    const code = parts.join('\n');
    const asModule = isModule(this.source, this.file);
    const error = await this.run(code, asModule);
    if (error === undefined) return false;

    if (error instanceof SyntaxError && !running) {
      if (asModule) error.stack = syntaxReport(code, this.file);
      const line = this.placeOf(error)?.line ?? 0;
      running = unparsed[0] ?? left.filter((statement) => statement.line <= line).pop();
    }
    for (const statement of running ? [] : left.filter(({ text }) => LOADS_A_MODULE.test(text))) {
      running ??= /['"]/.test(statement.text) && (await this.run(statement.text, true)) ? statement : undefined;
    }
    if (running) running.error = this.describe(error);
    return running !== undefined;
  }

  /**
   * Runs code as a new file beside the solution, and gives what it threw.
   * @param {string} code
   * @param {boolean} asModule
   */
  async run(code, asModule) {
    const copy = `${this.file}.gridbatch${this.copies++}.${asModule ? 'mjs' : 'cjs'}`;
    const url = pathToFileURL(copy).href;
    fs.writeFileSync(copy, opening(code, asModule ? url : null) + code);
    try {
      // A module may wait for input that never comes.
      if (asModule) await Promise.race([import(url), once(process, 'beforeExit')]);
      else createRequire(copy)(copy);
    } catch (error) {
      return error ?? null;
    }
  }

  /**
   * The last line of the student's that an error went through.
   * @param {Error} error
   */
  placeOf(error) {
    const stack = String(error.stack).replaceAll(pathToFileURL(this.file).href, () => this.file).replace(COPY, '');
    const line = stack.split(`${this.file}:`)[1]?.match(/^\d+/);
    return line ? { line: Number(line) } : null;
  }

  /** @param {unknown} error */
  describe(error) {
    if (!(error instanceof Error)) return { not_an_error: inspect(error) };
    const [message] = String(error.message).replace(COPY, '').split('\nRequire stack');
    const short = message.replaceAll(path.dirname(this.file) + path.sep, '');
    return { exception: { name: String(error.name), place: this.placeOf(error), message: short } };
  }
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
