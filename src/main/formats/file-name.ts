import filenamify from 'filenamify';
import type { ExportFormat } from '../../shared/contract.ts';
import type { Meeting } from '../../shared/meeting.ts';
import { oneLine } from './out/plain.ts';
import { wordingFor } from './out/wording.ts';

/** In three-byte characters this leaves room for the date and a copy number within 255 bytes. */
const MAX_TITLE = 70;

/** `2027-03-10 Q3 Q4 评审.md`; from the second `copy` on, with ` (2)`. Legal on every system and as an Obsidian link. */
export function exportFileName(
  meeting: Pick<Meeting, 'title' | 'date' | 'language'>,
  format: ExportFormat,
  copy = 1,
): string {
  const linkable = oneLine(meeting.title.replaceAll(/[#^[\]]/g, ' '));
  const title = oneLine(filenamify(linkable || ' ', { replacement: ' ', maxLength: Infinity }));
  const short = oneLine(title.slice(0, MAX_TITLE)).replace(/[. ]+$/, '');
  const name = /[\p{L}\p{N}\p{So}]/u.test(short) ? short : wordingFor(meeting).untitled;
  return `${meeting.date} ${name}${copy > 1 ? ` (${copy})` : ''}.${format}`;
}
