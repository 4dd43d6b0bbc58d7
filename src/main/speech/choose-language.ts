/** The product's own languages win a close call against look-alikes, such as Japanese for a short Mandarin phrase. */
const FAVOURED = ['en', 'zh'];

/** Weighs Whisper's guess against the meeting so far. The shorter the audio, the less the guess is worth. */
export function chooseLanguage(
  probabilities: Record<string, number>,
  heard: string[],
  durationMs: number,
): string {
  const doubt = durationMs < 2000 ? 10 : durationMs < 4000 ? 3 : 1;
  const weight = (language: string): number => {
    if (language === heard[0]) return 10 * doubt ** 2;
    if (heard.includes(language)) return 5 * doubt ** 2;
    return FAVOURED.includes(language) ? 2 * (heard.length > 0 ? 1 : doubt) : 1;
  };
  const scores = Object.entries(probabilities).map(([language, p]) => ({
    language,
    score: p * weight(language),
  }));
  return scores.reduce((best, next) => (next.score > best.score ? next : best)).language;
}

/** Whisper's probabilities follow each language's share of the audio. An accent gives a little to unlikely ones. */
export function isMixed(probabilities: Record<string, number>, chosen: string, heard: string[]): boolean {
  const isLikely = (language: string): boolean => FAVOURED.includes(language) || heard.includes(language);
  return Object.entries(probabilities).some(
    ([language, p]) => language !== chosen && p > (isLikely(language) ? 0.04 : 0.25),
  );
}
