import { z } from 'zod';

/** A worker's methods. Each side parses what it receives. */
export type WorkerApi = Record<string, { input: z.ZodType; output: z.ZodType; progress?: z.ZodType }>;

export type Input<Api extends WorkerApi, Method extends keyof Api> = z.infer<Api[Method]['input']>;
export type Output<Api extends WorkerApi, Method extends keyof Api> = z.infer<Api[Method]['output']>;
export type Progress<Api extends WorkerApi, Method extends keyof Api> = z.infer<Api[Method]['progress']>;

const id = z.number();

export const Request = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id, method: z.string(), input: z.unknown() }),
  z.object({ type: z.literal('cancel'), id }),
]);
export type Request = z.infer<typeof Request>;

export const Response = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), id, value: z.unknown().optional() }),
  z.object({ type: z.literal('result'), id, value: z.unknown().optional() }),
  z.object({ type: z.literal('error'), id, code: z.string(), message: z.string() }),
]);
export type Response = z.infer<typeof Response>;
