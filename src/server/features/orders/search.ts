import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import { methodMatcher } from '../../../domain/orders/matcher.ts';
import { buyerSpellings, trackingText } from '../../../domain/orders/search-text.ts';
import { periodOf, SEARCH_DATES, wordsIn, type SearchDate } from '../../../domain/orders/search.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { idText, instant, orderStatus, text } from '../../../domain/wire/scalars.ts';
import { can, requirePermission, type ReadContext } from '../../context.ts';
import { isAnyOf } from '../../db/any-of.ts';
import type { Tables } from '../../db/tables.ts';
import { PAGE_SIZE } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { loadOrders } from './queries.ts';

const DATE_HELP = 'Give a day such as 2026-03-01, or a date and time.';
const date = z.union([z.iso.date().regex(/^[12]/, DATE_HELP), instant], DATE_HELP);

const filters = z.object({
  q: text(200).describe("Words in the order's number, buyer, items or tracking numbers"),
  status: z
    .string()
    .transform((list) => list.split('|').map(Number))
    .pipe(z.array(orderStatus))
    .describe('Status values joined by |'),
  useDate: z
    .enum([...SEARCH_DATES, 'true', '1', 'false', '0'])
    .describe('Which date the range is about: created by default. false ignores the range'),
  dateStart: date,
  dateEnd: date,
  channel: idText,
  externalId: text(200).describe("The channel's id for the order, or its number"),
  shipping: text(200).describe(
    'Part of the shipping method, as the channel wrote it or as it is shown',
  ),
  product: idText,
  buyer: text(200).describe('Words in the name, address, phone or e-mail. Needs PiiView'),
  sku: text(200),
  tracking: text(200),
  closedBefore: instant,
  cursor: idText,
});

export const orderQuery = filters.partial().extend({
  perPage: idText
    .pipe(z.number().max(PAGE_SIZE, `A page has at most ${PAGE_SIZE} orders.`))
    .default(100),
});
type OrderQuery = z.output<typeof orderQuery>;

type Builder = ExpressionBuilder<Tables, 'orders'>;
type Condition = Expression<SqlBool>;

const DATE_COLUMNS = {
  created: 'created_at',
  shipped: 'shipped_at',
  updated: 'updated_at',
  shipBy: 'ship_by',
} as const satisfies Record<SearchDate, string>;

/** Both databases lower the letters A to Z alone, so the pattern must be treated likewise. */
function contains(column: string, part: string): Condition {
  const lowered = part.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const pattern = `%${lowered.replace(/[!%_]/g, '!$&')}%`;
  return sql<SqlBool>`lower(${sql.ref(column)}) like ${pattern} escape '!'`;
}

function hasLine(eb: Builder, condition: Condition): Condition {
  return eb.exists(
    eb
      .selectFrom('order_lines')
      .select('id')
      .whereRef('order_id', '=', 'orders.id')
      .where(condition),
  );
}

const hasBuyer = (eb: Builder, word: string): Condition =>
  eb.or(buyerSpellings(word).map((spelling) => contains('buyer_search', spelling)));
const hasTracking = (number: string): Condition =>
  contains('tracking_search', trackingText([{ number }]));

function hasWord(ctx: ReadContext, eb: Builder, word: string): Condition {
  return eb.or([
    contains('number', word),
    eb('external_id', '=', word),
    hasTracking(word),
    // Which orders a name finds would give the buyer away.
    ...(can(ctx, 'PiiView') ? [hasBuyer(eb, word)] : []),
    hasLine(eb, eb.or([contains('sku', word), contains('title', word)])),
  ]);
}

/** The account's rules are not SQL, so they are run here, on each wording that its orders have. */
async function matchingMethods(ctx: ReadContext, part: string): Promise<(string | null)[]> {
  const rows = await ctx.db
    .selectFrom('orders')
    .select('shipping_method')
    .distinct()
    .where('account_id', '=', ctx.accountId)
    .execute();
  const matches = methodMatcher(part, (await loadConfig(ctx)).shipping_method_rules);
  return rows.map((row) => row.shipping_method).filter(matches);
}

