import { z } from 'zod';
import { component, stockMovement } from '../../../domain/wire/product.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { setComponents } from './commands.ts';
import { loadMovements } from './queries.ts';

const LEDGER_PAGE_SIZE = 100;

export const stockRoutes: Routes = (http, services) => {
  http.get(
    '/api/products/:id/movements',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: "A product's stock ledger, newest first",
        params: idParams,
        querystring: z.object({
          cursor: idText.optional(),
          perPage: idText.pipe(z.int().max(LEDGER_PAGE_SIZE)).default(LEDGER_PAGE_SIZE),
        }),
        response: answers({ movements: pageOf(stockMovement) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const page = { before: request.query.cursor, size: request.query.perPage };
        return ok({
          movements: toPage(await loadMovements(ctx, request.params.id, page), page.size),
        });
      }),
  );

  http.post(
    '/api/product-components/:id',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Make a product a pack of these components, or with none an ordinary product',
        params: idParams,
        body: z.strictObject({ components: z.array(component).max(200) }),
        response: answers({ components: z.array(component) }),
      },
    },
    async (request) => {
      const { components } = request.body;
      await write(services, actorOf(request), (ctx) =>
        setComponents(ctx, request.params.id, components),
      );
      return ok({ components });
    },
  );
};
