import { isLow, isSoldOut } from '../../domain/stock/levels.ts';
import { insideArea } from '../../domain/stock/locations.ts';
import type { Product } from '../../domain/wire/product.ts';
import type { Condition, Filters } from './view.ts';

export type Test = (product: Product) => boolean;

/** A calculator failed, or a channel refused a push. */
export function hasError({ cost_error, price_error, listings }: Product): boolean {
  return Boolean(
    cost_error ?? price_error ?? listings.some((each) => each.error ?? each.price_error),
  );
}

const CONDITION_TESTS: Record<Condition, Test> = {
  'push-zero': isSoldOut,
  threshold: isLow,
  errors: hasError,
  packs: ({ components }) => components.length > 0,
};

function isOn(channel: number, { listings }: Product): boolean {
  return listings.some((listing) => listing.channel === channel);
}

export function testsFor(filters: Filters): Test[] {
  const { condition, tags, channel, notOnChannel, vendor, group, component, area } = filters;
  const tests: Test[] = [];
  if (condition) tests.push(CONDITION_TESTS[condition]);
  if (tags) {
    const wanted = new Set(tags);
    tests.push((product) => product.tags.some((id) => wanted.has(id)));
  }
  if (channel) tests.push((product) => isOn(channel, product));
  if (notOnChannel) tests.push((product) => !isOn(notOnChannel, product));
  if (vendor) tests.push((product) => product.vendor_id === vendor);
  if (group) tests.push((product) => product.group?.id === group);
  if (component)
    tests.push(({ components }) => components.some((part) => part.product_id === component));
  if (area !== undefined) {
    const isInside = insideArea(area);
    tests.push(({ detail }) => isInside(detail.location));
  }
  return tests;
}
