import { z } from 'zod';

/** How SQLite holds the values that it has no type for. */
export const booleanColumn = z.number().transform(Boolean);

export function jsonColumn<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>, string> {
  return z.string().transform((text) => schema.parse(JSON.parse(text)));
}

export function toColumn(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
}

/** `SET` clause and values for the defined fields of a change. The keys come from code, never from input. */
export function assignments(change: object): { sql: string; values: unknown[] } {
  const entries = Object.entries(change).filter(([, value]) => value !== undefined);
  const snakeCase = (key: string): string => key.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return {
    sql: entries.map(([key]) => `${snakeCase(key)} = ?`).join(', '),
    values: entries.map(([, value]) => toColumn(value)),
  };
}

/** Tests a column against a list, which is bound as JSON. */
export const GIVEN = 'IN (SELECT value FROM json_each(?))';
