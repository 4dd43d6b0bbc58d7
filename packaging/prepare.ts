// Builds the speech engine that electron-builder packs.
import { join } from 'node:path';
import { buildPortableSpeech } from '../scripts/build-speech.js';
import { ROOT, exitOnSetUpError } from '../scripts/project.js';

try {
  await buildPortableSpeech(join(ROOT, 'build', 'portable'));
} catch (error) {
  exitOnSetUpError(error);
}
