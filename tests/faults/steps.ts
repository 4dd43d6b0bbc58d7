import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Sqlite from 'better-sqlite3';

function after(owner, names, onStep) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      if (result instanceof Promise) return result.finally(onStep);
      onStep(this);
      return result;
    };
  }
}

/** Calls `onStep` after each thing that this process does to its files or its database. */
export function watchSteps(onStep) {
  const changes = ['writeFile', 'rename', 'rm', 'mkdir', 'truncate'];
  after(
    fs,
    changes.map((name) => `${name}Sync`),
    onStep,
  );
  after(fs.promises, changes, onStep);
  syncBuiltinESMExports();
  after(Sqlite.prototype, ['exec', 'pragma'], onStep);
  // Inside a transaction, every moment leaves the same on the disk.
  const statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));
  after(statement, ['run'], ({ database }) => database.inTransaction || onStep());
}
