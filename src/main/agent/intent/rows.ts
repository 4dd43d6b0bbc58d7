import { numberValue } from '../../notes/text/numbers.ts';

const ROW =
  /\b(first|second|third|fourth|fifth|sixth|last)(?= one| item| task| is| and|'s|$)|(?:number |item |#|^|and )(\d\d?)(?= and| is| are| done|,|$)|第([\d一二三四五六七八九十]+)[条个项场]|(最后一[条个项])/g;

/** Which rows of the last list a question points at: none in particular is all of them. */
export function rowsIn(text: string): number[] | undefined {
  const top = /\b(?:first|top) (two|three|four|\d)\b|前([两三四\d])[条个项]/.exec(text);
  if (top) return Array.from({ length: numberValue((top[1] ?? top[2])!) }, (_, at) => at + 1);
  const rows = [...text.matchAll(ROW)].map((match) => {
    const place = match.slice(1).find(Boolean)!;
    return /last|最后/.test(place) ? -1 : numberValue(place);
  });
  if (rows.length > 0) return rows;
  return /\b(?:all|them|those|these|both)\b|[这那]些|全部|都|所有/.test(text) ? [] : undefined;
}
