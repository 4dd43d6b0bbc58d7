import type { Handlers } from '../../shared/contract.ts';
import { JiyaoError } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';

type Names = 'models.list' | 'models.install' | 'models.cancel' | 'models.remove';

export function modelCommands({ models, settings }: Assistant): Handlers<Names> {
  async function installAll(): Promise<void> {
    const { speechModel, notesModel, remoteModel } = settings.get();
    models.tryAgain();
    await models.ensure('speech', { choice: speechModel });
    await models.ensure('speakers');
    if (notesModel !== 'none' && !remoteModel.enabled) await models.ensure('notes', { choice: notesModel });
  }

  /** The page names ids only, never a file in the current folder that happens to look like one. */
  async function install(id: string): Promise<void> {
    if (!models.list().some((model) => model.id === id))
      throw new JiyaoError('unknown-model', `No such model: ${id}.`);
    await models.add(id);
  }

  return {
    'models.list': () => models.list(),
    'models.install': ({ id }) => (id === null ? installAll() : install(id)),
    'models.cancel': () => models.cancel(),
    'models.remove': ({ id }) => removeModel({ models, settings }, id),
  };
}

/** A setting that named the model goes back to the default; otherwise the next meeting would fail, or download it again. */
export function removeModel({ models, settings }: Pick<Assistant, 'models' | 'settings'>, id: string): void {
  models.remove(id);
  for (const key of ['speechModel', 'notesModel'] as const) {
    if (settings.get()[key] === id) settings.update({ [key]: null });
  }
}
