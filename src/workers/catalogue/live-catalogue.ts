import { liveQuery } from 'dexie';
import { unique } from '../../domain/collections.ts';
import { subjectOf } from '../../domain/sync/overlay.ts';
import type { DeviceDb } from '../../offline/device-db.ts';
import { productNewsChannel, type ProductNews } from '../../offline/device.ts';
import { readAllProducts, readProducts } from '../../offline/product-store.ts';
import { ArrivingIndex } from './arriving-index.ts';
import { CatalogueIndex } from './catalogue-index.ts';
import { OPENING_VIEWS, viewKey } from './view.ts';

const FIRST_SCREEN_ROWS = 40;
const FIRST_SCREEN_DELAY_MS = 500;

/** An index that follows the mirror and the outbox, whichever tab or worker writes them. */
export class LiveCatalogue {
  readonly #db: DeviceDb;
  readonly #onChange: () => void;
  readonly #otherTabs: BroadcastChannel;
  #index = new CatalogueIndex([]);
  /** The mirror generation that the index was loaded from, or undefined if there was no download yet. */
  #generation: string | undefined;
  /** The products that have pending commands. */
  #overlaid: number[] = [];
  #next: ArrivingIndex | undefined;
  /** Updates run one after another, and queries wait for them. */
  #updates: Promise<void> = Promise.resolve();
  #firstScreenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(db: DeviceDb, onChange: () => void) {
    this.#db = db;
    this.#onChange = onChange;
    this.#apply(() => this.#load());

    this.#otherTabs = productNewsChannel(db);
    this.#otherTabs.onmessage = ({ data }: MessageEvent<ProductNews>) => {
      this.#hear(data);
    };
    liveQuery(() => db.outbox.toArray()).subscribe((entries) => {
      const before = this.#overlaid;
      const subjects = entries.map(({ command }) => subjectOf(command));
      this.#overlaid = subjects.filter(({ table }) => table === 'products').map(({ id }) => id);
      const ids = unique([...before, ...this.#overlaid]);
      if (ids.length > 0) this.#apply(() => this.#refresh(ids));
    });
  }

  /** The index with every change so far. Undefined while nothing has been downloaded. */
  async index(): Promise<CatalogueIndex | undefined> {
    await this.#updates;
    return this.#generation === undefined ? undefined : this.#index;
  }

  /** For a pull in this thread. Other tabs read a download once it is stored. */
  readonly announce = (news: ProductNews): void => {
    if (news.kind !== 'arriving') this.#otherTabs.postMessage(news);
    this.#hear(news);
  };

  #hear(news: ProductNews): void {
    if (news.kind === 'arriving') return this.#prepare(news);
    if (news.kind === 'changed') return this.#apply(() => this.#refresh(news.ids));

    const next = this.#next;
    this.#next = undefined;
    const isPrepared =
      news.kind === 'replaced' &&
      next?.downloadId === news.downloadId &&
      next.blockCount === news.blockCount;
    this.#apply(() => (isPrepared ? this.#adopt(next, news.ids) : this.#load()));
  }

  #prepare({ downloadId, blocks }: ProductNews & { kind: 'arriving' }): void {
    if (this.#next?.downloadId !== downloadId) this.#next = new ArrivingIndex(downloadId);
    this.#next.add(blocks);
  }

  #apply(update: () => Promise<void>): void {
    this.#updates = this.#updates
      .then(() => this.#db.withReconnect(update))
      .then(() => {
        this.#onChange();
        clearTimeout(this.#firstScreenTimer);
        this.#firstScreenTimer = setTimeout(
          () => void this.#keepFirstScreens().catch(console.error),
          FIRST_SCREEN_DELAY_MS,
        );
      }, console.error);
  }

  async #load(): Promise<void> {
    await this.#noteGeneration();
    this.#index = new CatalogueIndex([]);
    for await (const products of readAllProducts(this.#db)) this.#index.add(products);
    await this.#refresh(this.#overlaid);
  }

  async #adopt({ built }: ArrivingIndex, outdated: number[]): Promise<void> {
    await this.#noteGeneration();
    this.#index = await built;
    await this.#refresh(unique([...outdated, ...this.#overlaid]));
  }

  async #noteGeneration(): Promise<void> {
    const state = await this.#db.state.get('mirror');
    this.#generation = state?.download && state.generation;
  }

  async #refresh(ids: number[]): Promise<void> {
    if (ids.length > 0) this.#index.update(ids, await readProducts(this.#db, ids));
  }

  async #keepFirstScreens(): Promise<void> {
    const db = this.#db;
    const index = await this.index();
    if (!index) return;
    const screens = OPENING_VIEWS.map((view) => {
      const { rows, total } = index.query(view, 0, FIRST_SCREEN_ROWS);
      return { key: viewKey(view), rows, total };
    });
    const generation = this.#generation;
    await db.transaction('rw', db.state, db.firstScreens, async () => {
      // After a logout or a change of permissions these rows must not find their way back in.
      if ((await db.state.get('mirror'))?.generation !== generation) return;
      await db.firstScreens.bulkPut(screens);
    });
  }
}
