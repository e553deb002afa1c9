export interface Token {
  kind: 'number' | 'name' | 'variable' | 'operator' | 'punctuation' | 'string' | 'unknown';
  text: string;
  position: number;
}

/** Tried in order. A variable or a string need not be closed: the parser says what is wrong. */
const PATTERNS: readonly [Token['kind'], RegExp][] = [
  ['number', /[\d.]+/y],
  ['name', /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy],
  ['variable', /[{[][\p{L}\p{M}\p{N}_.]*[}\]]?/uy],
  ['punctuation', /[(),]/y],
  ['operator', /\*\*|[-+*/^]|[<>=!]+|[%&|~?:;\\×÷−]+/y],
  ['string', /"[^"]*"?|'[^']*'?|“[^”]*”?/y],
];

function tokenAt(text: string, position: number): Token {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) return { kind, text: match[0], position };
  }
  const [character = ''] = text.slice(position, position + 2);
  return { kind: 'unknown', text: character, position };
}

/** Splits any text without failing, so that the editor can read a half-written formula. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  while (position < text.length) {
    const token = tokenAt(text, position);
    if (token.text.trim() !== '') tokens.push(token);
    position += token.text.length;
  }
  return tokens;
}
