const ABBREVIATION = /\b(?:Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e|\p{Lu})\.\s*$/u;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Pieces that add up to the text. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of segmenter.segment(text)) {
    const last = sentences.at(-1)?.slice(-12) ?? '';
    sentences.push((ABBREVIATION.test(last) ? sentences.pop() : '') + segment);
  }
  return sentences;
}
