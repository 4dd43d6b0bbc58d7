import { forkChild } from '../../src/main/engines/child.ts';
import { Events } from '../../src/main/events.ts';
import { ModelStore } from '../../src/main/models/model-store.ts';
import { modelFolder } from '../../src/main/paths.ts';

const TEST_MODELS = { speech: 'whisper-base', notes: 'smollm2-135m' };

/** A real model from the model folder. The first use downloads it, so call this in `beforeAll`. */
export async function testModel(kind: keyof typeof TEST_MODELS, choice = TEST_MODELS[kind]) {
  const store = new ModelStore({ folder: modelFolder(), spawn: forkChild, events: new Events() });
  try {
    return (await store.ensure(kind, { choice }))!;
  } finally {
    store.close();
  }
}
