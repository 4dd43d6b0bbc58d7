import './ask.css';
import { Activity, ArrowUp, Ellipsis, MessageCircleQuestion, Square, SquarePen, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import TextareaAutosize from 'react-textarea-autosize';
import type { Choice } from '../../shared/ask.ts';
import { MAX_QUESTION_CHARACTERS } from '../../shared/limits.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { focusAtEnd, isEnter, isEscape } from '../parts/draft.ts';
import { EmptyState } from '../parts/EmptyState.tsx';
import { Menu, MenuCheck, MenuItem } from '../parts/Menu.tsx';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { shownMeetingId, showScreen, toggleAsk, useView } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { ask, clearConversation, loadConversation, setDetail, useAsk } from './state.ts';
import { Choices, TurnView } from './TurnView.tsx';

function Head(): ReactNode {
  const { ask: t, common, diagnostics } = useStrings();
  const isDetailed = useAsk((state) => state.detail === 'detailed');
  return (
    <header className="ask-head">
      <h2>{t.name}</h2>
      <IconButton icon={SquarePen} label={t.clear} onClick={() => void clearConversation()} />
      <Menu trigger={<IconButton icon={Ellipsis} label={t.options} />}>
        <MenuCheck
          label={t.detailed}
          isOption
          checked={isDetailed}
          onChange={(on) => void setDetail(on ? 'detailed' : 'brief')}
        />
        <MenuItem icon={Activity} label={diagnostics.name} onSelect={() => showScreen('diagnostics')} />
      </Menu>
      <IconButton icon={X} label={common.close} onClick={toggleAsk} />
    </header>
  );
}

export function AskPanel(): ReactNode {
  const t = useStrings().ask;
  const turns = useAsk((state) => state.turns);
  const runningId = useApp((state) => state.recording.meetingId);
  const nearestId = useView(shownMeetingId) ?? runningId;
  // Null until the user picks: a source that opens a meeting must not narrow a conversation about all of them.
  const [wantsOne, setWantsOne] = useState<boolean | null>(null);
  const meetingId = (wantsOne ?? true) ? nearestId : null;
  const [text, setText] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLElement>(null);
  const last = turns.at(-1);
  const isRunning = last?.state === 'running';

  useEffect(() => {
    void loadConversation();
    void setDetail();
    focusAtEnd(field.current);
  }, []);
  // An answer is read from its start, so the question goes to the top.
  useEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: 'start' });
  }, [last?.id, last?.blocks.length]);

  function choose(choice: Omit<Choice, 'label'>): Promise<boolean> {
    if (!nearestId) setWantsOne(false);
    field.current?.focus();
    return ask(choice, meetingId);
  }
  async function submit(): Promise<void> {
    if (!text.trim()) return;
    setText('');
    if (!(await choose({ text }))) setText(text);
  }

  return (
    <aside className="ask" aria-label={t.name}>
      <Head />
      <section ref={list} className="ask-turns" aria-label={t.conversation} tabIndex={0}>
        {turns.length === 0 && (
          <EmptyState icon={MessageCircleQuestion} title={t.emptyTitle} hint={t.emptyHint}>
            <Choices
              choices={t.examples[meetingId ? 'one' : 'all'].map((label) => ({ label, text: label }))}
              onChoose={choose}
            />
          </EmptyState>
        )}
        {turns.map((turn) => (
          <TurnView key={turn.id} turn={turn} onChoose={turn === last ? choose : undefined} />
        ))}
      </section>
      <div className="ask-box">
        <TextareaAutosize
          ref={field}
          aria-label={t.question}
          placeholder={t.placeholder}
          maxRows={6}
          maxLength={MAX_QUESTION_CHARACTERS}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (isEscape(event)) return isRunning ? void act('ask.cancel', {}) : toggleAsk();
            if (!isEnter(event)) return;
            event.preventDefault();
            void submit();
          }}
        />
        <fieldset className="row" aria-label={t.scope}>
          {nearestId && (
            <button className="chip" aria-pressed={meetingId !== null} onClick={() => setWantsOne(true)}>
              {nearestId === runningId ? t.running : t.thisMeeting}
            </button>
          )}
          <button className="chip" aria-pressed={meetingId === null} onClick={() => setWantsOne(false)}>
            {t.all}
          </button>
        </fieldset>
        {isRunning && !text ? (
          <IconButton icon={Square} label={t.stop} onClick={() => void act('ask.cancel', {})} />
        ) : (
          <Button
            look="primary"
            className="icon-only"
            icon={ArrowUp}
            aria-label={t.send}
            disabled={!text.trim()}
            onClick={() => void submit()}
          />
        )}
      </div>
    </aside>
  );
}
