import './notes.css';
import { ListChecks, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import TextArea from 'react-textarea-autosize';
import { formatClock } from '../../../shared/clock.ts';
import type { Item } from '../../../shared/item.ts';
import type { Meeting, Topic } from '../../../shared/meeting.ts';
import type { Section } from '../../../shared/template.ts';
import { Button } from '../../parts/Button.tsx';
import { useDraft } from '../../parts/draft.ts';
import { EmptyState } from '../../parts/EmptyState.tsx';
import { useIsRecordOnly } from '../../state/app.ts';
import { useTemplates } from '../../state/templates.ts';
import { useStrings } from '../../strings/index.ts';
import { addItem, changeMeeting, rememberMeeting } from '../edits.ts';
import { goTo } from '../player.ts';
import { ItemForm, KINDS, NEW_ITEM } from './ItemForm.tsx';
import { ItemRow } from './ItemRow.tsx';

/** Items that the user added from nothing come last. */
const spokenAt = ({ quotes: [quote] }: Item): number =>
  quote?.startMs ?? quote?.segmentId ?? Number.MAX_VALUE;

function Summary({ meeting: { id, summary, state, notesLanguage } }: { meeting: Meeting }): ReactNode {
  const t = useStrings().meeting;
  const draft = useDraft(summary, (text) => changeMeeting(id, { summary: text.trim() }), {
    onEdited: (before) => rememberMeeting(id, { summary: before }),
  });
  const recordOnly = useIsRecordOnly(id);
  const placeholder = {
    recording: recordOnly ? t.summaryDue : t.summaryComing,
    processing: t.summaryDue,
    unprocessed: t.noSummary,
    ready: t.noSummary,
  }[state];
  return (
    <TextArea
      className="summary"
      lang={notesLanguage ?? undefined}
      aria-label={t.summary}
      placeholder={placeholder}
      {...draft}
    />
  );
}

function TopicRow({ topic }: { topic: Topic }): ReactNode {
  const { title, startMs } = topic;
  return (
    <li>
      <button className="topic" onClick={() => goTo(topic)}>
        {startMs !== null && <time>{formatClock(startMs)}</time>}
        {title}
      </button>
    </li>
  );
}

function Author({ meeting: { notesAuthor } }: { meeting: Meeting }): ReactNode {
  const t = useStrings().meeting;
  if (!notesAuthor) return null;
  return (
    <small>
      {notesAuthor.by === 'model' ? t.writtenBy(notesAuthor.model) : t.builtIn[notesAuthor.reason]}
    </small>
  );
}

export function Notes({ meeting, speakers }: { meeting: Meeting; speakers: string[] }): ReactNode {
  const t = useStrings();
  const templates = useTemplates();
  const recordOnly = useIsRecordOnly(meeting.id);
  const [adding, setAdding] = useState(false);
  const { id, items, topics, state } = meeting;
  const template = templates.find((candidate) => candidate.id === meeting.template) ?? templates[0];
  const headings = new Map(template?.sections.map(({ section, heading }) => [section, heading[t.key]]));
  // A template orders the items here, and never hides one.
  const sections = new Set<Section>([...(template ? headings.keys() : ['summary' as const]), ...KINDS]);
  const byKind = Map.groupBy(
    items.toSorted((a, b) => spokenAt(a) - spokenAt(b)),
    ({ kind }): Section => kind,
  );

  function contentOf(section: Section): ReactNode {
    if (section === 'summary') return <Summary meeting={meeting} />;
    const rows =
      section === 'topics'
        ? topics.map((topic) => <TopicRow key={topic.segmentId} topic={topic} />)
        : byKind
            .get(section)
            ?.map((item) => <ItemRow key={item.id} meetingId={id} item={item} speakers={speakers} />);
    return rows?.length ? <ul lang={meeting.notesLanguage ?? undefined}>{rows}</ul> : null;
  }

  return (
    <section className="notes" aria-label={t.meeting.notes}>
      {[...sections].map((section) => {
        const content = contentOf(section);
        return (
          content && (
            <div key={section} className="notes-section" data-section={section}>
              <h2 className="section-title">{headings.get(section) ?? t.meeting.sections[section]}</h2>
              {content}
            </div>
          )
        );
      })}
      {items.length === 0 && !meeting.summary && !adding && (
        <EmptyState icon={ListChecks} {...t.meeting.noItems[recordOnly ? 'recordOnly' : state]} />
      )}
      {adding && (
        <ItemForm
          content={NEW_ITEM}
          speakers={speakers}
          onSave={(content) => addItem(id, content, [])}
          onClose={() => setAdding(false)}
        />
      )}
      <footer className="notes-foot">
        <Button look="quiet" icon={Plus} onClick={() => setAdding(true)}>
          {t.item.add}
        </Button>
        <Author meeting={meeting} />
      </footer>
    </section>
  );
}
