import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Pool } from 'undici';
import { Random } from '../../src/simulators/random.ts';
import { percentile, timed } from './measure.ts';
import { shopOf, withShop } from './shop.ts';

const ORDERS = 2000;
const SENDERS = 8;
const ROUNDS = 3;

/** Orders a second over HTTP, each reserving stock and queueing three pushes, beside bare transactions. */
export function benchIntake(productCount) {
  return withShop(shopOf(productCount), async ({ place, server, seller }) => {
    const { tokenStr } = await seller.post('/api/access-tokens', { name: 'Bench' });
    const random = new Random(5);
    const anyProduct = () => random.between(1, productCount);
    const [ours, bare] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      bare.push(
        await timeBare(join(place.dataDir, `bare-${round}.sqlite`), productCount, anyProduct),
      );
      ours.push(await timeOrders(server.url, tokenStr, anyProduct));
    }

    const [oursRate, bareRate] = [ours, bare].map(
      (times) => (1000 * ORDERS) / percentile(times, 0.5),
    );
    return [
      {
        measure: 'Order intake over HTTP, beside bare transactions',
        ours: `${Math.round(oursRate)} a second`,
        baseline: `${Math.round(bareRate)} a second`,
        result: `${Math.round((100 * oursRate) / bareRate)}% of the rate`,
        target: 'at least 25%',
        met: oursRate >= bareRate / 4,
      },
    ];
  });
}

async function timeOrders(url, token, anyProduct) {
  const pool = new Pool(url, { connections: SENDERS });
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  async function sendShare() {
    for (let sent = 0; sent < ORDERS / SENDERS; sent++) {
      const body = JSON.stringify({
        lines: [{ product_id: anyProduct(), quantity: 1, price: 10 }],
      });
      const answer = await pool.request({
        method: 'POST',
        path: '/api/orders/manual',
        headers,
        body,
      });
      const text = await answer.body.text();
      if (answer.statusCode !== 200) throw new Error(text);
    }
  }
  return timed(() => Promise.all(Array.from({ length: SENDERS }, sendShare))).finally(() =>
    pool.close(),
  );
}

/** An order, its line, a movement, the product's figure and a job, each commit waiting for the disk. */
function timeBare(file, productCount, anyProduct) {
  const db = new Sqlite(file);
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  db.exec(`create table products (id integer primary key, quantity);
    insert into products with recursive ids (id) as
      (select 1 union all select id + 1 from ids where id < ${productCount}) select id, 10 from ids`);
  const inserts = ['orders', 'lines', 'movements', 'jobs'].map((table) =>
    db
      .exec(`create table ${table} (id integer primary key, product)`)
      .prepare(`insert into ${table} values (null, ?)`),
  );
  const statements = [
    ...inserts,
    db.prepare('update products set quantity = quantity - 1 where id = ?'),
  ];
  const takeOrder = db.transaction((id) => statements.forEach((statement) => statement.run(id)));
  return timed(() => {
    for (let taken = 0; taken < ORDERS; taken++) takeOrder(anyProduct());
  }).finally(() => db.close());
}
