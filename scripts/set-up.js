// Everything that tests and benchmarks need. With --bundle-only, what an npm package holds.
import { buildCheckout } from './build-checkout.js';
import { buildSpeech } from './build-speech.js';
import { exitOnSetUpError } from './project.js';

try {
  buildCheckout();
  if (!process.argv.includes('--bundle-only')) await buildSpeech();
} catch (error) {
  exitOnSetUpError(error);
}
