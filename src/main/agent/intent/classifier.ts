import { Intent } from '../../../shared/ask.ts';
import { RULES } from './features.ts';

export const CLASSES = [...Intent.options, 'follow'] as const;

/** For each feature, what it adds to each class on top of the rules' votes. */
export type Weights = Record<string, number[]>;

/** How likely each of `CLASSES` is. With no previous question there is nothing to follow. */
export function classOdds(features: Map<string, number>, weights: Weights): number[] {
  const scores = CLASSES.map((name): number => (name === 'follow' && !features.has('after') ? -Infinity : 0));
  for (const [feature, value] of features) {
    const [votes, learned] = [RULES.get(feature), weights[feature]];
    if (!votes && !learned) continue;
    CLASSES.forEach((name, at) => (scores[at]! += value * ((votes?.[name] ?? 0) + (learned?.[at] ?? 0))));
  }
  const top = Math.max(...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), 0);
  return scores.map((score) => Math.exp(score - top) / total);
}

export interface Guess {
  intent: Intent;
  confidence: number;
}

/** The intents, likeliest first. A follow-up has the intent of the question that it follows. */
export function ranked(odds: number[], previous: Intent | null): Guess[] {
  return Intent.options
    .map((intent, at) => ({
      intent,
      confidence: Math.min(1, odds[at]! + (intent === previous ? odds.at(-1)! : 0)),
    }))
    .sort((a, b) => b.confidence - a.confidence);
}

/** Below this confidence the agent asks back. */
export const SURE = 0.6;
