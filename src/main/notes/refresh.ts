import { isUsers, type StoredItem } from '../memory/items.ts';
import type { Library } from '../memory/library.ts';
import { contentOf } from './arbiter.ts';
import { digestOf } from './digest.ts';
import type { Draft } from './draft.ts';
import { runRoles } from './machine.ts';
import { Notebook, type NotesOptions } from './notebook.ts';
import { textOf, toPassages, type Passage } from './passages.ts';
import { sceneAt, type Scene } from './scene.ts';
import { coverage } from './text/terms.ts';
import { lineOf } from './topics.ts';

const touches = (passage: Passage, ids: number[]): boolean =>
  passage.segments.some(({ id }) => ids.includes(id));

/** After a segment was corrected: writes the items that cite it again, and leaves all others alone. */
export async function refreshNotes(options: NotesOptions & { segmentId: number }): Promise<void> {
  const { library, meetingId, segmentId, signal } = options;
  library.items.relink(meetingId);
  const citing = library.items.all(meetingId).filter(({ evidence }) => evidence.includes(segmentId));
  const stale = citing.filter((item) => item.status === 'current' && !isUsers(item));
  const passages = toPassages(library.segments.list(meetingId));
  // A line that no item cites may have been misheard into nothing.
  const ids = citing.length > 0 ? stale.flatMap(({ evidence }) => evidence) : [segmentId];
  const scenes = passages.flatMap((passage, index) =>
    touches(passage, ids) ? [sceneAt(passages, index)] : [],
  );

  const notebook = new Notebook(options);
  const run = await notebook.open(textOf(passages.slice(0, 200)), signal);
  const drafts: { draft: Draft; scene: Scene }[] = [];
  const cited = new Set<Passage | undefined>();
  await runRoles({
    ...run,
    scenes,
    absorbs: ({ focus }) => cited.has(focus),
    settle: (draft, { scene, grounds }) => {
      drafts.push({ draft, scene });
      for (const passage of [...grounds.wording, grounds.acceptance]) cited.add(passage);
    },
  });

  library.atomically(() => {
    if (citing.length === 0) for (const { draft, scene } of drafts) notebook.arbiter.settle(draft, scene);
    for (const item of stale)
      rewrite(
        item,
        drafts.map(({ draft }) => draft),
        options,
      );
    const { title, summary, topics } = notebook.digest(passages.map(lineOf));
    const keepsTitle = coverage(library.meetings.get(meetingId).title, textOf(passages)) === 1 || !title;
    library.meetings.update(meetingId, { summary, topics, title: keepsTitle ? undefined : title });
  });
}

function rewrite(
  item: StoredItem,
  drafts: Draft[],
  { library, meetingId, segmentId }: NotesOptions & { segmentId: number },
): void {
  // The item's last citation may be the words that it replaced.
  const own = item.history.some(({ text }) => text !== item.text)
    ? item.evidence.slice(0, -1)
    : item.evidence;
  const likeness = (draft: Draft): number =>
    coverage(item.gist, draft.gist) + Number(touches(draft.sources[0]!, own.slice(0, 1)));
  const [draft] = drafts
    .filter(({ sources }) => touches(sources[0]!, own))
    .sort((a, b) => likeness(b) - likeness(a));
  if (!draft) {
    if (item.evidence[0] === segmentId) library.items.revise(meetingId, item, { status: 'withdrawn' });
    return;
  }
  const { quotes, due, acceptanceCriteria, ...content } = contentOf(draft);
  // A later day, or a criterion, came from words that this draft has not seen.
  const wasAmended =
    !quotes.some((quote) => quote.segmentId === item.evidence[0]) ||
    item.acceptanceCriteria.length > acceptanceCriteria.length;
  library.items.revise(
    meetingId,
    item,
    wasAmended ? content : { ...content, quotes, due, acceptanceCriteria },
  );
}

/** After the user changed an item of finished notes. */
export function refreshSummary(library: Library, meetingId: string): void {
  const { segments, items, userNotes, notesLanguage } = library.meeting(meetingId);
  const lines = toPassages(segments).map(lineOf);
  const people = library.items.people(meetingId);
  const { summary } = digestOf({ lines, items, people, userNotes, language: notesLanguage ?? 'en' });
  library.meetings.update(meetingId, { summary });
}
