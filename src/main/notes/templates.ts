import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import { Section, type Template } from '../../shared/template.ts';
import { resourcePath } from '../paths.ts';

const GENERAL = 'general';

const HEADINGS: Record<Section, Template['name']> = {
  summary: { en: 'Summary', zh: '摘要' },
  topics: { en: 'Topics', zh: '议题' },
  decision: { en: 'Decisions', zh: '决定' },
  todo: { en: 'To do', zh: '待办' },
  requirement: { en: 'Requirements', zh: '需求' },
  risk: { en: 'Risks', zh: '风险' },
  question: { en: 'Open questions', zh: '待解决的问题' },
};

/** One string serves both languages. */
const Wording = z.union([
  z.string().transform((text) => ({ en: text, zh: text })),
  z.object({ en: z.string(), zh: z.string() }),
]);

const TemplateFile = z.object({
  name: Wording,
  sections: z
    .array(
      z.union([
        Section.transform((section) => ({ section, heading: HEADINGS[section] })),
        z.object({ section: Section, heading: Wording }),
      ]),
    )
    .min(1),
});

/** Each template's file by id. The user's own, in `templates/` of the data folder, replace those of the same name. */
function templateFiles(home: string): Map<string, string> {
  const files = [resourcePath('templates'), join(home, 'templates')]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => /^[^.].*\.json$/.test(basename(file)));
  return new Map(files.map((file) => [basename(file, '.json'), file]));
}

function read(id: string, file: string): Template {
  try {
    return { id, ...TemplateFile.parse(JSON.parse(new TextDecoder().decode(readFileSync(file)))) };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : toProblem(error).message;
    throw new JiyaoError('bad-template', `Correct or remove ${file}: ${cause.replaceAll(/\s+/g, ' ')}`);
  }
}

/** A faulty file is listed under its id with the general sections; using it reports the fault. */
export function listTemplates(home: string): Template[] {
  return [...templateFiles(home)]
    .map(([id, file]) => {
      try {
        return read(id, file);
      } catch {
        return { ...read(id, resourcePath('templates', `${GENERAL}.json`)), name: { en: id, zh: id } };
      }
    })
    .sort((a, b) => Number(b.id === GENERAL) - Number(a.id === GENERAL));
}

/** The general template stands in for one whose file is gone. */
export function templateFor(home: string, id: string): Template {
  const files = templateFiles(home);
  const found = files.has(id) ? id : GENERAL;
  return read(found, files.get(found)!);
}
