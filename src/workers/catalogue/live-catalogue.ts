import { liveQuery } from 'dexie';
import { unique } from '../../domain/collections.ts';
import { subjectOf } from '../../domain/sync/overlay.ts';
import type { DeviceDb } from '../../offline/device-db.ts';
import { productNewsChannel, type ProductNews } from '../../offline/device.ts';
import { readAllProducts, readProducts } from '../../offline/product-store.ts';
import { CatalogueIndex } from './catalogue-index.ts';
import { DEFAULT_VIEW } from './view.ts';

const FIRST_SCREEN_ROWS = 40;
const FIRST_SCREEN_DELAY_MS = 500;

/** An index that follows the mirror and the outbox, whichever tab or worker writes them. */
export class LiveCatalogue {
  readonly #db: DeviceDb;
  readonly #onChange: () => void;
  #index = new CatalogueIndex([]);
  /** The mirror generation that the index was loaded from, or undefined if there was no download yet. */
  #generation: string | undefined;
  /** The products that have pending commands. */
  #overlaid: number[] = [];
  /** Updates run one after another, and queries wait for them. */
  #updates: Promise<void> = Promise.resolve();
  #firstScreenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(db: DeviceDb, onChange: () => void) {
    this.#db = db;
    this.#onChange = onChange;
    this.#apply('all');

    productNewsChannel(db).onmessage = ({ data }: MessageEvent<ProductNews>) => {
      this.#apply(data);
    };
    liveQuery(() => db.outbox.toArray()).subscribe((entries) => {
      const before = this.#overlaid;
      const subjects = entries.map(({ command }) => subjectOf(command));
      this.#overlaid = subjects.filter(({ table }) => table === 'products').map(({ id }) => id);
      if (before.length + this.#overlaid.length > 0)
        this.#apply(unique([...before, ...this.#overlaid]));
    });
  }

  /** The index with every change so far. Undefined while nothing has been downloaded. */
  async index(): Promise<CatalogueIndex | undefined> {
    await this.#updates;
    return this.#generation === undefined ? undefined : this.#index;
  }

  #apply(news: ProductNews): void {
    this.#updates = this.#updates
      .then(() =>
        this.#db.withReconnect(() => (news === 'all' ? this.#load() : this.#refresh(news))),
      )
      .then(() => {
        this.#onChange();
        clearTimeout(this.#firstScreenTimer);
        this.#firstScreenTimer = setTimeout(
          () => void this.#keepFirstScreen().catch(console.error),
          FIRST_SCREEN_DELAY_MS,
        );
      }, console.error);
  }

  async #load(): Promise<void> {
    const state = await this.#db.state.get('mirror');
    this.#generation = state?.download && state.generation;
    this.#index = new CatalogueIndex(await readAllProducts(this.#db));
    await this.#refresh(this.#overlaid);
  }

  async #refresh(ids: number[]): Promise<void> {
    if (ids.length > 0) this.#index.update(ids, await readProducts(this.#db, ids));
  }

  async #keepFirstScreen(): Promise<void> {
    const db = this.#db;
    const page = (await this.index())?.query(DEFAULT_VIEW, 0, FIRST_SCREEN_ROWS);
    if (!page) return;
    const generation = this.#generation;
    await db.transaction('rw', db.state, db.firstScreens, async () => {
      // After a logout or a change of permissions these rows must not find their way back in.
      if ((await db.state.get('mirror'))?.generation !== generation) return;
      await db.firstScreens.put({ key: 'products', rows: page.rows, total: page.total });
    });
  }
}
