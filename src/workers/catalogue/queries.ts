import type { ExportContext } from '../../domain/files/product-export.ts';
import type { Impact } from '../../domain/pricing/impact.ts';
import type { Product } from '../../domain/wire/product.ts';
import type { CatalogueIndex } from './catalogue-index.ts';
import type { Proposal } from './price-preview.ts';
import { SUMMARIES, type Summary, type SummaryName } from './summaries.ts';
import type { CataloguePage, CatalogueView } from './view.ts';

/** What the page may ask of the index. */
export interface CatalogueQueries {
  /** Null while nothing has been downloaded, which is not the same as having no products. */
  query: (view: CatalogueView, start: number, end: number) => Promise<CataloguePage | null>;
  ids: (view: CatalogueView) => Promise<number[]>;
  /** Every product of a view. For a long one, `query` a part at a time is kinder to the page. */
  products: (view: CatalogueView) => Promise<Product[]>;
  /** A view's products, or those of them with these ids, as a CSV file. */
  exportCsv: (
    view: CatalogueView,
    ids: number[] | undefined,
    context: ExportContext,
  ) => Promise<Blob>;
  /** The products whose SKU or barcode is exactly this. */
  findByCode: (code: string) => Promise<Product[]>;
  summary: (name: SummaryName) => Promise<Summary<SummaryName> | undefined>;
  /** What a proposal would do to every price. It fails if it is stopped, by an id of the caller's choice. */
  previewPrices: (id: string, proposal: Proposal) => Promise<Impact>;
  stopPreview: (id: string) => Promise<void> | void;
}

export function catalogueQueries(
  index: () => Promise<CatalogueIndex | undefined>,
): CatalogueQueries {
  const query: CatalogueQueries['query'] = async (view, start, end) =>
    (await index())?.query(view, start, end) ?? null;
  const products: CatalogueQueries['products'] = async (view) =>
    (await query(view, 0, Infinity))?.rows ?? [];
  const previews = new Map<string, AbortController>();

  return {
    query,
    products,
    ids: async (view) => (await products(view)).map(({ id }) => id),
    async exportCsv(view, ids, context) {
      const { productsCsv } = await import('./export-csv.ts');
      const chosen = ids && new Set(ids);
      return productsCsv(
        (await products(view)).filter(({ id }) => chosen?.has(id) ?? true),
        context,
      );
    },
    findByCode: async (code) => (await index())?.findByCode(code) ?? [],
    async summary(name) {
      const all = (await index())?.products;
      return all && SUMMARIES[name](all);
    },
    async previewPrices(id, proposal) {
      const stopping = new AbortController();
      previews.set(id, stopping);
      try {
        const { previewPrices } = await import('./price-preview.ts');
        return await previewPrices((await index())?.products ?? [], proposal, stopping.signal);
      } finally {
        previews.delete(id);
      }
    },
    stopPreview: (id) => previews.get(id)?.abort(),
  };
}
