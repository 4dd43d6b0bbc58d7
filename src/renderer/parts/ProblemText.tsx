import { useState, type ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import { explain, useStrings } from '../strings/index.ts';

/** A failure in the interface's language, with the core's exact line one click away. */
export function ProblemText({ problem }: { problem: Problem }): ReactNode {
  const t = useStrings().common;
  const [isOpen, setOpen] = useState(false);
  const sentence = explain(problem);
  if (sentence === problem.message) return sentence;
  return (
    <>
      {sentence}{' '}
      <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {t.details}
      </button>
      {isOpen && (
        <small className="problem-detail" lang="en">
          {problem.message}
        </small>
      )}
    </>
  );
}
