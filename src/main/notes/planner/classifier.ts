import { ItemKind } from '../../../shared/item.ts';

/** For each feature, a weight for each kind of item. "Nothing" has the weight zero. */
export type Weights = ReadonlyMap<string, number[]>;

/** How likely each kind is, in the order of `ItemKind.options`. What is left to 1 is "nothing". */
export function kindOdds(features: Iterable<[string, number]>, weights: Weights): number[] {
  const scores = ItemKind.options.map(() => 0);
  for (const [name, value] of features) {
    weights.get(name)?.forEach((weight, kind) => (scores[kind]! += weight * value));
  }
  const total = scores.reduce((sum, score) => sum + Math.exp(score), 1);
  return scores.map((score) => Math.exp(score) / total);
}
