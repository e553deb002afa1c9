import { expose } from 'comlink';
import { DeviceDb, type Owner } from '../offline/device-db.ts';
import { LiveCatalogue } from './catalogue/live-catalogue.ts';
import type { CataloguePage, CatalogueView } from './catalogue/view.ts';

let catalogue: LiveCatalogue | undefined;

const api = {
  open(owner: Owner, onChange: () => void): void {
    catalogue = new LiveCatalogue(new DeviceDb(owner), onChange);
  },
  query: async (view: CatalogueView, start: number, end: number): Promise<CataloguePage | null> =>
    (await catalogue?.query(view, start, end)) ?? null,
};

export type CatalogueWorker = typeof api;

expose(api);
