import type { TextSummary } from '../../../shared/activity.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import { hasCues } from '../../formats/in/cues.ts';
import { splitLines } from '../../formats/in/lines.ts';
import { anyOf } from '../../notes/text/patterns.ts';
import { spokenIn } from './transcript.ts';

export const MAX_CHARACTERS = 2_000_000;
/** The start of a text is enough to tell its kind. */
const SAMPLE_CHARACTERS = 10_000;

export const tooLong = (): JiyaoError =>
  new JiyaoError(
    'too-long',
    `The text is too long to summarize: the limit is ${MAX_CHARACTERS.toLocaleString('en')} characters.`,
  );

const NUMBERED = /^(?:speaker|说话人|发言人) ?\d/i;

const CODE_LINE = new RegExp(anyOf`
  [{}]\s*[,;)]*$ | \w\(.*\)[;:,]?$ | ^\s*[\w.[\]]+ [-+:]?= \S | ^\s{2,}\S.*;$ | ^\s*(?:\/\/|\/\*|#!|#include|<\/?\w+[ >])
  ^\s*(?:import|from|class|const|let|var|package|public|private|export|if|elif|else|for|while|try)\b.*(?:[:;]$|=| import )
  ^import [\w.]+$ | ^\s+return\b | ^\s*(?:SELECT|FROM|WHERE|JOIN)\b`);

/** In a transcript, two or more people each speak more than once, or are numbered as speakers. */
function isTranscript(sample: string): boolean {
  const speakers = spokenIn(sample).map(({ speaker }) => speaker);
  const returning = new Set(
    speakers.filter((name, at) => name !== null && (speakers.indexOf(name) < at || NUMBERED.test(name))),
  );
  return returning.size >= 2 && speakers.filter(Boolean).length >= speakers.length * 0.7;
}

export function kindOf(text: string): TextSummary['kind'] {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  if (/^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@/m.test(sample)) return 'diff';
  if (hasCues(splitLines(sample))) return 'transcript';
  const lines = sample.split(/\r?\n/).filter((line) => line.trim());
  const coded = lines.filter((line) => line.length < 300 && CODE_LINE.test(line.trimEnd())).length;
  if (coded >= 2 && coded >= lines.length * 0.4) return 'code';
  return lines.length >= 2 && isTranscript(sample) ? 'transcript' : 'prose';
}
