import type { ShopListing } from '../shop.ts';

export const parentSkuOf = (title: string): string => `${title}-PARENT`;

const attributeName = (option: string): string => option.toLowerCase().replaceAll(' ', '_');

/** What Amazon says of a SKU's place among variations. Undefined if there is no such SKU. */
export function familyItem(
  listings: readonly ShopListing[],
  marketplaceId: string,
  sku: string,
): object | undefined {
  const own = listings.find((listing) => listing.sku === sku);
  const children = listings.filter(
    ({ variation }) => variation && parentSkuOf(variation.of) === sku,
  );
  const { variation } = own ?? children[0] ?? {};
  if (!variation) return own && { sku, attributes: {}, relationships: [] };

  const names = Object.keys(variation.options).map(attributeName);
  const relationship = {
    type: 'VARIATION',
    variationTheme: { attributes: names, theme: names.join('/').toUpperCase() },
    ...(own
      ? { parentSkus: [parentSkuOf(variation.of)] }
      : { childSkus: children.map((child) => child.sku) }),
  };
  const attributes = Object.entries(own ? variation.options : {}).map(
    ([option, value]) =>
      [attributeName(option), [{ value, marketplace_id: marketplaceId }]] as const,
  );
  return {
    sku,
    attributes: Object.fromEntries(attributes),
    relationships: [{ marketplaceId, relationships: [relationship] }],
  };
}
