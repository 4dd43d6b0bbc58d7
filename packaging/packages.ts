// Which of the installed packages the app loads. The rest build it, or are for other computers.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { z } from 'zod';
import { ROOT } from '../scripts/project.js';

/** Dependencies of dependencies that Jiyao never reaches. */
const UNREACHED = [
  /^@types\//,
  // Compiling and downloading binaries.
  /^(cmake-js|node-addon-api|unzipper)$/,
  // Only a model file is taken from the package that brings this.
  /^onnxruntime-web$/,
  // Only werift's recorder loads it, which node-av does not use.
  /^mediabunny$/,
  // CUDA would more than double the download, and Vulkan serves the same cards.
  /^@node-llama-cpp\/.*-cuda/,
  new RegExp(`^@node-llama-cpp/(?!\\w+-${process.arch}\\b)`),
  /-(musl|mingw)$/,
];

const Names = z.record(z.string(), z.string()).default({}).transform(Object.keys);
const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string().optional().catch(undefined),
  dependencies: Names,
  optionalDependencies: Names,
});
export type Package = z.infer<typeof Manifest> & { folder: string };

export function readPackage(folder: string): Package {
  return { ...Manifest.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))), folder };
}

/** The dependencies that the bundle names, with theirs. */
export function loadedPackages(): Package[] {
  const bundle = globSync('out/main/*.js', { cwd: ROOT })
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join('\n');
  const found = new Map<string, Package>();

  function add(name: string, parent: string): void {
    const folder = createRequire(join(parent, 'package.json'))
      // With the slash, a package that is named like one of Node's own modules is looked for too.
      .resolve.paths(`${name}/`)
      ?.map((modules) => join(modules, name))
      .find((path) => existsSync(path));
    if (!folder || found.has(folder) || UNREACHED.some((pattern) => pattern.test(name))) return;
    const manifest = readPackage(folder);
    found.set(folder, manifest);
    for (const next of [...manifest.dependencies, ...manifest.optionalDependencies]) add(next, folder);
  }

  for (const name of readPackage(ROOT).dependencies)
    if (bundle.includes(`"${name}"`) || bundle.includes(`"${name}/`)) add(name, ROOT);
  return [...found.values()];
}

/** Names of all other packages. One name may lie in several folders, which the packager arranges anew. */
export function unloadedPackageNames(): string[] {
  const { packages } = z
    .object({ packages: z.record(z.string(), z.object({ dev: z.boolean().optional() })) })
    .parse(JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')));
  const installed = Object.entries(packages)
    .filter(([path, { dev }]) => path !== '' && !dev && existsSync(join(ROOT, path)))
    .map(([path]) => path.split('node_modules/').at(-1)!);
  return [...new Set(installed).difference(new Set(loadedPackages().map(({ name }) => name)))];
}
