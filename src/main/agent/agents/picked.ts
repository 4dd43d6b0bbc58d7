import { aside, say } from '../compose/blocks.ts';
import { viewOf, type Shaped } from '../compose/views.ts';
import { SURE } from '../intent/classifier.ts';
import type { Picked } from '../model-planner.ts';
import { call } from '../plan.ts';
import type { ToolContext } from '../tools/tool.ts';
import { withScope, type Job, type Request } from './job.ts';

const hasShape = (data: unknown): data is Shaped =>
  typeof data === 'object' && data !== null && 'shape' in data;

/** Runs the tool that a model picked. A result with no shape is shown as its summary. */
export function pickedJob(request: Request, { tool, input }: Picked, { library }: ToolContext): Job {
  const step = call(tool, () => input);
  return {
    plan: step,
    reply() {
      const { data, summary } = step.result!;
      const blocks = hasShape(data) ? viewOf(data, request) : summary.split('\n').filter(Boolean).map(say);
      return {
        blocks: [aside(request.words.guessed), ...withScope(request, '', blocks)],
        fit: SURE,
        drawnFrom: library.meetings.list().map(({ id }) => id),
      };
    },
  };
}
