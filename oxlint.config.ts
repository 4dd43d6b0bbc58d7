import { defineConfig, type OxlintOverride } from 'oxlint';

/** For each folder of src/main, the folders that it may import. */
const core = {
  engines: [],
  models: ['engines'],
  memory: [],
  formats: [],
  speech: ['engines'],
  notes: ['engines', 'memory'],
  recording: ['engines', 'speech', 'memory'],
  jobs: ['engines', 'models', 'speech', 'notes', 'memory', 'formats', 'recording'],
  upkeep: ['engines', 'memory', 'notes', 'jobs'],
  agent: ['engines', 'notes', 'memory', 'formats'],
};
const coreFolders = Object.keys(core);
const layers: Record<string, string[]> = {
  ...core,
  commands: coreFolders,
  page: [...coreFolders, 'commands'],
  web: [...coreFolders, 'commands', 'page'],
  cli: [...coreFolders, 'commands', 'web'],
  desktop: [...coreFolders, 'commands', 'page'],
};

/** The folders of src/main/agent. Each may import those before it. */
const agentFolders = 'text search intent tools orchestrator compose model plans clipboard'.split(' ');

function forbid(files: string[], group: string[], message: string): OxlintOverride {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] } };
}

function barredFrom(folder: string): string[] {
  const others = Object.keys(layers).filter((other) => other !== folder && !layers[folder]!.includes(other));
  return [
    ...others.flatMap((other) => [`../${other}/**`, `../../${other}/**`]),
    ...(folder === 'desktop' ? [] : ['electron']),
    ...(folder in core ? ['**/assistant.ts'] : []),
    '**/renderer/**',
  ];
}

const layerRule = ([folder, allowed]: [string, string[]]): OxlintOverride =>
  forbid(
    [`src/main/${folder}/**`],
    barredFrom(folder),
    `${folder}/ may import only: ${['shared', ...allowed].join(', ')}.`,
  );

/** It repeats what is barred from all of agent/, as a later override replaces an earlier one. */
const agentRule = (folder: string, index: number): OxlintOverride =>
  forbid(
    [`src/main/agent/${folder}/**`],
    [...barredFrom('agent'), '../*.ts', ...agentFolders.slice(index + 1).map((later) => `../${later}/**`)],
    `agent/${folder}/ may import only: ${['shared', ...core.agent, ...agentFolders.slice(0, index)].join(', ')}.`,
  );

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  rules: { 'import/no-cycle': 'error', 'typescript/no-explicit-any': 'error', eqeqeq: 'error' },
  overrides: [
    // A region that scrolls must be reachable by keyboard.
    {
      files: ['src/renderer/**'],
      rules: { 'jsx-a11y/no-noninteractive-tabindex': ['error', { tags: ['section'] }] },
    },
    {
      files: ['src/**'],
      rules: { 'typescript/explicit-function-return-type': ['error', { allowExpressions: true }] },
    },
    ...Object.entries(layers).map(layerRule),
    ...agentFolders.map(agentRule),
    // A worker entry is a process of its own, so it may run the code that its job belongs to.
    forbid(
      ['src/main/engines/*-worker.ts'],
      ['electron', '../memory/**'],
      'Workers own no library and no window.',
    ),
    forbid(
      ['src/shared/**'],
      ['**/main/**', '**/renderer/**', 'node:*', 'electron'],
      'shared/ runs everywhere.',
    ),
    forbid(['src/renderer/**'], ['**/main/**', 'node:*', 'electron'], 'The page may import only shared/.'),
    forbid(['src/preload/**'], ['**/main/**', '**/renderer/**', 'node:*'], 'The preload is sandboxed.'),
  ],
});
