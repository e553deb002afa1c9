import { attempt, type Cells } from '../cells.ts';
import { currencyIn, foreignSignIn } from '../currency.ts';
import { headerOf, type Sheet } from '../mapping.ts';
import type { ItemRow } from './families.ts';
import type { ProductLayout } from './layout.ts';
import { weightUnitIn } from './words.ts';

/** What holds for a product file as a whole, and does not stop its import. */
export function warningsAbout(
  sheet: Sheet<ProductLayout>,
  { currency }: { currency: string },
  rows: readonly ItemRow[],
  cells: Cells,
): string[] {
  const warnings = [...sheet.warnings, ...otherCurrencies(sheet, currency)];
  const weight = headerOf(sheet, 'weight');
  const lacksUnit = cells.has('weight') && !cells.has('weightUnit') && !weightUnitIn(weight);
  if (lacksUnit && rows.some((row) => Number(attempt(() => cells.number(row, 'weight'))) > 0))
    warnings.push(
      `The column "${weight}" names no unit, so each product keeps its own. That of a new product is lb.`,
    );
  if (sheet.layout.listsSkus && rows.some((row) => cells.text(row, 'sku')?.includes(',')))
    warnings.push(
      'Some listings have several SKUs but one price and quantity. Each becomes one product, with all of them as its SKU.',
    );
  return warnings;
}

/** A product's amounts are in the account's currency, and nothing converts them. */
function otherCurrencies(sheet: Sheet, own: string): string[] {
  const named = (text: string): string => currencyIn(text) ?? foreignSignIn(text, own) ?? own;
  const isOther = (text = ''): boolean => /[^\d.,]/.test(text) && named(text) !== own;
  return ['price', 'cost', 'pieceCost'].flatMap((field) => {
    const at = sheet.columns.get(field);
    if (at === undefined) return [];
    const header = headerOf(sheet, field);
    const text = isOther(header)
      ? header
      : sheet.table.rows.find(({ cells }) => isOther(cells[at]))?.cells[at];
    return text === undefined
      ? []
      : `The column "${header}" has amounts in ${named(text)}. They are imported as ${own}, without conversion.`;
  });
}
