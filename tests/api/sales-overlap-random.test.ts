import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { Random } from '../../src/simulators/random.ts';
import { test } from '../support/api-test.ts';
import { countedLines, previewAndImport } from '../support/sales-history.ts';

const FIRST_SEED = Number(process.env.SIMULATION_SEED ?? 1);
const START_MS = Date.parse('2026-03-01');
const [DAYS, ORDERS, EXPORTS, STEPS] = [24, 120, 6, 14];

/** The shirts share a title, and most things a price. */
const ITEMS = [
  { sku: 'S', title: 'Shirt', price: 10, skuOn: () => 'S' },
  { sku: 'M', title: 'Shirt', price: 10, skuOn: () => 'M' },
  { sku: 'L', title: 'Shirt', price: 10, skuOn: (day) => (day < 18 ? 'L' : '') },
  { sku: 'CAP', title: 'Cap', price: 10, skuOn: (day) => (day < 14 ? 'CAP' : '') },
  {
    sku: 'MUG',
    title: 'Mug',
    price: 10,
    skuOn: (day) => (day < 12 ? '' : day < 19 ? 'MGU' : 'MUG'),
  },
  { sku: 'PEN', title: 'Pen', price: 3, skuOn: () => 'PEN' },
];

/** Every line that there ever was, with the day on which it happened as a fraction. */
function trueHistory(random) {
  const moment = (from, to) => random.between(from * 1440, to * 1440) / 1440;
  return Array.from({ length: ORDERS }, (_, index) => {
    const at = moment(0, DAYS);
    const cancelledAt = random.chance(0.15) ? at + moment(0, 6) : Infinity;
    const sales = Array.from({ length: random.between(1, 4) }, () => ({
      ...{ order: String(1000 + index), at, cancelledAt },
      ...{ item: random.pick(ITEMS), quantity: random.between(1, 2) },
    }));
    const mayRefund = cancelledAt === Infinity && random.chance(0.25);
    // An order's refunds are further apart than any zone could move them.
    const refundDays = mayRefund ? [moment(0, 2), moment(5, 7)].slice(0, sales[0].quantity) : [];
    const refunds = refundDays.map((days) => ({ ...sales[0], at: at + days, quantity: -1 }));
    const lastYears = random.chance(0.1)
      ? [{ ...sales[0], at: at - 365, cancelledAt: Infinity }]
      : [];
    return [...sales, ...refunds, ...lastYears];
  }).flat();
}

function exportOf(history, random) {
  const madeOn = random.between(8, DAYS + 4);
  const from = random.chance(0.3) ? -400 : madeOn - random.between(6, 16);
  const [hours, wipes] = [random.pick([-8, -5, 0, 1, 9]), random.chance(0.5)];
  const zone = `${hours < 0 ? '-' : '+'}0${Math.abs(hours)}:00`;
  const dateOf = random.pick([
    (text) => text.slice(0, 10),
    (text) => text.slice(0, 16).replace('T', ' '),
    (text) => text.slice(0, 19) + zone,
  ]);
  const held = history
    .filter(({ at }) => at >= from && at < madeOn)
    .map((line) => ({ line, place: random.next() }))
    .sort((a, b) => a.place - b.place)
    .map(({ line }) => ({ line, sku: line.item.skuOn(madeOn), isOff: line.cancelledAt < madeOn }));
  const rows = held.map(({ line: { order, at, item, quantity }, sku, isOff }) => {
    const local = new Date(START_MS + Math.round(at * 1440 + hours * 60) * MINUTE_MS);
    const amounts = isOff && wipes ? [0, ''] : [quantity, item.price];
    const status = isOff ? 'Cancelled' : '';
    return [dateOf(local.toISOString()), order, sku, item.title, ...amounts, status].join();
  });
  return { held, content: ['Date,Order,SKU,Title,Qty,Price,Status', ...rows].join('\n') };
}

/** The lines that some of these exports hold and none has as cancelled, under the best SKU given. */
function truthOf(exports) {
  const all = exports.flatMap(({ held }) => held);
  return [...new Set(all.map(({ line }) => line))].flatMap((line) => {
    const seen = all.filter((each) => each.line === line);
    if (seen.some(({ isOff }) => isOff)) return [];
    const skus = seen.map(({ sku }) => sku).filter(Boolean);
    return { ...line, sku: skus.includes(line.item.sku) ? line.item.sku : (skus[0] ?? null) };
  });
}

const yearOf = (ms) => new Date(ms).getUTCFullYear();

test.for([0, 1, 2, 3].map((more) => FIRST_SEED + more))(
  'overlapping exports, imported and deleted in any order, give the true history (seed %i)',
  async (seed, { server, seller }) => {
    const random = new Random(seed);
    const products = new Map();
    for (const { sku } of ITEMS) products.set(sku, (await seller.addProduct(sku)).id);
    const history = trueHistory(random);
    const exports = Array.from({ length: EXPORTS }, () => exportOf(history, random));
    const imported = [];
    let counted = 0;

    async function step(deletes) {
      let change;
      if (deletes) {
        const [gone] = imported.splice(random.between(0, imported.length - 1), 1);
        await seller.ok('DELETE', gone.path);
      } else {
        const file = random.pick(exports);
        const { path, preview, counts } = await previewAndImport(seller, file.content);
        expect(counts).toEqual(preview.counts);
        imported.push({ ...file, path });
        change = counts.created - counts.cancelled;
      }

      const stored = await countedLines(server, seller);
      expect(
        stored
          .map(({ order_key, day, sku, product_id, quantity, total }) =>
            [order_key, yearOf(Date.parse(day)), sku, product_id, quantity, total].join(),
          )
          .sort(),
      ).toEqual(
        truthOf(imported)
          .map(({ order, at, sku, quantity, item }) => {
            const [year, total] = [yearOf(START_MS + at * DAY_MS), quantity * item.price * 1000];
            return [order, year, sku, products.get(sku), quantity, total].join();
          })
          .sort(),
      );
      if (!deletes) expect(stored.length - counted).toBe(change);
      counted = stored.length;
    }

    for (let done = 0; done < STEPS; done++) await step(imported.length > 1 && random.chance(0.35));
    expect(counted).toBeGreaterThan(0);
    while (imported.length > 0) await step(true);
    const left = server.db.selectFrom('sales_lines').select('id');
    expect(await left.where('account_id', '=', seller.ids.accountId).execute()).toEqual([]);
  },
);
