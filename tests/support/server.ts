import { sql } from 'kysely';
import { stockMismatches } from '../../src/server/backups/verify.ts';
import { createAccount, insertMember } from '../../src/server/features/accounts/commands.ts';
import { hashPassword } from '../../src/server/features/auth/passwords.ts';
import { Storefront } from '../../src/simulators/oblivia/storefront.ts';
import { gate } from './eventually.ts';
import { emptyPlace } from './place.ts';
import { Seller } from './seller.ts';

export const PASSWORD = 'correct horse battery';

let serial = 0;

/** The real server in this process, on a free port and an empty database, with a clock that can jump. */
export class TestServer {
  logs = [];
  storefronts = [];
  simulated = [];
  clockOffsetMs = 0;
  /** While this is set, time passes only by `clockOffsetMs`. */
  stoppedAtMs;
  clock = () => new Date((this.stoppedAtMs ?? Date.now()) + this.clockOffsetMs);
  place;
  running;
  options;
  #start;

  /** With `built` it runs from `dist`, whose threads start in a fraction of the time. */
  static async start({ built = false, ...options } = {}) {
    const server = new TestServer();
    const entry = built ? '../../dist/server/start.js' : '../../src/server/start.ts';
    server.#start = (await import(entry)).startServer;
    server.place = await emptyPlace();
    server.options = options;
    await server.restart();
    return server;
  }

  get url() {
    return this.running.url;
  }

  get services() {
    return this.running.services;
  }

  get db() {
    return this.services.database.db;
  }

  /** Starts on the same port and data as before. */
  async restart(changes = {}) {
    await this.running?.stop();
    this.running = await this.#start({
      ...this.place,
      host: '127.0.0.1',
      port: this.running ? Number(new URL(this.url).port) : 0,
      clock: this.clock,
      logTo: { write: (line) => this.logs.push(JSON.parse(line)) },
      // No name has an address, so no test can reach a real platform.
      resolver: (name) => Promise.reject(new Error(`${name} is not simulated.`)),
      standIns: this.simulated,
      ...this.options,
      operator: { allowPrivateStores: true, ...this.options.operator },
      timing: {
        // A tick through pg-boss is a dozen statements. Ten a second would take a sixth of a core.
        tickMs: this.place.databaseUrl ? 250 : 100,
        shipmentGraceMs: 0,
        pollEveryMs: 1e12,
        drainMs: 0,
        ...this.options.timing,
      },
      ...changes,
    });
  }

  /**
   * Restarts in the midst of the task that `start` begins, and gives its answer. A restart cuts off
   * the requests under way, and a task may well get ahead of that answer.
   */
  async restartDuringTask({ ids }, start) {
    const firstBatch = gate();
    // The first two reports are those of its creation.
    let reports = 0;
    this.services.events.subscribe(ids.accountId, ({ type }) => {
      if (type === 'task-update' && ++reports === 3) firstBatch.open();
    });
    const [answer] = await Promise.all([start(), firstBatch.opened]);
    await this.restart();
    return answer;
  }

  /** Has the hourly chores run again. A restart is enough on SQLite, but pg-boss remembers the hour's tick. */
  async beginNewHour() {
    if (this.place.databaseUrl)
      await sql`delete from pgboss.job where singleton_key = 'housekeeping'`.execute(this.db);
    await this.restart();
  }

  /** A new account, and its owner signed in. */
  async seller(name = `Shop ${++serial}`) {
    const credentials = { username: `owner${++serial}`, password: PASSWORD };
    const ids = await createAccount(this.services, {
      name,
      email: `${credentials.username}@example.com`,
      ...credentials,
    });
    return Object.assign(await new Seller(this.url).logIn(credentials, { remember: true }), {
      credentials,
      ids,
    });
  }

  /** Another user in a seller's account, with just these permissions. */
  async colleague(seller, permissions, profile = {}) {
    const credentials = { username: `user${++serial}`, password: PASSWORD };
    const { username } = credentials;
    const member = {
      username,
      email: `${username}@example.com`,
      passwordHash: await hashPassword(PASSWORD),
      role: 'user',
      permissions,
      ...profile,
    };
    const userId = await insertMember(
      this.db,
      this.clock().toISOString(),
      seller.ids.accountId,
      member,
    );
    return Object.assign(await new Seller(this.url).logIn(credentials), {
      credentials,
      ids: { ...seller.ids, userId },
    });
  }

  /** A storefront that lists these products as they stand, each under its SKU as the listing id. */
  async storefront(products = []) {
    const storefront = await Storefront.start({ name: 'Test store', clock: this.clock });
    for (const { sku, title, price, quantity } of products)
      storefront.shop.list({ id: sku, sku, title, price, quantity });
    this.storefronts.push(storefront);
    return storefront;
  }

  /** Has this simulator answer in place of its platform for one account, after a restart too. */
  simulate({ ids: { accountId } }, simulator) {
    this.simulated.push({ accountId, simulator });
    this.services.outbound.simulate(accountId, simulator);
  }

  async endSignIns(seller) {
    await this.db.deleteFrom('sessions').where('user_id', '=', seller.ids.userId).execute();
  }

  /** Whatever no test should leave behind: logged errors, and stock that is not its ledger. */
  async faults() {
    return [
      ...this.logs.splice(0).filter((entry) => entry.level >= 50),
      ...(await stockMismatches(this.db)),
    ];
  }

  async stop() {
    await this.running.stop();
    await Promise.all(this.storefronts.map((storefront) => storefront.stop()));
    await this.place.remove();
  }
}
