// Fits the planner's weights to the model-labelled dialogues in notes-training/: `node bench/notes-train.ts`.
// A mark before a sentence gives its kind; [?] leaves it out; every other sentence is "nothing".
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kindOdds, type Weights } from '../src/main/notes/planner/classifier.ts';
import { featuresOf } from '../src/main/notes/planner/features.ts';
import { toPassages } from '../src/main/notes/talk/passages.ts';
import { isBackChannel, sceneAt } from '../src/main/notes/talk/scene.ts';
import { fluent } from '../src/main/notes/text/disfluency.ts';
import { clausesOf } from '../src/main/notes/text/patterns.ts';
import { ItemKind } from '../src/shared/item.ts';

const FOLDER = join(import.meta.dirname, 'notes-training');
const OUTPUT = join(import.meta.dirname, '../src/main/notes/planner/weights.json');
const MARK = /\[([RDTKQ?])\]/g;
/** In the order of ItemKind. */
const LETTERS = 'RDTKQ';

const EPOCHS = 14;
/** The result is the mean of the weights after each of the later epochs, which barely moves when a cue changes. */
const SETTLING_EPOCHS = 3;
const RATE = 0.15;
const DECAY = 0.04;
/** Items are rare, and a missed one costs as much as a false one. */
const ITEM_WEIGHT = 1.5;
/** Real meetings ramble for much longer between items than these dialogues do. */
const RAMBLE_WEIGHT = 2;
const FEWEST_DIALOGUES = 6;
const DROPOUT = 0.4;
const FOLDS = 5;

/** What a cue is taken to mean before any example is seen. Training pulls its weight back towards this. */
const PRIORS: Record<string, Partial<Record<ItemKind, number>>> = {
  commit: { todo: 1.5 },
  request: { todo: 1.5 },
  assign: { todo: 2 },
  unowned: { todo: 2 },
  must: { requirement: 2 },
  should: { requirement: 1 },
  limit: { requirement: 0.7 },
  decide: { decision: 2.5 },
  plan: { decision: 1 },
  retract: { decision: 1.5 },
  reverse: { decision: 1 },
  worry: { risk: 2.5 },
  harm: { risk: 1 },
  'condition & harm': { risk: 1.5 },
  'harm & possible': { risk: 1.2 },
  'question > shrug': { question: 3 },
  'no act': { requirement: -1, decision: -0.5, todo: -1, risk: -1, question: -1 },
  question: { requirement: -1, decision: -1, risk: -1 },
  chatter: { requirement: -1, decision: -1, todo: -1 },
  'rambling & procedure': { requirement: -1.5, decision: -1.5 },
  'rambling & no act': { requirement: -2, decision: -2, todo: -2, risk: -2, question: -2 },
  'assign & work': { todo: 2 },
  'commit & day': { todo: 2 },
  'day & request': { todo: 2 },
  'commit & task': { todo: 1 },
  ...Object.fromEntries(ItemKind.options.map((kind) => [`outright ${kind}`, { [kind]: 2 }])),
  'unanswered question': { question: 3 },
  'dated promise': { todo: 3 },
  'dated acceptance': { todo: 3 },
  'task left open': { todo: 2.5 },
  'adopted proposal': { decision: 3 },
  'named work': { todo: 2 },
  'accepted task': { todo: 2 },
  'feared harm': { risk: 3 },
  whimsy: { todo: -1.5, decision: -1, risk: -0.5 },
  finished: { todo: -1, decision: -0.5 },
};

const priorOf = (name: string): number[] => ItemKind.options.map((kind) => PRIORS[name]?.[kind] ?? 0);

interface Example {
  dialogue: number;
  features: [string, number][];
  /** -1 for nothing. */
  kind: number;
  weight: number;
}

function examplesIn(script: string, dialogue: number): Example[] {
  const lines = script
    .split('\n')
    .slice(1)
    .map((line) => /^(.+?): (.*)$/.exec(line)!.slice(1) as [string, string]);
  const passages = toPassages(
    lines.map(([speaker, text], id) => ({
      id,
      speaker,
      text: text.replaceAll(MARK, ''),
      startMs: null,
      endMs: null,
      channel: null,
      edited: false,
    })),
  );
  const marks = new Map<string | undefined, string>();
  lines.forEach(([, text], line) => {
    for (const { index, 1: letter } of text.matchAll(MARK)) {
      const clause = clausesOf(fluent(text.slice(0, index).replaceAll(MARK, ''))).length;
      const holder = passages.findLast(
        ({ id, segments }) =>
          segments.some((segment) => segment.id === line) &&
          (segments[0]!.id < line || Number(id.split(':')[1]) <= clause),
      );
      marks.set(holder?.id, letter!);
    }
  });
  return passages.flatMap((passage, index) => {
    const mark = marks.get(passage.id) ?? '-';
    if (mark === '?' || isBackChannel(passage)) return [];
    const [scene, kind] = [sceneAt(passages, index), LETTERS.indexOf(mark)];
    const weight = kind >= 0 ? ITEM_WEIGHT : scene.isRambling ? RAMBLE_WEIGHT : 1;
    return [{ dialogue, features: [...featuresOf(scene)], kind, weight }];
  });
}

