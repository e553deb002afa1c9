import { z } from 'zod';
import { compileFormula, evaluateFormula } from '../../../domain/formula/formula.ts';
import { Refusal } from '../../../domain/refusal.ts';
import {
  assignment,
  calculationChanges,
  countedCalculation,
  newCalculation,
  type CountedCalculation,
} from '../../../domain/wire/calculation.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { assignCalculators } from './assign.ts';
import { createCalculation, deleteCalculation, updateCalculation } from './commands.ts';
import { loadCalculation, loadCalculations, withUsage } from './queries.ts';

const saved = answers({ calculation: countedCalculation, task: task.optional() });

export const pricingRoutes: Routes = (http, services) => {
  http.get(
    '/api/calculations',
    {
      config: { access: 'CalculatorView' },
      schema: {
        summary: 'All calculators, with how much each is used',
        response: answers({ calculations: z.array(countedCalculation) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const calculations: CountedCalculation[] = [];
        for (const each of await loadCalculations(ctx))
          calculations.push(await withUsage(ctx, each));
        return ok({ calculations });
      }),
  );

  http.post(
    '/api/calculations',
    {
      config: { access: 'CalculatorCreate' },
      schema: { summary: 'Create a calculator', body: newCalculation, response: saved },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { id, task } = await createCalculation(ctx, request.body);
        return ok({ calculation: await withUsage(ctx, await loadCalculation(ctx, id)), task });
      }),
  );

  http.put(
    '/api/calculations/:id',
    {
      config: { access: 'CalculatorEdit' },
      schema: {
        summary: 'Change a calculator, and reprice if its formula or channels changed',
        params: idParams,
        body: calculationChanges,
        response: saved,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { id, task } = await updateCalculation(ctx, request.params.id, request.body);
        return ok({ calculation: await withUsage(ctx, await loadCalculation(ctx, id)), task });
      }),
  );

  http.delete(
    '/api/calculations/:id',
    {
      config: { access: 'CalculatorDelete' },
      schema: {
        summary: 'Delete a calculator. What it priced keeps its last amount',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deleteCalculation(ctx, request.params.id));
      return ok({});
    },
  );

  http.post(
    '/api/calculations/assign',
    {
      config: { access: { anyOf: ['PriceEdit', 'CostEdit'] } },
      schema: {
        summary: 'Give many products their calculators, and reprice',
        body: assignment,
        response: answers({ task: task.optional() }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await assignCalculators(ctx, request.body) }),
      ),
  );

  http.post(
    '/api/calculations/preview',
    {
      config: { access: 'CalculatorView' },
      schema: {
        summary: "Evaluate a formula, unrounded, with these variables and the account's constants",
        body: z.strictObject({
          formula: z.string(),
          variables: z
            .record(
              z.string(),
              z.union([z.string().max(200), z.number(), z.null()], 'Give a number.'),
            )
            .optional(),
        }),
        response: answers({ result: z.string() }),
      },
    },
    async (request) => {
      const { body } = request;
      const { constants } = await read(services, actorOf(request), loadConfig);
      const values = new Map(Object.entries({ ...constants, ...body.variables }));
      const compiled = compileFormula(body.formula);
      const result = compiled.ok
        ? evaluateFormula(compiled.formula, (name) => values.get(name))
        : compiled;
      if (result.ok) return ok({ result: result.value });
      throw new Refusal('invalid_input', result.error.message, { formula: [result.error.message] });
    },
  );
};
