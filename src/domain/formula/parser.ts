import { FORMULA_CONSTANTS } from './constants.ts';
import { readDecimal } from './decimal-text.ts';
import { FormulaFailure, located } from './failure.ts';
import { negate, type Fraction } from './fraction.ts';
import { findFunction, type FormulaFunction } from './functions.ts';
import {
  COMPARISONS,
  POWERS,
  PRODUCTS,
  SUMS,
  type Operation,
  type Operators,
} from './operators.ts';
import { tokenize, type Token } from './tokens.ts';
import { checkWellFormed } from './well-formed.ts';

export const MAX_FORMULA_LENGTH = 2000;
const MAX_DEPTH = 50;

/** No name outside `FORMULA_FUNCTIONS` can be called. These merely get a sterner message. */
const BLACKLIST = new Set(['constructor', 'eval', 'evaluate', 'function', 'import', 'require']);
const BARE_VARIABLE = /^(VAR_.+|\p{L})$/u;

export type Expression = { position: number } & (
  | { kind: 'number'; value: Fraction }
  | { kind: 'variable'; name: string }
  | { kind: 'operation'; apply: Operation; left: Expression; right: Expression }
  | { kind: 'call'; apply: (...values: Fraction[]) => Fraction; inputs: Expression[] }
  | { kind: 'choice'; test: Expression; yes: Expression; no: Expression }
);

interface Reader {
  /** Last first, so that `pop` takes the next. */
  tokens: Token[];
  previous: Token | undefined;
  depth: number;
  variables: Set<string>;
}

function peek(reader: Reader): Token | undefined {
  return reader.tokens.at(-1);
}

function take(reader: Reader): void {
  reader.previous = reader.tokens.pop();
}

function takeIf(reader: Reader, text: string): boolean {
  const found = peek(reader)?.text === text;
  if (found) take(reader);
  return found;
}

function takeOperator(
  reader: Reader,
  operators: Operators,
): { apply: Operation; position: number } | undefined {
  const token = peek(reader);
  const apply = token && operators.get(token.text);
  if (!apply) return undefined;
  take(reader);
  return { apply, position: token.position };
}

function nested<Result>(reader: Reader, parse: (reader: Reader) => Result): Result {
  if (++reader.depth > MAX_DEPTH)
    throw new FormulaFailure(
      `Formula is nested more than ${MAX_DEPTH} levels deep`,
      reader.previous?.position,
    );
  const result = parse(reader);
  reader.depth--;
  return result;
}

/** After a whole expression, only the end of the text or of its parentheses may follow. */
function finish(reader: Reader): void {
  const token = peek(reader);
  if (!token || takeIf(reader, ')')) return;
  const problem =
    token.text === ','
      ? 'a comma only separates a function’s values; write decimals with a point'
      : `an operator is missing before ${token.text}`;
  throw new FormulaFailure(`Could not parse formula: ${problem}`, token.position);
}

function missingValue(reader: Reader): FormulaFailure {
  const next = peek(reader);
  const operator = [next, reader.previous].find((token) => token?.kind === 'operator');
  if (!operator) return new FormulaFailure('No expression given', next?.position);
  const side = operator === next ? 'before' : 'after';
  return new FormulaFailure(
    `Wrong operator position: ${operator.text} needs a value ${side} it`,
    operator.position,
  );
}

function parseNumber({ text, position }: Token): Expression {
  let value: Fraction | null;
  try {
    value = readDecimal(text);
  } catch (error) {
    throw located(error, position);
  }
  if (!value)
    throw new FormulaFailure(`Could not parse formula: ${text} is not a number`, position);
  return { kind: 'number', value, position };
}

function variable(reader: Reader, name: string, position: number): Expression {
  reader.variables.add(name);
  return { kind: 'variable', name, position };
}

function parseInputs(reader: Reader): Expression[] {
  if (takeIf(reader, ')')) return [];
  const inputs = [parseComparison(reader)];
  while (takeIf(reader, ',')) inputs.push(parseComparison(reader));
  finish(reader);
  return inputs;
}

function wrongCount({ signature, fewest, most }: FormulaFunction): string {
  let count = `${fewest} or ${most}`;
  if (most === fewest) count = String(fewest);
  if (most === Infinity) count = `${fewest} or more`;
  return `Wrong number of values: ${signature} takes ${count}`;
}

