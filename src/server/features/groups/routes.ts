import { groupSku } from '../../../domain/products/groups.ts';
import { apiGroup, type ApiGroup } from '../../../domain/wire/product-api.ts';
import { newGroup } from '../../../domain/wire/product.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { read, write, type ReadContext } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { dissolveGroup, groupProducts, updateGroup } from './commands.ts';
import { loadGroup, variantIds } from './queries.ts';

const response = answers({ group: apiGroup });
const config = { access: 'ProductEdit' } as const;

async function showGroup(ctx: ReadContext, id: number): Promise<ApiGroup> {
  const group = await loadGroup(ctx, id);
  const sku = groupSku((await loadConfig(ctx)).group_sku_pattern, group.base_sku);
  return { ...group, sku, product_ids: await variantIds(ctx, id) };
}

export const groupRoutes: Routes = (http, services) => {
  http.get(
    '/api/product-groups/:id',
    {
      config: { access: 'ProductView' },
      schema: { summary: 'One group of variants', params: idParams, response },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ group: await showGroup(ctx, request.params.id) }),
      ),
  );

  http.post(
    '/api/product-groups',
    {
      config,
      schema: {
        summary: 'Group products as variants. A group with this title and base SKU is added to',
        body: newGroup,
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ group: await showGroup(ctx, await groupProducts(ctx, request.body)) }),
      ),
  );

  http.put(
    '/api/product-groups/:id',
    {
      config,
      schema: {
        summary: 'Rename a group, or replace its list of variants',
        params: idParams,
        body: newGroup.partial(),
        response,
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await updateGroup(ctx, request.params.id, request.body);
        return ok({ group: await showGroup(ctx, request.params.id) });
      }),
  );

  http.delete(
    '/api/product-groups/:id',
    {
      config,
      schema: {
        summary: 'Dissolve a group. Its products stay',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => dissolveGroup(ctx, request.params.id));
      return ok({});
    },
  );
};
