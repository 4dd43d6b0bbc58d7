export const MASK = '••••';

const NAME_EN = String.raw`\b(?:pass ?(?:word|code|phrase)|pin(?: code| number)?|(?:api|access|secret|licen[cs]e|private|ssh) (?:key|token)|(?:client )?secret|token|(?:door|alarm|gate|access|verification|security) code|cvv|(?:card|account|passport|social security|id) number)`;
const NAME_ZH = '(?:密码|口令|密钥|秘钥|令牌|验证码|卡号|身份证号码?|护照号码?)';
const DIGIT_WORD = '(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)';

const STATE = String.raw`(?:wrong|right|correct|incorrect|valid|invalid|weak|strong|short|long|missing|empty|blank|optional|mandatory|fine|good|bad|old|new|ready|due|out|gone|safe|secure|visible|hidden|shown|sent|set|reset|kept|lost|stolen|written|broken|\p{L}+(?:ed|ing))`;

/** What follows "the password is" when it describes the secret and does not give it. */
const DESCRIPTION = String.raw`(?:in|on|at|under|with|for|from|by|to|that|what|where|an?|the|my|our|your|his|her|their|not|no|never|only|too|so|very|also|already|always|going|being|about|\p{L}+ly|${STATE}(?=[,.?!;]|$| (?:in|on|at|for|from|by|to|with|and|or|but|so|if|when|after|before|every|now|again|enough|there|here|anywhere|as|until)\b)|(?:\d+|\p{L}+) (?:characters|digits|letters|days|hours|minutes))(?![\p{L}\p{N}_@#-])`;

/** Group 1, where there is one, is kept; the rest of the match is the secret. */
const SECRETS = [
  new RegExp(
    String.raw`(${NAME_EN}(?: (?:for|to|on|of)(?: [\w'-]+){1,4}?)?(?:,? (?:is|was|will be)(?: still| now| just| currently)?[,:]? |'s |\s*[:=]\s*))(?!(?:still |now |just |currently )?${DESCRIPTION})(?!still |now |just |currently |${MASK})\S.*?(?=[.?!;](?:\s|$)|,? (?:and|but|so|if|which|please|don't|do not|(?:I|we|you)(?:'ll)?|it's) |[，。"\n]|$)`,
    'giu',
  ),
  new RegExp(String.raw`(${NAME_EN}(?: to)? )(?=\S*\d)[\w!@#$%^&*-]{4,}`, 'giu'),
  new RegExp(
    String.raw`(${NAME_ZH}(?:[就还也]?是|为|[改设换][成为]了?|[:：])?[，,]?\s*)(?=[A-Za-z\d]{4}|[A-Za-z\d][!-~ ]{4}|[大小]写|[零一二三四五六七八九幺]{4})(?:[A-Za-z\d!@#$%^&*_.-]| (?=\w)|[大小]写的?|下划线|感叹号|[零一二三四五六七八九幺])+`,
    'gu',
  ),
  /()\b(?:sk|pk|rk|ghp|gho|hf|xox[abp]|glpat)[-_][\w-]{12,}|\bAKIA[A-Z\d]{12,}|\beyJ[\w.-]{20,}/gu,
  // The answer to "what's the password?".
  new RegExp(
    String.raw`((?:what(?:'s| is| was) [^.?!]{0,30}${NAME_EN}[^.?!]{0,30}\?|${NAME_ZH}是?(?:多少|什么|啥)[^，。？]{0,3}[？?])\s*(?:[^\s:]{1,20}: )?(?:it's |it is |是)?)(?:(?<=it's |it is )(?!${DESCRIPTION}|${MASK})[^.?!,\n]+|(?=[!-~]*\d)[\w!@#$%^&*-]{4,})`,
    'giu',
  ),
  // Card, account and ID numbers.
  /()(?<!\d)(?:\d{13,19}[xX]?|\d{4}(?:[ -]\d{4,6}){2}[ -]\d{1,4}|\d{4}[ -]\d{6}[ -]\d{5}|\d{3}-\d{2}-\d{4})(?!\d)/gu,
  new RegExp(
    String.raw`()\b${DIGIT_WORD}(?:[ ,-]+${DIGIT_WORD}\b){11,}|[零一二三四五六七八九幺]{13,}`,
    'giu',
  ),
];

/** Only a secret that could be no word or plain figure is looked for elsewhere: "summer" and "2027" are in every meeting. */
const DISTINCT = /(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{4,}|[A-Za-z]+[@#$%^&*_][A-Za-z\d]+/g;

/** The distinctive parts of the secrets that a text names as such. */
export const secretsIn = (text: string): string[] =>
  SECRETS.flatMap((secret) =>
    [...text.matchAll(secret)].flatMap(
      ([whole, name = '']) => whole.slice(name.length).match(DISTINCT) ?? [],
    ),
  );

/** Hides passwords, keys, card numbers and ID numbers that were spoken or pasted, also where they come again unnamed. */
export function maskSecrets(text: string, known: Iterable<string> = []): string {
  const named = SECRETS.reduce((masked, secret) => masked.replaceAll(secret, `$1${MASK}`), text);
  const repeated = [...known, ...(named === text ? [] : secretsIn(text))];
  return repeated.reduce((masked, secret) => masked.replaceAll(secret, MASK), named);
}
