import { createRequire } from 'node:module';

const IDLE_MS = 120_000;

/**
 * Loads a dictionary on its first use, and lets go of it when the notes have been idle. Each takes tens of megabytes,
 * and an imported module can never be unloaded.
 */
export function whileUsed<Value>(load: (require: NodeJS.Require) => Value): () => Value {
  let held: { value: Value; timer: NodeJS.Timeout } | undefined;
  return () => {
    if (!held) {
      const require = createRequire(import.meta.url);
      const loaded = new Set(Object.keys(require.cache));
      held = { value: load(require), timer: setTimeout(() => (held = undefined), IDLE_MS).unref() };
      for (const file of Object.keys(require.cache)) if (!loaded.has(file)) delete require.cache[file];
    }
    held.timer.refresh();
    return held.value;
  };
}
