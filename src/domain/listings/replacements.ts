export interface Replacement {
  replace: string;
  with: string;
}

function isShortTexts(list: unknown): list is string[] {
  return (
    Array.isArray(list) && list.every((each) => typeof each === 'string' && each.length <= 100)
  );
}

/** Reads a setting's text, as in `{"replace": ["_"], "with": ["-"]}`. Undefined if it is not of that form. */
export function parseReplacements(text: string): Replacement[] | undefined {
  try {
    const { replace: from, with: to } = JSON.parse(text) as Record<string, unknown>;
    if (!isShortTexts(from) || !isShortTexts(to)) return undefined;
    return from.map((replace, index) => ({ replace, with: to[index] ?? '' }));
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

/** Both sides are plain text. The result is cut short before it can grow without end. */
export function applyReplacements(text: string, rows: readonly Replacement[]): string {
  return rows.reduce(
    (result, row) => result.split(row.replace).join(row.with).slice(0, 1000),
    text,
  );
}
