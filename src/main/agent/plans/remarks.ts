import { profileOf } from '../../memory/profile.ts';
import type { Remark } from '../intent/remarks.ts';
import { justSay, type Plan } from './request.ts';
import { carryOut, undo } from './update.ts';

export const remarkPlan =
  (remark: Remark): Plan =>
  async (request, run) => {
    const { words, earlier, question } = request;
    switch (remark.type) {
      case 'standing':
        return justSay(words.noted);
      case 'decline':
        return justSay(words.edit.declined);
      case 'confirm':
        return carryOut(request, run, earlier[0]?.focus.pending ?? [], words.edit.confirmed);
      case 'undo':
        return undo(request, run);
      case 'name': {
        profileOf(run.context.library.db, { name: remark.name });
        // The question that led to "who are you?" can now be answered properly.
        const last = earlier[0]?.turn;
        const again = last?.choices.some(({ text }) => text === question) ? [last.question] : [];
        return justSay(
          words.greeted(remark.name),
          again.map((text) => ({ label: text, text })),
        );
      }
    }
  };
