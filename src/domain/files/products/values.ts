import { z } from 'zod';
import { generateSku, MAX_SKU_LENGTH } from '../../products/sku.ts';
import { storableText } from '../../text.ts';
import { decimalText } from '../../wire/config.ts';
import type { GroupNames, ProductUpdate } from '../../wire/product.ts';
import { requiredText } from '../../wire/scalars.ts';
import { attempt, quote, RowFault, type Cells } from '../cells.ts';
import { readDate } from '../dates.ts';
import { headerOf, type Sheet } from '../mapping.ts';
import { plainId } from '../numbers.ts';
import { fieldChecker } from './checks.ts';
import type { ItemRow } from './families.ts';
import type { FieldConfig } from './fields.ts';
import type { ProductLayout } from './layout.ts';
import { readList, readPairs } from './lists.ts';
import { statusOf, weightUnitIn, yesOrNo } from './words.ts';

/** What a file refers to by name. Null takes it off the product. */
export interface Names {
  tags?: string[];
  vendor?: string | null;
  costCalculator?: string | null;
  baseCalculator?: string | null;
  /** A sheet may give one of the two names alone. */
  group?: Partial<GroupNames> | null;
}

export interface ProductItem {
  row: number;
  values: ProductUpdate & { sku: string };
  names?: Names;
  /** About cells that were left out of a row that is imported all the same. */
  warning?: string;
}

/** In a cell that names something, this takes it off the product. */
const NONE = /^\(none\)$/i;
const NO_BARCODE = /^(does not apply|n\/?a|none|0)$/i;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_TITLE_LENGTH = 500;

/** The column that a product's field comes from, where that has another name. */
const COLUMN_OF: Partial<Record<string, string>> = {
  barcodes: 'barcode',
  attributes: 'options',
  quantity: 'available',
};

const tagNames = z.array(requiredText(600)).max(200, 'Give at most 200 tags.');

/** What a row says about its product. An empty cell says nothing, so it changes nothing. */
export class ItemReader {
  readonly #sheet: Sheet<ProductLayout>;
  readonly #cells: Cells;
  readonly #config: FieldConfig;
  readonly #check = fieldChecker();

  constructor(sheet: Sheet<ProductLayout>, cells: Cells, config: FieldConfig) {
    this.#sheet = sheet;
    this.#cells = cells;
    this.#config = config;
  }

