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

/** A kill can cut a write short, so each is made in two halves with a step between. */
function tearWrites(onStep) {
  const { writeFileSync } = fs;
  fs.writeFileSync = (file, data, options) => {
    const bytes = typeof data === 'string' ? Buffer.from(data) : Buffer.copyBytesFrom(data);
    const half = bytes.length >> 1;
    writeFileSync(file, bytes.subarray(0, half), options);
    onStep();
    writeFileSync(file, bytes.subarray(half), { flag: 'a' });
  };
}

/** Calls `onStep` after each thing that this process does to its files or its database. */
export function watchSteps(onStep) {
  tearWrites(onStep);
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
