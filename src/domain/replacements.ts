import { z } from 'zod';

export interface Replacement {
  replace: string;
  with: string;
}

const texts = z.array(z.string().max(100));
const lists = z.object({ replace: texts, with: texts });

/** Reads a setting's text, as in `{"replace": ["_"], "with": ["-"]}`. Undefined if it is not of that form. */
export function parseReplacements(text: string): Replacement[] | undefined {
  try {
    const given = lists.parse(JSON.parse(text));
    return given.replace.map((replace, index) => ({ replace, with: given.with[index] ?? '' }));
  } catch {
    return undefined;
  }
}

export function formatReplacements(rows: readonly Replacement[]): string {
  if (rows.length === 0) return '';
  return JSON.stringify({
    replace: rows.map((row) => row.replace),
    with: rows.map((row) => row.with),
  });
}

export const replacementsSetting = z.string().transform((text, context) => {
  const rows = parseReplacements(text);
  if (rows?.every(({ replace }) => replace !== '')) return rows;
  const message = rows
    ? 'Each replacement needs a text to replace.'
    : 'Give short replacements, as {"replace": ["_"], "with": ["-"]}.';
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

/** Both sides are plain text. The result is cut short before it can grow without end. */
export function applyReplacements(text: string, rows: readonly Replacement[]): string {
  return rows.reduce(
    (result, row) => result.split(row.replace).join(row.with).slice(0, 1000),
    text,
  );
}