  read(row: ItemRow): ProductItem {
    this.#cells.requireFit(row);
    const values: Record<string, unknown> = {};
    const names: Names = row.group ? { group: clipGroup(row.group) } : {};
    const warnings: string[] = [];
    for (const field of this.#sheet.columns.keys()) {
      if (this.#cells.isFilled(row, field)) this.#readCell(row, field, values, names, warnings);
    }

    const variant = row.options.map(([, value]) => value);
    if (variant.length > 0) values.attributes = Object.fromEntries(row.options);
    if (row.name)
      values.title = variant.length > 0 ? `${row.name} - ${variant.join(' / ')}` : row.name;
    values.sku ??= this.#skuFor(row, variant, values.barcodes as string[] | undefined);

    const item: ProductItem = { row: row.number, values: this.#validate(values) };
    if (Object.keys(names).length > 0) item.names = names;
    if (warnings.length > 0) item.warning = warnings.join(' ');
    return item;
  }

  quantity(row: ItemRow): number | undefined {
    if (this.#cells.word(row, 'tracking') === 'none') return undefined;
    return this.#cells.wholeNumber(row, 'quantity') ?? this.#cells.wholeNumber(row, 'available');
  }

  #readCell(
    row: ItemRow,
    field: string,
    values: Record<string, unknown>,
    names: Names,
    warnings: string[],
  ): void {
    const cells = this.#cells;
    const text = cells.text(row, field) ?? '';
    const set = (name: string, value: unknown): void => {
      if (value !== undefined) values[name] = value;
    };

    switch (field) {
      case 'sku':
      case 'vendor_code':
        return set(field, cells.code(row, field));
      case 'price':
      case 'cost':
      case 'pieceCost': {
        const amount = cells.number(row, field);
        const isEmpty = this.#sheet.layout.zeroIsEmpty?.includes(field) && Number(amount) === 0;
        return set(field, isEmpty ? undefined : amount);
      }
      case 'quantity':
      case 'available':
        return set('quantity', this.quantity(row));
      case 'threshold':
      case 'zero_qty':
      case 'reorderQuantity':
      case 'packageQuantity':
        return set(field, cells.wholeNumber(row, field));
      case 'location':
      case 'brand':
      case 'manufacturer':
      case 'packaging':
      case 'shipNote':
        return set(field, text);
      case 'description':
        if (text.length > MAX_DESCRIPTION_LENGTH)
          warnings.push(cells.fault(field, 'The text was cut to 2000 characters.').message);
        return set(field, storableText(text, MAX_DESCRIPTION_LENGTH));
      case 'status':
        return set(
          field,
          statusOf(text, this.#sheet.layout) ??
            this.#refuse(field, text, 'active, unlisted, draft or archived'),
        );
      case 'isVirtual':
        return set(field, this.#yesOrNo(field, text));
      case 'weight': {
        const weight = Number(cells.number(row, field) ?? 0);
        if (weight === 0) return;
        set('weightUnit', values.weightUnit ?? weightUnitIn(headerOf(this.#sheet, field)));
        return set(field, weight);
      }
      case 'weightUnit':
        return set(field, weightUnitIn(text) ?? this.#refuse(field, text, 'lb, oz, kg or g'));
      case 'barcode': {
        const code = attempt(() => cells.code(row, field));
        if (code instanceof RowFault)
          warnings.push(`${code.message} The rest of the row is imported.`);
        else if (code && !NO_BARCODE.test(code))
          set('barcodes', readList(code.replace(/^\d+\.0$/, plainId)));
        return;
      }
      case 'options':
      case 'properties':
        if (this.#sheet.layout.optionPattern?.field === field) return;
        return set(
          field === 'options' ? 'attributes' : field,
          readPairs(text) ?? this.#refuse(field, text, 'a list such as Size: M; Colour: Red'),
        );
      case 'tags': {
        const tags = tagNames.safeParse(NONE.test(text) ? [] : readList(text));
        if (!tags.success) throw cells.fault(field, tags.error.issues[0]?.message ?? '');
        names.tags = tags.data;
        return;
      }
      case 'vendor':
      case 'costCalculator':
      case 'baseCalculator':
        names[field] = NONE.test(text) ? null : storableText(text, 200);
        return;
      case 'group':
      case 'groupSku':
        if (names.group === null) return;
        names.group = NONE.test(text)
          ? null
          : clipGroup({ ...names.group, [field === 'group' ? 'title' : 'base_sku']: text });
        return;
      default: {
        const [group = '', name] = field.split('.');
        const value = name && this.#customValue(row, field, group, name);
        if (name && value)
          values[group] = { ...(values[group] as object | undefined), [name]: value };
      }
    }
  }

  #customValue(row: ItemRow, field: string, group: string, name: string): string | undefined {
    const text = this.#cells.text(row, field) ?? '';
    const own = this.#config.custom_product_fields.find(({ form_id }) => form_id === name);
    switch (group === 'calc_fields' ? 'number' : (own?.type ?? 'text')) {
      case 'text':
        return text;
      case 'checkbox':
        return this.#yesOrNo(field, text) ? '1' : '0';
      case 'number': {
        const digits = this.#cells.number(row, field);
        return (
          digits &&
          (decimalText.safeParse(digits).data ??
            this.#refuse(field, text, 'a number of up to 12 digits'))
        );
      }
      case 'date': {
        const [one, other] = [readDate(text, 'day-first')?.day, readDate(text, 'month-first')?.day];
        if (one && other && one !== other)
          throw this.#cells.fault(
            field,
            `${text} could be ${one} or ${other}. Write it in that way.`,
          );
        return one ?? other ?? this.#refuse(field, text, 'a date');
      }
    }
  }

  #yesOrNo(field: string, text: string): boolean {
    return yesOrNo(text) ?? this.#refuse(field, text, 'yes or no');
  }

  #refuse(field: string, text: string, expected: string): never {
    throw this.#cells.fault(field, `${quote(text)} is not ${expected}.`);
  }

  #skuFor({ handle, name }: ItemRow, variant: string[], barcodes: string[] | undefined): string {
    // A marketplace's item number alone would make a SKU that says nothing to the people who pick it.
    const isNumber = name !== undefined && /^\d+$/.test(handle ?? '');
    const known = handle === undefined || isNumber ? name : handle;
    if (known === undefined) throw new RowFault('The row has neither a SKU nor a title.');
    const apart = variant.length > 0 ? variant : (barcodes?.slice(0, 1) ?? []);
    return generateSku([known, ...apart, ...(isNumber && handle ? [handle] : [])]);
  }

  #validate(values: Record<string, unknown>): ProductItem['values'] {
    for (const name in values) {
      const { data, error } = this.#check(name, values[name]);
      if (error) {
        const [{ path, message } = { path: [], message: '' }] = error.issues;
        const field = name.endsWith('_fields') ? `${name}.${String(path[0])}` : name;
        throw this.#cells.fault(
          this.#cells.has(field) ? field : (COLUMN_OF[field] ?? field),
          message,
        );
      }
      values[name] = data;
    }
    return values as ProductItem['values'];
  }
}

function clipGroup({ title, base_sku }: Partial<GroupNames>): Partial<GroupNames> {
  return {
    title: title && storableText(title, MAX_TITLE_LENGTH),
    base_sku: base_sku && storableText(base_sku, MAX_SKU_LENGTH),
  };
}
