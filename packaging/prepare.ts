// Builds what electron-builder packs.
import { join } from 'node:path';
import { buildCheckout } from '../scripts/build-checkout.js';
import { buildPortableSpeech } from '../scripts/build-speech.js';
import { ROOT, exitOnSetUpError } from '../scripts/project.js';

try {
  buildCheckout();
  await buildPortableSpeech(join(ROOT, 'build', 'portable'));
} catch (error) {
  exitOnSetUpError(error);
}
