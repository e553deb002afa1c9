import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileFormula, evaluateFormula } from '../../src/domain/formula/formula.ts';
import { referenceFile } from './reference.ts';

const cases = JSON.parse(readFileSync(referenceFile('cases/formulas.json'), 'utf8'));

function run({ formula, variables = {} }) {
  const compiled = compileFormula(formula);
  return compiled.ok ? evaluateFormula(compiled.formula, (name) => variables[name]) : compiled;
}

test.for(cases.filter(({ error }) => !error))('$formula gives $result', (example) => {
  expect(run(example)).toEqual({ ok: true, value: example.result });
});

test.for(cases.filter(({ error }) => error))('$formula fails with $error', (example) => {
  // A case may allow several messages, and ours go on to name the cause.
  const opening = new RegExp(`^(${example.error.split(', or ').join('|')})`, 'i');
  expect(run(example)).toMatchObject({
    ok: false,
    error: { message: expect.stringMatching(opening) },
  });
});
