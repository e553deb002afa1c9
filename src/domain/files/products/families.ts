import { skuKey } from '../../products/sku.ts';
import type { GroupNames } from '../../wire/product.ts';
import type { Cells } from '../cells.ts';
import type { Row } from '../grid.ts';
import type { Sheet } from '../mapping.ts';
import { isRuinedCode, plainId } from '../numbers.ts';
import { OPTION_POSITIONS } from './fields.ts';
import type { ProductLayout, RowKind } from './layout.ts';

/** A row that stands for something sellable, with what it inherits filled in. */
export interface ItemRow extends Row {
  /** The name of the product, without its options. */
  name: string | undefined;
  /** What its parent is known by, which a generated SKU is made from. */
  handle: string | undefined;
  options: [name: string, value: string][];
  group?: GroupNames;
  /** The row that it needs above it, to be read again apart from the rest of the file. */
  parentRow?: Row;
}

/** Sorts out parents, variants and the rows that are neither, as the layout describes them. */
export function itemRows(sheet: Sheet<ProductLayout>, cells: Cells): ItemRow[] {
  const { itemFields, variants } = sheet.layout;
  const telling = itemFields?.every((field) => cells.has(field)) ? itemFields : undefined;
  const rows = sheet.table.rows.filter(
    (row) =>
      kindOf(row, sheet.layout, cells) !== 'other' &&
      (telling?.some((field) => cells.word(row, field)) ?? true),
  );
  if (!variants) return rows.map((row) => alone(row, cells));

  const parentOf = parentFinder(sheet, rows, cells);
  const parents = rows.map(parentOf);
  const withVariants = new Set(parents.filter((parent, at) => parent !== rows[at]));

  return rows.flatMap((row, at): ItemRow | [] => {
    const parent = parents[at] ?? row;
    if (kindOf(row, sheet.layout, cells) === 'parent') return [];
    if (parent === row && !variants.parentSells)
      return withVariants.has(row) ? [] : alone(row, cells);

    const filled = inherit(row, parent, sheet);
    const name = cells.text(parent, 'title');
    const key = variants.link === 'shared' ? handleOf(parent, cells) : undefined;
    const base = (variants.parentSells ? undefined : cells.text(parent, 'sku')) ?? key ?? name;
    return {
      ...filled,
      name,
      handle: key,
      parentRow: variants.parentSells ? undefined : parent,
      options: optionsOf(filled, sheet.layout, cells),
      group: withVariants.has(parent) && name && base ? { title: name, base_sku: base } : undefined,
    };
  });
}

/** Item numbers that a spreadsheet has rounded would make one family of many, so they count for none. */
function handleOf(row: Row, cells: Cells): string | undefined {
  const handle = cells.text(row, 'parent');
  return handle === undefined || isRuinedCode(handle) ? undefined : plainId(handle);
}

function alone(row: Row, cells: Cells): ItemRow {
  const { number, cells: own } = row;
  return {
    number,
    cells: own,
    name: cells.text(row, 'title'),
    handle: handleOf(row, cells),
    options: [],
  };
}

function kindOf(row: Row, { rowKinds }: ProductLayout, cells: Cells): RowKind {
  const word = rowKinds && /^[a-z]+/.exec(cells.word(row, 'kind') ?? '')?.[0];
  return (word && Object.hasOwn(rowKinds, word) ? rowKinds[word] : undefined) ?? 'product';
}

/** Gives a row's parent, or the row itself. It is to be asked about the rows in their order. */
function parentFinder(
  { layout }: Sheet<ProductLayout>,
  rows: readonly Row[],
  cells: Cells,
): (row: Row) => Row {
  if (layout.variants?.link === 'below') {
    let last: Row | undefined;
    return (row) => {
      const title = cells.text(row, 'title');
      const isVariant = layout.rowKinds
        ? kindOf(row, layout, cells) === 'variant'
        : title === undefined || (last && title === cells.text(last, 'title'));
      if (!isVariant) last = row;
      return last ?? row;
    };
  }

  const parents = new Map<string, Row>();
  const named = layout.variants?.link === 'named';
  const keyOf = (row: Row): string | undefined =>
    handleOf(row, cells) ?? (named ? undefined : cells.text(row, 'title'));
  for (const row of rows) {
    const keys = named
      ? [cells.word(row, 'sku'), `id:${plainId(cells.word(row, 'id') ?? '')}`]
      : [keyOf(row)];
    for (const key of keys) {
      // A shared key's parent is the first row that has a title, wherever sorting has put it.
      if (key !== undefined && cells.word(row, 'title') && !parents.has(skuKey(key)))
        parents.set(skuKey(key), row);
    }
  }
  return (row) => parents.get(skuKey(keyOf(row) ?? '')) ?? row;
}

function inherit(row: Row, parent: Row, { layout, columns }: Sheet<ProductLayout>): Row {
  const cells = [...row.cells];
  for (const field of layout.variants?.inherited ?? []) {
    const at = columns.get(field);
    if (at !== undefined && !cells[at] && parent.cells[at]) cells[at] = parent.cells[at];
  }
  return { number: row.number, cells: Array.from(cells, (cell: string | undefined) => cell ?? '') };
}

function optionsOf(
  row: Row,
  { optionPattern, noOption }: ProductLayout,
  cells: Cells,
): ItemRow['options'] {
  const listed = optionPattern
    ? (cells.text(row, optionPattern.field) ?? '').matchAll(optionPattern.pattern)
    : [];
  const found = [
    ...Array.from(listed, ([, name, value]) => [name?.trim(), value?.trim()]),
    ...OPTION_POSITIONS.map((position) => [
      cells.text(row, `option${position}Name`) ?? `Option ${position}`,
      cells.text(row, `option${position}Value`),
    ]),
  ].filter(([, value]) => value);
  const named = found.length > 0 ? found : [['Variant', cells.text(row, 'variantName')]];
  return named.flatMap(([name, value]): ItemRow['options'] =>
    name && value && value.toLowerCase() !== noOption ? [[name, value]] : [],
  );
}
