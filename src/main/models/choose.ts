import type { ModelKind } from '../../shared/model.ts';
import { CATALOG, type CatalogEntry, type Computer } from './catalog.ts';
import type { FoundModel } from './folder.ts';

/** Below this, a language model writes worse notes than the built-in writer. */
const MIN_NOTES_MODEL_BYTES = 300_000_000;

export function covers({ languages }: { languages: string[] | null }, language: string | undefined): boolean {
  return !languages || !language || language === 'auto' || languages.includes(language);
}

/** What this computer should download, best first. */
export const downloadOrder = (kind: ModelKind, computer: Computer, language?: string): CatalogEntry[] =>
  CATALOG.filter((entry) => entry.kind === kind && entry.fits(computer) && covers(entry, language));

/** A catalog model that suits this computer; otherwise the one most like it, multilingual first. */
export function bestInstalled(
  installed: FoundModel[],
  kind: ModelKind,
  computer: Computer,
  language?: string,
): FoundModel | undefined {
  const usable = installed.filter(
    (model) =>
      model.kind === kind &&
      covers(model, language) &&
      (kind !== 'notes' || model.sizeBytes >= MIN_NOTES_MODEL_BYTES),
  );
  const wanted = downloadOrder(kind, computer);
  const idealBytes = wanted[0]?.sizeBytes ?? MIN_NOTES_MODEL_BYTES;
  const distance = (model: FoundModel): number => Math.abs(Math.log(model.sizeBytes / idealBytes));
  const recommended = wanted.flatMap(({ id, lastResort }) =>
    lastResort ? [] : usable.filter((model) => model.id === id),
  );
  return (
    recommended[0] ??
    usable.toSorted((a, b) => Number(!b.languages) - Number(!a.languages) || distance(a) - distance(b))[0]
  );
}
