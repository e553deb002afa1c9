import type { ProductStatus } from '../../products/status.ts';
import type { Layout } from '../layout.ts';

/** `parent`: sold only as its variants. `product`: sold itself, unless it has variants. */
export type RowKind = 'parent' | 'product' | 'variant' | 'other';

export interface Variants {
  /**
   * How a variant finds its parent: it shares the `parent` cell with it, it names it there by SKU
   * or id, or it stands under it.
   */
  link: 'shared' | 'named' | 'below';
  /** The parent's row is also its first variant. */
  parentSells: boolean;
  /** What a variant takes from its parent where its own cell is empty. */
  inherited: readonly string[];
}

export interface ProductLayout extends Layout {
  variants?: Variants;
  /** By the first word in the `kind` column. Any other word is a `product`. */
  rowKinds?: Readonly<Record<string, RowKind>>;
  /** A row with none of these filled in is no item: it adds an image, say. */
  itemFields?: readonly string[];
  /** Finds the names and values in a cell that holds all of a variant's options. */
  optionPattern?: { field: string; pattern: RegExp };
  /** What stands for the option of a product that has none. */
  noOption?: string;
  statusWords?: Readonly<Record<string, ProductStatus>>;
  /** Fields that it fills with 0 where nothing was entered. */
  zeroIsEmpty?: readonly string[];
  /** Its SKU cell lists the SKUs of all variations, with one price and quantity between them. */
  listsSkus?: boolean;
}
