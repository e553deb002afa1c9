import { liveQuery } from 'dexie';
import { unique } from '../../domain/collections.ts';
import { subjectOf } from '../../domain/sync/overlay.ts';
import type { Product } from '../../domain/wire/product.ts';
import type { DeviceDb, ProductChunk } from '../../offline/device-db.ts';
import { productNewsChannel, type ProductNews } from '../../offline/device.ts';
import { readAllProducts, readProducts, unpack } from '../../offline/product-store.ts';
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
  /** Blocks unpacked while the rest of their download was still on its way. */
  readonly #early = new Map<number, { json: string; products: Product[] }>();
  /** Updates run one after another, and queries wait for them. */
  #updates: Promise<void> = Promise.resolve();
  #firstScreenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(db: DeviceDb, onChange: () => void) {
    this.#db = db;
    this.#onChange = onChange;
    this.#apply('all');

    productNewsChannel(db).onmessage = ({ data }: MessageEvent<ProductNews>) => {
      if (data === 'all' || Array.isArray(data)) this.#apply(data);
      else for (const block of data.arriving) this.#unpackEarly(block);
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

  #unpackEarly(block: ProductChunk): void {
    this.#early.set(block.key, { json: block.json, products: unpack(block) });
  }

  #apply(news: number[] | 'all'): void {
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
    const products = await readAllProducts(this.#db, (chunk) => {
      const early = this.#early.get(chunk.key);
      this.#early.delete(chunk.key);
      return early?.json === chunk.json ? early.products : unpack(chunk);
    });
    this.#index = new CatalogueIndex(products);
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
