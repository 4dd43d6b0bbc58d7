// Everything that tests and benchmarks need. With --bundle-only, what an npm package holds.
import { buildCheckout } from './build-checkout.js';
import { buildSpeech } from './build-speech.js';
import { IS_CHECKOUT, exitOnSetUpError } from './project.js';
import { carryBinding } from './speech-compiler.js';

try {
  buildCheckout();
  if (!process.argv.includes('--bundle-only')) await buildSpeech();
  else if (IS_CHECKOUT) await carryBinding();
} catch (error) {
  exitOnSetUpError(error);
}
