import { add, compare, divide, multiply, ONE, subtract, ZERO, type Fraction } from './fraction.ts';
import { power } from './powers.ts';

export type Operation = (left: Fraction, right: Fraction) => Fraction;
export type Operators = ReadonlyMap<string, Operation>;

function comparison(holds: (order: number) => boolean): Operation {
  return (left, right) => (holds(compare(left, right)) ? ONE : ZERO);
}

export const COMPARISONS: Operators = new Map([
  ['<', comparison((order) => order < 0)],
  ['>', comparison((order) => order > 0)],
  ['<=', comparison((order) => order <= 0)],
  ['>=', comparison((order) => order >= 0)],
  ['=', comparison((order) => order === 0)],
  ['!=', comparison((order) => order !== 0)],
]);

export const SUMS: Operators = new Map([
  ['+', add],
  ['-', subtract],
]);

export const PRODUCTS: Operators = new Map([
  ['*', multiply],
  ['/', divide],
]);

export const POWERS: Operators = new Map([['^', power]]);

export function isOperator(text: string): boolean {
  return [COMPARISONS, SUMS, PRODUCTS, POWERS].some((operators) => operators.has(text));
}
