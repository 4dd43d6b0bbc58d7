import { z } from 'zod';

export const ModelKind = z.enum(['speech', 'notes', 'speakers']);
export type ModelKind = z.infer<typeof ModelKind>;

export const ModelInfo = z.object({
  id: z.string(),
  kind: ModelKind,
  name: z.string(),
  /** Bytes on disk once installed, and bytes to download before that. */
  sizeBytes: z.number(),
  downloadBytes: z.number(),
  /** Language codes, or null for a multilingual model. */
  languages: z.array(z.string()).nullable(),
  licence: z.string(),
  installed: z.boolean(),
  /** What this computer uses, or will download, when the settings name no model of this kind. */
  isDefault: z.boolean(),
});
export type ModelInfo = z.infer<typeof ModelInfo>;

export const ModelProgress = z.object({
  id: z.string(),
  name: z.string(),
  stage: z.enum(['downloading', 'converting', 'done']),
  doneBytes: z.number(),
  totalBytes: z.number(),
});
export type ModelProgress = z.infer<typeof ModelProgress>;
