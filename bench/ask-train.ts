// Fits the intent classifier to the model-written questions in ask-training/: `node bench/ask-train.ts`.
// A heading gives the intent of the lines below it; "stats,report > " gives the intents that a line may follow.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASSES, classOdds, ranked, SURE, type Weights } from '../src/main/agent/intent/classifier.ts';
import { featuresOf } from '../src/main/agent/intent/features.ts';
import { Intent } from '../src/shared/ask.ts';

const FOLDER = join(import.meta.dirname, 'ask-training');
const OUTPUT = join(import.meta.dirname, '../src/main/agent/intent/weights.json');

const RUNS = 5;
const EPOCHS = 40;
const RATE = 0.12;
const DECAY = 0.001;
/** Each pass hides this share of a question's features, so that no answer rests on one word. */
const DROPOUT = 0.35;
const AFTER_ANOTHER = 0.15;
const FOLDS = 5;

interface Example {
  line: number;
  text: string;
  previous: Intent | null;
  label: (typeof CLASSES)[number];
  /** By the intent before, as they are needed. */
  features: Map<Intent | null, Map<string, number>>;
}

let state = 1;
const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const pick = <Value>(values: readonly Value[]): Value => values[Math.floor(random() * values.length)]!;

function readExamples(): Example[] {
  const lines = readdirSync(FOLDER)
    .sort()
    .flatMap((name) => readFileSync(join(FOLDER, name), 'utf8').trim().split('\n'));
  let label: Example['label'] = 'unclear';
  return lines.flatMap((written, line) => {
    if (written.startsWith('# ')) {
      label = written === '# follow-up' ? 'follow' : Intent.parse(written.slice(2));
      return [];
    }
    const [text = '', after] = written.split(' > ').reverse();
    const contexts = after ? Intent.array().parse(after.split(',')) : [null];
    return contexts.map((previous) => ({
      line,
      text,
      previous,
      label,
      features: new Map(),
    }));
  });
}

function featuresAfter({ text, features }: Example, previous: Intent | null): Map<string, number> {
  return features.get(previous) ?? features.set(previous, featuresOf(text, previous)).get(previous)!;
}

/** Multinomial logistic regression by AdaGrad, on top of the rules' votes. */
function fitOnce(examples: Example[]): Weights {
  const [weights, squares]: [Weights, Weights] = [{}, {}];
  const counts = new Map<string, number>();
  for (const name of examples.flatMap((example) => [...featuresAfter(example, example.previous).keys()])) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  // A pair of words that occurs once teaches nothing about other questions.
  const isKept = (name: string): boolean => !name.includes(' ') || (counts.get(name) ?? 0) > 1;
  for (let step = 0; step < EPOCHS * examples.length; step++) {
    const example = pick(examples);
    // A question that stands alone means the same after any other.
    const previous = example.previous ?? (random() < AFTER_ANOTHER ? pick(Intent.options) : null);
    const features = new Map(
      [...featuresAfter(example, previous)].filter(
        ([name]) => /^(?:bias|after)$/.test(name) || (isKept(name) && random() > DROPOUT),
      ),
    );
    const errors = classOdds(features, weights).map(
      (odds, at) => odds - Number(CLASSES[at] === example.label),
    );
    for (const [name, value] of features) {
      const [row, square] = [
        (weights[name] ??= CLASSES.map(() => 0)),
        (squares[name] ??= CLASSES.map(() => 0.1)),
      ];
      errors.forEach((error, at) => {
        const gradient = error * value + DECAY * row[at]!;
        square[at]! += gradient ** 2;
        row[at]! -= (RATE * gradient) / Math.sqrt(square[at]!);
      });
    }
  }
  return weights;
}

/** One fit depends on its random order enough to flip doubtful questions. Their mean does not. */
function fit(examples: Example[]): Weights {
  const mean: Weights = {};
  for (let run = 0; run < RUNS; run++) {
    for (const [name, row] of Object.entries(fitOnce(examples)))
      mean[name] = row.map((weight, at) => (mean[name]?.[at] ?? 0) + weight / RUNS);
  }
  return mean;
}

function crossValidate(examples: Example[]): void {
  let [right, wrong] = [0, 0];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = fit(examples.filter(({ line }) => line % FOLDS !== fold));
    for (const example of examples.filter(({ line }) => line % FOLDS === fold)) {
      const { text, previous, label } = example;
      const best = ranked(classOdds(featuresAfter(example, previous), weights), previous)[0]!;
      const intent = best.confidence < SURE ? 'unclear' : best.intent;
      if (intent === (label === 'follow' ? previous : label)) right++;
      else
        console.log(
          `${label} read as ${best.intent} ${best.confidence.toFixed(2)}: ${previous ?? ''} > ${text}`,
        );
      if (intent !== 'unclear' && intent !== (label === 'follow' ? previous : label)) wrong++;
    }
  }
  const share = (count: number): string => (count / examples.length).toFixed(3);
  console.log(`${examples.length} questions: accuracy ${share(right)}, wrong actions ${share(wrong)}`);
}

const examples = readExamples();
const rows = Object.entries(fit(examples))
  .filter(([, row]) => row.some((weight) => Math.abs(weight) >= 0.2))
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(
    ([name, row]) =>
      `${JSON.stringify(name)}:${JSON.stringify(row.map((weight) => Number(weight.toFixed(1))))}`,
  );
writeFileSync(OUTPUT, `{\n${rows.join(',\n')}\n}\n`);
if (process.argv.includes('--cross-validate')) crossValidate(examples);
