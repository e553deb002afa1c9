export const ProductStatus = { Active: 1, Archived: 2, Unlisted: 3 } as const;
export type ProductStatus = (typeof ProductStatus)[keyof typeof ProductStatus];

const STATUS_BY_WORD = new Map<string, ProductStatus>([
  ['active', ProductStatus.Active],
  ['archive', ProductStatus.Archived],
  ['archived', ProductStatus.Archived],
  ['unlisted', ProductStatus.Unlisted],
]);

export const PRODUCT_STATUS_NAMES: Record<ProductStatus, string> = {
  [ProductStatus.Active]: 'Active',
  [ProductStatus.Archived]: 'Archived',
  [ProductStatus.Unlisted]: 'Unlisted',
};

export function productStatusFromWord(word: string): ProductStatus | undefined {
  return STATUS_BY_WORD.get(word.trim().toLowerCase());
}
