import { z } from 'zod';
import { RecordingStatus } from '../../../shared/activity.ts';
import { defineTool } from './tool.ts';

export const recordingState = defineTool({
  name: 'recording_state',
  description: 'Tells whether a meeting is being recorded.',
  input: z.object({}),
  output: RecordingStatus.pick({ state: true }),
  run: (_, { recording }) => recording,
  summarize: ({ state }) => state,
});
