#!/usr/bin/env node
// Builds what is missing, then runs the command on a Node that is new enough.
import { fork } from 'node:child_process';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';
import { buildCheckout } from '../scripts/build-checkout.js';
import { SetUpError, exitOnSetUpError, modernNode } from '../scripts/project.js';

const CLI = new URL('../out/main/cli.js', import.meta.url);
const COMMANDS_WITH_SPEECH = [
  undefined,
  'open',
  'serve',
  'notes',
  'transcribe',
  'record',
  'redo',
  'repair',
  'doctor',
];
const args = process.argv.slice(2);

async function prepareSpeech() {
  if (!COMMANDS_WITH_SPEECH.includes(args[0]) || args.includes('--help') || args.includes('-h')) return;
  const { buildSpeech } = await import('../scripts/build-speech.js');
  try {
    process.env.JIYAO_SPEECH_ADDON = await buildSpeech();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    // Recording and transcript files still work without it.
    console.error(`jiyao: ${error.message}`);
  }
}

/** @param {string} execPath */
function relaunch(execPath) {
  const child = fork(fileURLToPath(CLI), args, { execPath, execArgv: [], stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
    // A Windows console signals both processes, and `kill` there would end the child at once.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
  child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
}

try {
  // npm runs scripts in the package's folder, but the user's paths start from where they typed.
  const { npm_lifecycle_event: script, npm_package_name: owner, INIT_CWD } = process.env;
  if (script === 'start' && owner === 'jiyao' && INIT_CWD) process.chdir(INIT_CWD);
  buildCheckout();
  await prepareSpeech();
  const node = modernNode();
  if (node === process.execPath) await import(CLI.href);
  else relaunch(node);
} catch (error) {
  exitOnSetUpError(error);
}
