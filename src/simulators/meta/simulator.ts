import type { FastifyInstance, FastifyReply } from 'fastify';
import { z } from 'zod';
import { HOUR_MS, MINUTE_MS } from '../../domain/time.ts';
import { randomToken } from '../../server/secrets.ts';
import { jsonOf, refusal, Simulator } from '../simulator.ts';
import { batchRequest, MetaCatalogue } from './catalogue.ts';

const CATALOGUE_ID = '1400000000000001';
const CODES: Partial<Record<number, number>> = { 400: 100, 404: 100, 429: 4 };

const chosenFields = z.object({ fields: z.string().default('id') });
const itemQuery = z.object({
  limit: z.coerce.number().default(25),
  after: z.coerce.number().default(0),
  filter: z.string().optional(),
});
const itemFilter = z.object({ retailer_id: z.object({ eq: z.string() }) });

function graphError(code: number, message: string): object {
  return { error: { message, type: 'OAuthException', code, fbtrace_id: 'Simulated' } };
}

/** The Graph API gives only the fields that were asked for. */
function narrowed(node: Record<string, unknown>, query: unknown): object {
  const names = ['id', ...chosenFields.parse(query).fields.split(',')];
  return Object.fromEntries(names.map((name) => [name, node[name]]));
}

export class MetaSimulator extends Simulator {
  readonly type = 'meta';
  readonly origins = ['https://graph.facebook.com'];
  readonly settings = { catalogId: CATALOGUE_ID, accessToken: randomToken() };
  readonly catalogue = new MetaCatalogue(this.shop, this.clock);
  readonly commerceId = '1700000000000001';
  batchesPerHour = 100;
  /** A batch of more items is too large in bytes. */
  largestBatch = 5000;
  /** When each batch was taken. */
  readonly batchesAtMs: number[] = [];

  protected failureBody(status: number, message: string): object {
    return graphError(CODES[status] ?? 2, message);
  }

  protected addRoutes(http: FastifyInstance): void {
    const path = `/:version/${CATALOGUE_ID}`;
    http.addHook('preHandler', async ({ headers }, reply) => {
      this.catalogue.catchUp();
      if (headers.authorization !== `Bearer ${this.settings.accessToken}`)
        await reply.status(400).send(graphError(190, 'Invalid OAuth access token.'));
    });
    http.setNotFoundHandler(() => {
      throw refusal(400, 'Unsupported request. The object does not exist.');
    });

    http.get(path, ({ query }) => {
      const catalogue = {
        id: CATALOGUE_ID,
        name: this.name,
        product_count: this.shop.listings.size,
        commerce_merchant_settings: { id: this.commerceId },
      };
      return narrowed(catalogue, query);
    });
    http.get(`${path}/products`, ({ query }) => this.#itemPage(query));
    http.post(`${path}/items_batch`, (request, reply) => this.#takeBatch(jsonOf(request), reply));
    http.get(`${path}/check_batch_request_status`, ({ query }) => {
      const status = this.catalogue.statusOf(z.object({ handle: z.string() }).parse(query).handle);
      if (!status) throw refusal(400, 'Invalid handle.');
      return { data: [status] };
    });
  }

  #itemPage(query: unknown): object {
    const { limit, after, filter } = itemQuery.parse(query);
    const wanted = filter && itemFilter.parse(JSON.parse(filter)).retailer_id.eq;
    const items = Array.from(this.shop.listings.values(), (each) =>
      this.catalogue.itemOf(each),
    ).filter(({ retailer_id }) => retailer_id === (wanted ?? retailer_id));
    const end = after + Math.min(limit, this.pageSize);
    return {
      data: items.slice(after, end).map((item) => narrowed(item, query)),
      paging: {
        cursors: { before: String(after), after: String(end) },
        next: end < items.length ? `https://graph.facebook.com/next?after=${end}` : undefined,
      },
    };
  }

  #takeBatch(body: unknown, reply: FastifyReply): object {
    const batch = batchRequest.parse(body);
    const nowMs = this.clock().getTime();
    const recent = this.batchesAtMs.filter((atMs) => atMs > nowMs - HOUR_MS);
    if (recent.length >= this.batchesPerHour) {
      const minutes = Math.ceil(((recent[0] ?? nowMs) + HOUR_MS - nowMs) / MINUTE_MS);
      const usage = { 1: [{ type: 'catalog_batch', estimated_time_to_regain_access: minutes }] };
      reply.status(400).header('x-business-use-case-usage', JSON.stringify(usage));
      return graphError(80014, 'There have been too many calls for the batch uploads.');
    }
    if (batch.requests.length > this.largestBatch) {
      reply.status(500);
      return graphError(1, "Please reduce the amount of data you're asking for.");
    }
    this.batchesAtMs.push(nowMs);
    return this.catalogue.submit(batch);
  }
}
