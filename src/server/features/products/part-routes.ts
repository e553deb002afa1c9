import { z } from 'zod';
import { apiDetail } from '../../../domain/wire/product-api.ts';
import {
  DETAIL_FIELDS,
  product,
  productChanges,
  type Product,
  type ProductChanges,
} from '../../../domain/wire/product.ts';
import { id, idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write, type Actor } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import {
  answers,
  ok,
  PAGE_SIZE,
  pageOf,
  toPage,
  type Page,
  type Routes,
} from '../../http/routes.ts';
import { apiDetailOf } from './api-views.ts';
import { updateProduct } from './commands.ts';
import { loadProduct, loadProducts, productIdsAfter } from './queries.ts';

const paged = z.object({ cursor: idText.optional() });
const tagIds = answers({ tagIds: z.array(id) });
const { attributes, properties } = product.shape;

const detailPayload = productChanges.pick({
  cost: true,
  pieceCost: true,
  ...(Object.fromEntries(DETAIL_FIELDS.map((field) => [field, true])) as Record<
    (typeof DETAIL_FIELDS)[number],
    true
  >),
});

const commaIds = z
  .string()
  .regex(/^\s*([1-9]\d{0,14}\s*(,\s*[1-9]\d{0,14}\s*){0,199})?$/, 'Give tag ids such as 3,7.')
  .transform((list) => list.match(/\d+/g) ?? []);

/** The calls that read or change one part of a product. The product's own calls can do all that these do. */
export const productPartRoutes: Routes = (http, services) => {
  function pageOfParts<Part>(
    actor: Actor,
    cursor: number | undefined,
    partOf: (whole: Product) => Part,
  ): Promise<Page<Part>> {
    return read(services, actor, async (ctx) => {
      const ids = await productIdsAfter(ctx, cursor ?? 0, PAGE_SIZE);
      const { data, next_cursor } = toPage(await loadProducts(ctx, ids));
      return { data: data.map(partOf), next_cursor };
    });
  }

  function change(actor: Actor, productId: number, changes: ProductChanges): Promise<Product> {
    return write(services, actor, async (ctx) => {
      await updateProduct(ctx, productId, changes);
      return loadProduct(ctx, productId);
    });
  }

  http.get(
    '/api/product-details',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: "Every product's details, a page at a time",
        querystring: paged,
        response: answers({ details: pageOf(apiDetail) }),
      },
    },
    async (request) =>
      ok({ details: await pageOfParts(actorOf(request), request.query.cursor, apiDetailOf) }),
  );

  http.get(
    '/api/product-attributes',
    {
      config: { access: 'ProductView' },
      schema: {
        summary: "Every product's attributes and properties, a page at a time",
        querystring: paged,
        response: answers({
          attributes: pageOf(z.object({ product_id: id, attributes, properties })),
        }),
      },
    },
    async (request) =>
      ok({
        attributes: await pageOfParts(actorOf(request), request.query.cursor, (whole) => ({
          product_id: whole.id,
          attributes: whole.attributes,
          properties: whole.properties,
        })),
      }),
  );

  http.put(
    '/api/product-details/:id',
    {
      config: { access: { anyOf: ['ProductEdit', 'CostEdit'] } },
      schema: {
        summary: "Change a product's description and the given details",
        params: idParams,
        body: productChanges
          .pick({ description: true })
          .extend({ payload: detailPayload.optional() }),
        response: answers({ detail: apiDetail }),
      },
    },
    async (request) => {
      const { payload, ...description } = request.body;
      const changes = { ...payload, ...description };
      return ok({
        detail: apiDetailOf(await change(actorOf(request), request.params.id, changes)),
      });
    },
  );

  http.post(
    '/api/product-properties/:id',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: "Replace a product's properties",
        params: idParams,
        body: productChanges.pick({ properties: true }).required(),
        response: answers({ properties }),
      },
    },
    async (request) => {
      const changed = await change(actorOf(request), request.params.id, request.body);
      return ok({ properties: changed.properties });
    },
  );

  http.post(
    '/api/product-tags/:id',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Add tags to a product. Those that it has stay',
        params: idParams,
        body: z.strictObject({ tags: commaIds }),
        response: tagIds,
      },
    },
    async (request) => {
      const tagged = Object.fromEntries(request.body.tags.map((tagId) => [tagId, true]));
      return ok({ tagIds: (await change(actorOf(request), request.params.id, { tagged })).tags });
    },
  );

  http.delete(
    '/api/product-tags/:id/:tagId',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Take a tag off a product',
        params: idParams.extend({ tagId: idText }),
        response: tagIds,
      },
    },
    async (request) => {
      const tagged = { [request.params.tagId]: false };
      return ok({ tagIds: (await change(actorOf(request), request.params.id, { tagged })).tags });
    },
  );
};
