import { z } from 'zod';
import { cannotConvert, readJson } from './checkpoint.ts';
import { field } from './gguf.ts';
import { LlamaConfig, planLlama } from './llama.ts';
import type { Part } from './output.ts';
import { planWhisper, WhisperConfig } from './whisper.ts';

export interface ModelCard {
  name: string;
  languages: string[] | null;
}

/** Reads config.json alone, so that an unusable checkpoint is refused before its weights are downloaded. */
export async function readConfig(
  folder: string,
): Promise<z.infer<typeof WhisperConfig> | z.infer<typeof LlamaConfig>> {
  const { model_type: type } = await readJson(folder, 'config.json', z.object({ model_type: z.string() }));
  const schema = [WhisperConfig, LlamaConfig].find(({ shape }) => shape.model_type.safeParse(type).success);
  if (schema) return readJson(folder, 'config.json', schema);
  throw cannotConvert(`It is a "${type}" model; Whisper, Llama, Mistral and Qwen2 can be converted.`);
}

export async function planConversion(folder: string, { name, languages }: ModelCard): Promise<Part[]> {
  const config = await readConfig(folder);
  if (config.model_type === 'whisper') return planWhisper(folder, config);
  return planLlama(folder, config, {
    'general.name': field.text(name),
    ...(languages && { 'general.languages': field.texts(languages) }),
  });
}