/** From 0 to 1, and the same on every run. */
const noise = (seed: number): number =>
  (Math.imul(Math.imul(seed, 0x85eb_ca6b) ^ (Math.imul(seed, 0x85eb_ca6b) >>> 15), 0x9e37_79b1) >>> 0) /
  2 ** 32;

/** Multinomial logistic regression by AdaGrad. A feature must occur in several dialogues, so no one subject is learned. */
function fit(examples: Example[]): Weights {
  const seenIn = new Map<string, Set<number>>();
  for (const { dialogue, features } of examples)
    for (const [name] of features) seenIn.set(name, (seenIn.get(name) ?? new Set<number>()).add(dialogue));
  const names = [...seenIn]
    .filter(([, dialogues]) => dialogues.size >= FEWEST_DIALOGUES)
    .map(([name]) => name)
    .sort();
  const weights = new Map(names.map((name) => [name, priorOf(name)]));
  const squares = new Map(names.map((name) => [name, ItemKind.options.map(() => 0.1)]));
  const mean = new Map(names.map((name) => [name, ItemKind.options.map(() => 0)]));
  for (let step = 0; step < EPOCHS * examples.length; step++) {
    // A large prime stride visits the examples in a fixed, scattered order.
    const { features, kind, weight: importance } = examples[(step * 104_729) % examples.length]!;
    // Leaving some features out each time keeps the fit from leaning on any one of them.
    const kept = features
      .filter(([name], at) => name === 'bias' || noise(step * 1000 + at) >= DROPOUT)
      .map(([name, value]): [string, number] => [name, name === 'bias' ? value : value / (1 - DROPOUT)]);
    const errors = kindOdds(kept, weights).map((odds, at) => (odds - Number(at === kind)) * importance);
    for (const [name, value] of kept) {
      const [row, square] = [weights.get(name), squares.get(name)!];
      row?.forEach((weight, at) => {
        const gradient =
          errors[at]! * value +
          (name === 'bias'
            ? 0
            : (DECAY * 100 * (weight - (PRIORS[name]?.[ItemKind.options[at]!] ?? 0))) /
              seenIn.get(name)!.size ** 1.3);
        square[at]! += gradient ** 2;
        row[at]! -= (RATE * gradient) / Math.sqrt(square[at]!);
      });
    }
    if ((step + 1) % examples.length > 0 || step < SETTLING_EPOCHS * examples.length) continue;
    for (const [name, row] of weights)
      row.forEach((weight, at) => (mean.get(name)![at]! += weight / (EPOCHS - SETTLING_EPOCHS)));
  }
  return mean;
}

function crossValidate(examples: Example[]): string {
  let [found, wanted, right, rightKind] = [0, 0, 0, 0];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = fit(examples.filter(({ dialogue }) => dialogue % FOLDS !== fold));
    for (const { features, kind } of examples.filter(({ dialogue }) => dialogue % FOLDS === fold)) {
      const odds = kindOdds(features, weights);
      const isItem = odds.reduce((a, b) => a + b) >= 0.5;
      found += Number(isItem);
      wanted += Number(kind >= 0);
      right += Number(isItem && kind >= 0);
      rightKind += Number(isItem && odds.indexOf(Math.max(...odds)) === kind);
    }
  }
  const share = (part: number, whole: number): string => (part / whole).toFixed(3);
  return `${wanted} items in ${examples.length} sentences. On unseen dialogues: precision ${share(right, found)}, recall ${share(right, wanted)}, F1 ${share(2 * right, found + wanted)}, kind ${share(rightKind, right)}`;
}

const examples = readdirSync(FOLDER)
  .sort()
  .flatMap((name) => readFileSync(join(FOLDER, name), 'utf8').trim().split('\n\n'))
  .flatMap(examplesIn);
if (process.argv.includes('--cross-validate')) console.log(crossValidate(examples));

const rows = [...fit(examples)]
  .filter(([, row]) => row.some((weight) => Math.abs(weight) >= 0.08))
  .map(
    ([name, row]) =>
      `  ${JSON.stringify(name)}: [${row.map((weight) => Number(weight.toFixed(2))).join(', ')}]`,
  );
writeFileSync(OUTPUT, `{\n${rows.join(',\n')}\n}\n`);
