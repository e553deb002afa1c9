import { compare, divide, multiply, negate, sign, whole, ZERO, type Fraction } from './fraction.ts';
import { squareRoot } from './powers.ts';
import { ceiling, floor, price, round } from './rounding.ts';

export interface FormulaFunction {
  name: string;
  signature: string;
  help: string;
  parameters: readonly string[];
  fewest: number;
  most: number;
  /** `if` has none: the evaluator works out only the branch that is taken. */
  apply?: (...values: Fraction[]) => Fraction;
}

const MINUTES_IN_HOUR = whole(60n);

function labor(minutes: Fraction, hourlyRate: Fraction): Fraction {
  if (sign(minutes) < 0 || sign(hourlyRate) < 0) return ZERO;
  return divide(multiply(minutes, hourlyRate), MINUTES_IN_HOUR);
}

const DEFINITIONS: readonly (Omit<FormulaFunction, 'signature' | 'most'> & { most?: number })[] = [
  {
    name: 'price',
    parameters: ['value', 'ending', 'direction'],
    fewest: 2,
    help: 'Rounds to an ending such as 0.99: up, down or to the nearer',
    apply: price,
  },
  {
    name: 'round',
    parameters: ['value', 'decimals'],
    fewest: 1,
    help: 'Rounds to a number of decimals',
    apply: round,
  },
  {
    name: 'ceiling',
    parameters: ['value', 'step'],
    fewest: 1,
    help: 'Rounds up to a step such as 0.05',
    apply: ceiling,
  },
  {
    name: 'floor',
    parameters: ['value', 'step'],
    fewest: 1,
    help: 'Rounds down to a step such as 0.05',
    apply: floor,
  },
  {
    name: 'min',
    parameters: ['a', 'b', '…'],
    fewest: 1,
    most: Infinity,
    help: 'The smallest of the values',
    apply: (...values) => values.reduce((least, next) => (compare(next, least) < 0 ? next : least)),
  },
  {
    name: 'max',
    parameters: ['a', 'b', '…'],
    fewest: 1,
    most: Infinity,
    help: 'The largest of the values',
    apply: (...values) => values.reduce((most, next) => (compare(next, most) > 0 ? next : most)),
  },
  {
    name: 'if',
    parameters: ['test', 'then', 'otherwise'],
    fewest: 3,
    help: 'One value when the test holds, another when it does not',
  },
  {
    name: 'labor',
    parameters: ['minutes', 'hourlyRate'],
    fewest: 2,
    help: 'What some minutes of work cost at an hourly rate',
    apply: labor,
  },
  {
    name: 'abs',
    parameters: ['value'],
    fewest: 1,
    help: 'The value without its sign',
    apply: (value) => (value.top < 0n ? negate(value) : value),
  },
  { name: 'sqrt', parameters: ['value'], fewest: 1, help: 'The square root', apply: squareRoot },
];

export const FORMULA_FUNCTIONS: readonly FormulaFunction[] = DEFINITIONS.map((definition) => ({
  ...definition,
  most: definition.most ?? definition.parameters.length,
  signature: `${definition.name}(${definition.parameters.join(', ')})`,
}));

/** Letter case is ignored, because spreadsheets teach people to write `IF` and `MAX`. */
export function findFunction(name: string): FormulaFunction | undefined {
  const wanted = name.toLowerCase();
  return FORMULA_FUNCTIONS.find((candidate) => candidate.name === wanted);
}
