import { expose } from 'comlink';
import type { ExportContext } from '../domain/files/product-export.ts';
import type { Product } from '../domain/wire/product.ts';
import { DeviceDb, type Owner } from '../offline/device-db.ts';
import { LiveCatalogue } from './catalogue/live-catalogue.ts';
import { SUMMARIES, type Summary, type SummaryName } from './catalogue/summaries.ts';
import type { CataloguePage, CatalogueView } from './catalogue/view.ts';

let catalogue: LiveCatalogue | undefined;

const api = {
  open(owner: Owner, onChange: () => void): void {
    catalogue = new LiveCatalogue(new DeviceDb(owner), onChange);
  },
  /** Null while nothing has been downloaded, which is not the same as having no products. */
  async query(view: CatalogueView, start: number, end: number): Promise<CataloguePage | null> {
    return (await catalogue?.index())?.query(view, start, end) ?? null;
  },
  async ids(view: CatalogueView): Promise<number[]> {
    return (await api.products(view)).map(({ id }) => id);
  },
  /** Every product of a view. For a long one, `query` a part at a time is kinder to the page. */
  async products(view: CatalogueView): Promise<Product[]> {
    return (await api.query(view, 0, Infinity))?.rows ?? [];
  },
  /** A view's products, or those of them with these ids, as a CSV file. */
  async exportCsv(
    view: CatalogueView,
    ids: number[] | undefined,
    context: ExportContext,
  ): Promise<Blob> {
    const { productsCsv } = await import('./catalogue/export-csv.ts');
    const chosen = ids && new Set(ids);
    return productsCsv(
      (await api.products(view)).filter(({ id }) => chosen?.has(id) ?? true),
      context,
    );
  },
  /** The products whose SKU or barcode is exactly this. */
  async findByCode(code: string): Promise<Product[]> {
    return (await catalogue?.index())?.findByCode(code) ?? [];
  },
  async summary(name: SummaryName): Promise<Summary<SummaryName> | undefined> {
    const index = await catalogue?.index();
    return index && SUMMARIES[name](index.products);
  },
};

export type CatalogueWorker = typeof api;

expose(api);
