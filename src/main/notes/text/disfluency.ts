const HESITATION =
  /(?:, )?(?<![\p{L}'-])(?:u+[hm]+|erm?|m+-?h*m+|hm+|uh-huh|ah+|eh)(?![\p{L}'-])(?<!\d ?mm),?/giu;
const SPOKEN_FORMS: Record<string, string> = {
  gonna: 'going to',
  wanna: 'want to',
  gotta: 'got to',
  kinda: 'kind of',
  dunno: "don't know",
  "'cause": 'because',
  "'kay": 'okay',
  "'em": 'them',
};

/** The words without hesitations, stutters and sound labels. */
export function fluent(text: string): string {
  return text
    .replaceAll('’', "'")
    .replaceAll(/\[[^\]]{1,30}\]/g, ' ')
    .replaceAll(/\b(?:[A-Z]_)+/g, (letters) => letters.replaceAll('_', ''))
    .replaceAll(HESITATION, ' ')
    .replaceAll(
      /(?<![\w'])(?:gonna|wanna|gotta|kinda|dunno|'cause|'kay|'em)\b/gi,
      (word) => SPOKEN_FORMS[word.toLowerCase()]!,
    )
    .replaceAll(/\s+/g, ' ')
    .replaceAll(
      /(?<![\w'-])([a-z]{1,2}) (?=\1[a-z])(?<!\b(?:a|i|an|as|at|be|do|go|he|in|is|it|me|no|of|on|or|so|to|up|us|we) )/g,
      '',
    )
    .replaceAll(/(?<![\w'])((?:[a-z']+ ){0,3}[a-z']+)(?:,? \1(?![\w'-]))+/gi, '$1')
    .replaceAll(/(?:^|(?<=[，。！？]))[呃额唔]+[，…]*|呃[，…]*/gu, '')
    .replaceAll(/(这个|那个|就是|然后|我们)(?:，?\1)+/g, '$1')
    .replaceAll(/ (?=[,.?!](?: |$))/g, '')
    .replace(/^[\s,.?!，。]+/, '')
    .trim();
}

export const isHalting = (text: string): boolean =>
  text.search(HESITATION) >= 0 || /\b(\w+),? \1\b|^\p{Ll}/u.test(text);
