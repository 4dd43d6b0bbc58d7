/** Shares the next token's probabilities out among one-word options. Null when the model meant none of them. */
export function optionOdds(
  tokens: [text: string, probability: number][],
  options: string[],
): number[] | null {
  const totals = options.map(() => 0);
  for (const [text, probability] of tokens) {
    const start = text.trim().toLowerCase();
    const matches = start
      ? options.flatMap((option, index) => (option.startsWith(start) ? [index] : []))
      : [];
    for (const index of matches) totals[index]! += probability / matches.length;
  }
  const sum = totals.reduce((a, b) => a + b);
  return sum > 0.05 ? totals.map((total) => total / sum) : null;
}
