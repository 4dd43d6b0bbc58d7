import { aside, say } from '../compose/blocks.ts';
import { viewOf, type Shaped } from '../compose/views.ts';
import { SURE } from '../intent/classifier.ts';
import type { Picked } from '../model/advice.ts';
import { idsOf, type Plan } from './request.ts';
import { withScope } from './scope.ts';

const hasShape = (data: unknown): data is Shaped =>
  typeof data === 'object' && data !== null && 'shape' in data;

/** Runs the tool that a model picked. A result with no shape is shown as its summary. */
export const pickedPlan =
  ({ tool, input }: Picked): Plan =>
  async (request, run) => {
    const { data, summary } = await run.step(tool, input);
    const blocks = hasShape(data) ? viewOf(data, request) : summary.split('\n').filter(Boolean).map(say);
    return {
      blocks: [aside(request.words.guessed), ...withScope(request, '', blocks)],
      fit: SURE,
      drawnFrom: idsOf(run.context.library.meetings.list()),
    };
  };
