/** Characters that steer a terminal, reverse the reading order or are illegal in XML. */
// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\x0E-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF\p{Cs}]/gu;

export const oneLine = (text: string): string =>
  text.replaceAll(UNPRINTABLE, '').replaceAll(/\s+/g, ' ').trim();

export const linesOf = (text: string): string[] =>
  text.replaceAll(UNPRINTABLE, '').split(/\r\n|[\n\v\f\r\u2028\u2029]/);
