import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { isUsers, type StoredItem } from '../memory/items.ts';
import type { Library } from '../memory/library.ts';
import { contentOf } from './arbiter/arbiter.ts';
import { partsOf, type Draft } from './draft.ts';
import { runRoles } from './machine.ts';
import { Notebook, type NotesOptions } from './notebook.ts';
import { textOf, type Passage } from './talk/passages.ts';
import { deadlineIn } from './rules/deadline.ts';
import { sceneAt, type Scene } from './talk/scene.ts';
import { coverage } from './text/terms.ts';

type Correction = NotesOptions & { segmentId: number };

const touches = (passage: Passage, ids: number[]): boolean =>
  passage.segments.some(({ id }) => ids.includes(id));

function readWhole(options: NotesOptions): { notebook: Notebook; passages: Passage[] } {
  const notebook = new Notebook(options);
  const passages = notebook.read(options.library.segments.list(options.meetingId));
  for (const passage of passages) notebook.hear(passage);
  return { notebook, passages };
}

/** Puts the draft that stands for the item in its place. */
function rewrite(item: StoredItem, drafts: Draft[], { library, meetingId, segmentId }: Correction): void {
  // After a reversal, the item's last citation is the words that it replaced.
  const own = item.history.some(({ text }) => text !== item.text)
    ? item.evidence.slice(0, -1)
    : item.evidence;
  const likeness = (draft: Draft): number =>
    coverage(item.gist, draft.gist) + Number(draft.kind === item.kind);
  const [draft] = drafts
    .filter(({ sources }) => touches(sources[0]!, own))
    .sort((a, b) => likeness(b) - likeness(a));
  if (!draft) {
    if (item.evidence[0] === segmentId) library.items.clearGenerated(meetingId, item.id);
    return;
  }
  const { quotes, due, acceptanceCriteria, confidence: _, ...content } = contentOf(draft);
  // A later day, or a criterion, came from words that this draft has not seen.
  const wasPostponed = item.due !== null && !quotes.some((quote) => quote.segmentId === item.evidence[0]);
  const laterDay = deadlineIn(item.quotes[0]!.text, library.meetings.get(meetingId).date) ?? item.due;
  library.items.revise(meetingId, item, {
    ...content,
    ...(wasPostponed ? { due: laterDay } : { due }),
    ...(item.history.length + item.acceptanceCriteria.length === 0 && { quotes, acceptanceCriteria }),
  });
}

/** After a segment was corrected: writes the items that cite it again, and leaves all others alone. */
export async function refreshNotes(correction: Correction): Promise<void> {
  const { library, meetingId, segmentId, signal } = correction;
  library.items.relink(meetingId);
  const citing = library.items.all(meetingId).filter(({ evidence }) => evidence.includes(segmentId));
  const stale = citing.filter((item) => item.status === 'current' && !isUsers(item));
  const { notebook, passages } = readWhole(correction);
  // A line that no item cites may have been misheard into nothing.
  const isNew = citing.length === 0;
  const ids = isNew ? [segmentId] : stale.flatMap(({ evidence }) => evidence);

  const run = await notebook.open(signal);
  const drafts = new Map<Draft, Scene>();
  const cited = new Set<Passage>();
  await runRoles({
    ...run,
    setting: { ...run.setting, expectsItem: !isNew },
    scenes: passages.flatMap((passage, index) => (touches(passage, ids) ? [sceneAt(passages, index)] : [])),
    absorbs: ({ focus }) => cited.has(focus),
    settle: (draft, { scene, grounds }) => {
      drafts.set(notebook.fairCopy(draft), scene);
      for (const passage of partsOf(grounds)) cited.add(passage);
    },
  });

  library.atomically(() => {
    if (isNew) for (const [draft, scene] of drafts) notebook.arbiter.settle(draft, scene);
    for (const item of stale) rewrite(item, [...drafts.keys()], correction);
  });
  const language = library.meetings.get(meetingId).notesLanguage ?? undefined;
  await notebook.translate(language, ({ evidence }) => evidence.includes(segmentId));
  const { title, summary, topics } = await notebook.fullDigest(language);
  signal.throwIfAborted();
  const meeting = library.meeting(meetingId);
  const titleHolds =
    coverage(meeting.title, [textOf(passages), ...meeting.items.map(({ text }) => text)].join('\n')) === 1;
  library.meetings.update(meetingId, { summary, topics, title: titleHolds || !title ? undefined : title });
}

/** After the user changed an item of finished notes, since the summary repeats items. */
export function refreshSummary(library: Library, meetingId: string): void {
  const signal = AbortSignal.any([]);
  const { notebook } = readWhole({
    library,
    meetingId,
    settings: DEFAULT_SETTINGS,
    signal,
    urgency: 'import',
    model: async () => null,
  });
  const { summary } = notebook.digest(library.meetings.get(meetingId).notesLanguage ?? undefined);
  library.meetings.update(meetingId, { summary });
}
