import { z } from 'zod';
import { defineTool, Recording } from './tool.ts';

export const recordingState = defineTool({
  name: 'recording_state',
  description: 'Tells whether a meeting is being recorded.',
  input: z.object({}),
  output: Recording,
  run: (_, { recording }) => recording,
  summarize: ({ state }) => state,
});
