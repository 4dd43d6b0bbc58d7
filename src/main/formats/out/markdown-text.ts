/** Keeps text from coming alive on GitHub or in Obsidian, with a backslash only where it could. */

/**
 * Addresses and GitHub's @mentions. These are linked after escapes are resolved, so only a code span stops them.
 * The look-behinds keep the search linear.
 */
const ADDRESS =
  /((?:(?<![a-z\d+.-])[a-z\d+.-]+:\/\/|(?<![a-z\d])www\.|(?<![\w.+-])[\w.+-]*@(?=[\w.-]))(?:[!-_a-~]*[\w/#=&%~+@-])?)/i;

const MARKUP = new RegExp(
  [
    /\\(?![\p{L}\p{N}])/u,
    /`/u,
    // Emphasis needs a word beside it, and an underscore after a letter opens none.
    /(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_/u,
    /<(?![ \d])|&(?=#?\w+;)/u,
    // Links, wiki links, footnotes and inline fields. A lone [aside] is none of them.
    /(?<=\])[([]|(?<=[[^])\[|\[(?=[[^])|:(?=:)/u,
    // Obsidian's tags, marks, comments and block ids; a heading's closing marks; GitHub's :emoji:.
    /(?<![\p{L}\p{N}])#(?! )|=(?==)|(?<==)=|%(?=%)|(?<=%)%|(?<![^ ])\^(?=[\w-]+$)|(?<![\p{L}\p{N}]):(?=[\w+-]+:)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** Math and strikethrough take two of these in one paragraph, so a lone $5 or ~3 stays as it is. */
const PAIRED = ['$', '~'];

/** `paragraph` is all of the text that this piece is shown with. */
export function escapeInline(text: string, paragraph: string): string {
  const paired = PAIRED.filter((mark) => paragraph.indexOf(mark) !== paragraph.lastIndexOf(mark));
  const escape = (prose: string): string =>
    paired.reduce(
      (escaped, mark) => escaped.replaceAll(mark, () => `\\${mark}`),
      prose.replaceAll(MARKUP, '\\$&'),
    );
  return text
    .split(ADDRESS)
    .map((piece, index) => (index % 2 === 0 ? escape(piece) : `\`${piece}\``))
    .join('');
}

export const hasLink = (text: string): boolean => ADDRESS.test(text) || /\[\[|\]\(|<\w/.test(text);

/** For text that opens a line, where it could start a heading, list, quote, rule, task, callout or definition. */
export const escapeLineStart = (line: string): string =>
  line.replace(/^(?:[#>[|=]|[-+](?=[ -]|$)|:(?=-))/, '\\$&').replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