function hasMethod({ db }: ReadContext, eb: Builder, methods: (string | null)[]): Condition {
  const named = methods.filter((method) => method !== null);
  return eb.or([
    ...(methods.includes(null) ? [eb('shipping_method', 'is', null)] : []),
    isAnyOf(db, 'shipping_method', named),
  ]);
}

/** The SQL twin of `orderMatcher`. */
function conditionsOf(
  ctx: ReadContext,
  eb: Builder,
  { query, from, to }: SearchPlan,
  methods: (string | null)[],
): Condition[] {
  const { status, useDate, channel, externalId, shipping, product, sku, tracking } = query;
  const dateColumn = DATE_COLUMNS[SEARCH_DATES.find((name) => name === useDate) ?? 'created'];

  return [
    eb('account_id', '=', ctx.accountId),
    status && eb('status', 'in', status),
    from && eb(dateColumn, '>=', from),
    to && eb(dateColumn, '<=', to),
    channel && eb('channel_id', '=', channel),
    externalId && eb.or({ external_id: externalId, number: externalId }),
    shipping && hasMethod(ctx, eb, methods),
    product &&
      eb(
        'id',
        'in',
        eb.selectFrom('order_lines').select('order_id').where('product_id', '=', product),
      ),
    sku && hasLine(eb, contains('sku', sku)),
    tracking && hasTracking(tracking),
    query.closedBefore && eb('closed_at', '<', query.closedBefore),
    ...wordsIn(query.buyer).map((word) => hasBuyer(eb, word)),
    ...wordsIn(query.q).map((word) => hasWord(ctx, eb, word)),
  ].filter((condition) => typeof condition === 'object');
}

/** A query that has been checked, with its days and its cursor looked up. */
interface SearchPlan {
  query: OrderQuery;
  from?: Instant;
  to?: Instant;
  /** The last order on the page before. */
  after?: Pick<Order, 'id' | 'created_at'>;
}

export interface Matches {
  ids: number[];
  total: number;
}

export async function planSearch(ctx: ReadContext, query: OrderQuery): Promise<SearchPlan> {
  if (query.buyer) requirePermission(ctx, 'PiiView');
  const ignoresDates = query.useDate === 'false' || query.useDate === '0';
  const { from, to } = ignoresDates ? {} : periodOf(query, (await loadConfig(ctx)).timezone);
  if (from && to && from > to) throw invalidField('dateEnd', 'The end is before the start.');
  if (query.cursor === undefined) return { query, from, to };

  const [last] = await loadOrders(ctx, [query.cursor]);
  if (!last) throw invalidField('cursor', 'Give the next_cursor of the page before.');
  return { query, from, to, after: { id: last.id, created_at: last.created_at } };
}

/** No index finds a part of a text, so such a search reads every order. */
export function scansText({ q, buyer, sku, tracking, shipping }: OrderQuery): boolean {
  return [q, buyer, sku, tracking, shipping].some(Boolean);
}

/** One page, newest first. */
export async function findOrders(ctx: ReadContext, plan: SearchPlan): Promise<Matches> {
  const { query, after } = plan;
  const methods = query.shipping ? await matchingMethods(ctx, query.shipping) : [];
  const matching = ctx.db
    .selectFrom('orders')
    .where((eb) => eb.and(conditionsOf(ctx, eb, plan, methods)));
  const { total } = await matching
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  if (total === 0) return { ids: [], total };

  const rest = after
    ? matching.where((eb) =>
        eb(eb.refTuple('created_at', 'id'), '<', eb.tuple(after.created_at, after.id)),
      )
    : matching;
  const page = await rest
    .select('id')
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(Math.min(query.perPage, total))
    .execute();
  return { ids: page.map(({ id }) => id), total };
}

export async function findOrdersAnswer(ctx: ReadContext, plan: SearchPlan): Promise<string> {
  return JSON.stringify(await findOrders(ctx, plan));
}
