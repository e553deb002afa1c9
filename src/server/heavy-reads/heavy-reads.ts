import type { Clock } from '../../domain/time.ts';
import type { Actor } from '../context.ts';
import type { Database } from '../db/database.ts';
import { HeavyReader } from './reader.ts';
import type { HeavyRead, HeavyReadInput, HeavyReadName, HeavyReadOutput } from './reads.ts';

/** Up to so many rows in each large table, any read takes less time than a thread takes to start. */
const FEW_ROWS = 1000;
const LARGE_TABLES = ['products', 'listings', 'order_lines', 'sales_lines'] as const;

/** Somebody is waiting to pack for these, so they never queue behind a report. */
const URGENT: readonly HeavyReadName[] = ['pull', 'orderSearch'];

/** Runs long reads without holding up other requests. */
export class HeavyReads {
  readonly #database: Database;
  readonly #clock: Clock;
  readonly #urgent: HeavyReader;
  readonly #reports: HeavyReader;
  #isLarge = false;

  constructor(database: Database, clock: Clock) {
    this.#database = database;
    this.#clock = clock;
    this.#urgent = new HeavyReader(database.location);
    this.#reports = new HeavyReader(database.location);
  }

  /** Starts the threads of a large database now, so that the first to need one does not wait for it. */
  async prepare(): Promise<void> {
    if (!(await this.#hasManyRows())) return;
    this.#urgent.start();
    this.#reports.start();
  }

  async run<Name extends HeavyReadName>(
    name: Name,
    actor: Actor,
    input: HeavyReadInput<Name>,
  ): Promise<HeavyReadOutput<Name>> {
    const now = this.#clock().toISOString();
    return (await this.#perform({ name, actor, input, now })) as HeavyReadOutput<Name>;
  }

  async close(): Promise<void> {
    await Promise.all([this.#urgent.close(), this.#reports.close()]);
  }

  async #perform(read: HeavyRead): Promise<HeavyReadOutput> {
    this.#isLarge ||= await this.#hasManyRows();
    if (this.#isLarge) return (URGENT.includes(read.name) ? this.#urgent : this.#reports).run(read);

    // Every feature that it reads for depends on the services that this is one of.
    const { performRead } = await import('./reads.ts');
    return performRead(this.#database, read);
  }

  async #hasManyRows(): Promise<boolean> {
    for (const table of LARGE_TABLES) {
      const beyond = this.#database.db.selectFrom(table).select('id').where('id', '>', FEW_ROWS);
      if (await beyond.limit(1).executeTakeFirst()) return true;
    }
    return false;
  }
}
