import { expose } from 'comlink';
import { assigned } from '../domain/pricing/assignment.ts';
import { impactOf, type Impact } from '../domain/pricing/impact.ts';
import type { PricingRules } from '../domain/pricing/pricer.ts';
import type { Assignment } from '../domain/wire/calculation.ts';
import { DeviceDb, type Owner } from '../offline/device-db.ts';
import { readAllProducts } from '../offline/product-store.ts';

/** A change that has not been saved: new rules, or new calculators for some products. */
export interface Proposal {
  rules: PricingRules;
  assignment?: Assignment;
}

const api = {
  /** Reads the mirror itself, so that only the rules and a summary cross to and from the page. */
  impact(owner: Owner, { rules, assignment }: Proposal): Promise<Impact> {
    const products = readAllProducts(new DeviceDb(owner));
    return impactOf(assignment ? assigned(products, assignment) : products, rules);
  },
};

export type PricingWorker = typeof api;

expose(api);
