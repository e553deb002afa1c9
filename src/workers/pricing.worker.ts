import { expose } from 'comlink';
import { impactOf, type Impact } from '../domain/pricing/impact.ts';
import type { PricingRules } from '../domain/pricing/pricer.ts';
import { DeviceDb, type Owner } from '../offline/device-db.ts';
import { readAllProducts } from '../offline/product-store.ts';

const api = {
  /** Reads the mirror itself, so that only the rules and a summary cross to and from the page. */
  async impact(owner: Owner, rules: PricingRules): Promise<Impact> {
    const db = new DeviceDb(owner);
    const products = await readAllProducts(db).finally(() => db.close());
    return impactOf(products, rules);
  },
};

export type PricingWorker = typeof api;

expose(api);
