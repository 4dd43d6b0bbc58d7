/** Which meetings a query reads. */
export interface Scope {
  from?: string | undefined;
  to?: string | undefined;
  meetingIds?: string[] | undefined;
  hidePrivate?: boolean | undefined;
  /** The people that the query is about. */
  names?: string[] | undefined;
}

export const inList = (column: string, list: string): string =>
  `(${list} IS NULL OR ${column} IN (SELECT value FROM json_each(${list})))`;

/** A condition on the meeting `m`, with the values that `scopeValues` gives. */
export const IN_SCOPE = `
  m.deleted_at IS NULL AND m.date BETWEEN @from AND @to AND NOT (@hidePrivate AND m.private)
  AND ${inList('m.id', '@meetingIds')}`;

/** One of `names` spoke in the meeting `m`. */
export const ATTENDED = `(@names IS NULL OR EXISTS (
  SELECT 1 FROM speakers s WHERE s.meeting_id = m.id AND talk_characters > 0 AND ${inList('s.name', '@names')}))`;

export const listValue = (list: unknown[] | undefined): string | null => (list ? JSON.stringify(list) : null);

export function scopeValues({ from, to, meetingIds, hidePrivate, names }: Scope): Record<string, unknown> {
  return {
    from: from ?? '0000-01-01',
    to: to ?? '9999-12-31',
    meetingIds: listValue(meetingIds),
    hidePrivate: Number(hidePrivate ?? false),
    names: listValue(names),
  };
}