function parseCall(reader: Reader, { text, position }: Token): Expression {
  const called = findFunction(text);
  if (!called) {
    const blacklisted = BLACKLIST.has(text.toLowerCase());
    const problem = blacklisted ? 'Blacklisted function called' : 'Function not found';
    throw new FormulaFailure(`${problem}: ${text}`, position);
  }

  const inputs = nested(reader, parseInputs);
  if (inputs.length < called.fewest || inputs.length > called.most)
    throw new FormulaFailure(wrongCount(called), position);
  if (called.apply) return { kind: 'call', apply: called.apply, inputs, position };
  const [test, yes, no] = inputs as [Expression, Expression, Expression];
  return { kind: 'choice', test, yes, no, position };
}

function parseName(reader: Reader, token: Token): Expression {
  if (takeIf(reader, '(')) return parseCall(reader, token);

  const { text, position } = token;
  const constant = FORMULA_CONSTANTS.find(({ name }) => name === text);
  if (constant) return { kind: 'number', value: constant.value(), position };
  if (BARE_VARIABLE.test(text)) return variable(reader, text, position);
  if (findFunction(text))
    throw new FormulaFailure(
      `Wrong character for function: ${text} needs ( after it. A variable is written {${text}}`,
      position,
    );
  throw new FormulaFailure(
    `Could not parse formula: ${text} is unknown. A variable is written {${text}}`,
    position,
  );
}

function parseValue(reader: Reader): Expression {
  if (takeIf(reader, '(')) {
    const inner = nested(reader, parseComparison);
    finish(reader);
    return inner;
  }

  const token = peek(reader);
  if (!token || token.kind === 'operator' || token.kind === 'punctuation')
    throw missingValue(reader);
  take(reader);
  if (token.kind === 'number') return parseNumber(token);
  if (token.kind === 'name') return parseName(reader, token);
  return variable(reader, token.text.slice(1, -1), token.position);
}

function parsePower(reader: Reader): Expression {
  const left = parseValue(reader);
  const operator = takeOperator(reader, POWERS);
  if (!operator) return left;
  return { kind: 'operation', ...operator, left, right: nested(reader, parseSigned) };
}

function parseSigned(reader: Reader): Expression {
  let negative = false;
  while (takeOperator(reader, SUMS)) if (reader.previous?.text === '-') negative = !negative;
  const value = parsePower(reader);
  if (!negative) return value;
  return { kind: 'call', apply: negate, inputs: [value], position: value.position };
}

function parseChain(
  reader: Reader,
  operators: Operators,
  parseSide: (reader: Reader) => Expression,
): Expression {
  let left = parseSide(reader);
  for (;;) {
    const operator = takeOperator(reader, operators);
    if (!operator) return left;
    left = { kind: 'operation', ...operator, left, right: parseSide(reader) };
  }
}

function parseProduct(reader: Reader): Expression {
  return parseChain(reader, PRODUCTS, parseSigned);
}

function parseSum(reader: Reader): Expression {
  return parseChain(reader, SUMS, parseProduct);
}

function parseComparison(reader: Reader): Expression {
  const left = parseSum(reader);
  const operator = takeOperator(reader, COMPARISONS);
  if (!operator) return left;
  const right = parseSum(reader);

  // Read from the left, `1 < x < 5` would hold for every x and set a wrong price without a word.
  const another = takeOperator(reader, COMPARISONS);
  if (another)
    throw new FormulaFailure(
      'Wrong operator position: compare two values at a time, as in (1 < x) * (x < 5)',
      another.position,
    );
  return { kind: 'operation', ...operator, left, right };
}

/** Throws a `FormulaFailure` for text that is not a formula. */
export function parseFormula(text: string): { root: Expression; variables: string[] } {
  if (text.length > MAX_FORMULA_LENGTH)
    throw new FormulaFailure('Formula is longer than 2,000 characters', MAX_FORMULA_LENGTH);
  const tokens = tokenize(text);
  checkWellFormed(tokens, text);

  const variables = new Set<string>();
  const reader: Reader = { tokens: tokens.toReversed(), previous: undefined, depth: 0, variables };
  const root = parseComparison(reader);
  finish(reader);
  return { root, variables: [...variables] };
}
