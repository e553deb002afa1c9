export interface Span {
  start: number;
  end: number;
}

/**
 * Finds a pattern in a text, regardless of case. `?` is any one character and `*` any run of them.
 * Each piece between stars is looked for once, after the piece before it. Nothing backtracks, so
 * the work is at most the text's length times the pattern's.
 */
export function wildcardFinder(pattern: string): (text: string, from: number) => Span | undefined {
  const pieces = pattern
    .split('*')
    .filter((piece) => piece !== '')
    .map((piece) => new RegExp(escapeAllButQuestionMarks(piece).replaceAll('?', '.'), 'gisu'));

  return (text, from) => {
    let start = pattern.startsWith('*') ? from : undefined;
    let end = from;
    for (const piece of pieces) {
      piece.lastIndex = end;
      const found = piece.exec(text);
      if (!found) return undefined;
      start ??= found.index;
      end = piece.lastIndex;
    }
    if (pattern.endsWith('*')) end = text.length;
    return start === undefined || end <= start ? undefined : { start, end };
  };
}

function escapeAllButQuestionMarks(text: string): string {
  return text.replace(/[\\^$.+()[\]{}|/]/g, '\\$&');
}
