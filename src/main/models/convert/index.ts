import { z } from 'zod';
import type { Workbench } from '../workbench.ts';
import { cannotConvert, readJson } from './checkpoint.ts';
import { field } from './gguf.ts';
import { checkLlama, LlamaConfig, planLlama } from './llama.ts';
import { partBytes, render, type Part } from './output.ts';
import { planWhisper, WhisperConfig } from './whisper.ts';

export interface ModelCard {
  name: string;
  languages: string[] | null;
}

export async function readConfig(
  folder: string,
): Promise<z.infer<typeof WhisperConfig> | z.infer<typeof LlamaConfig>> {
  const { model_type: type } = await readJson(folder, 'config.json', z.object({ model_type: z.string() }));
  const schema = [WhisperConfig, LlamaConfig].find(({ shape }) => shape.model_type.safeParse(type).success);
  if (schema) return readJson(folder, 'config.json', schema);
  throw cannotConvert(
    `It is a "${type}" model; Whisper, Llama, Mistral, Qwen2 and SmolLM3 can be converted.`,
  );
}

/** Needs no weights, so that an unusable checkpoint is refused before they are downloaded. */
export async function checkConvertible(folder: string): Promise<void> {
  const config = await readConfig(folder);
  if (config.model_type !== 'whisper') await checkLlama(folder, config);
}

async function plan(folder: string, { name, languages }: ModelCard): Promise<Part[]> {
  const config = await readConfig(folder);
  if (config.model_type === 'whisper') return planWhisper(folder, config);
  return planLlama(folder, config, {
    'general.name': field.text(name),
    ...(languages && { 'general.languages': field.texts(languages) }),
  });
}

/** Converts the checkpoint in `folder`, and returns the path of the result in the workbench. */
export async function convert(folder: string, card: ModelCard, bench: Workbench): Promise<string> {
  const parts = await plan(folder, card);
  return bench.write(
    render(parts),
    parts.reduce((sum, part) => sum + partBytes(part), 0),
  );
}
