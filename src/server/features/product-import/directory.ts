import { unique } from '../../../domain/collections.ts';
import { quote, RowFault } from '../../../domain/files/cells.ts';
import {
  TAG_PATH_SEPARATOR,
  tagPaths,
  type ExportContext,
} from '../../../domain/files/product-export.ts';
import type { Names } from '../../../domain/files/products/values.ts';
import { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import { generateSku, skuKey } from '../../../domain/products/sku.ts';
import type { Calculation } from '../../../domain/wire/calculation.ts';
import type { Group, GroupNames, ProductChanges } from '../../../domain/wire/product.ts';
import { can, type ReadContext, type WriteContext } from '../../context.ts';
import { ensureGroups } from '../groups/commands.ts';
import { loadCalculations } from '../pricing/queries.ts';
import { createTag, MAX_TAGS } from '../tags/commands.ts';
import { listTags } from '../tags/queries.ts';
import { createVendor } from '../vendors/commands.ts';
import { loadVendors } from '../vendors/queries.ts';
import type { Addition } from './journal.ts';

type Tag = ExportContext['tags'][number];
type Vendor = ExportContext['vendors'][number];

const MAX_TAG_LENGTH = 100;
const MAX_TAG_DEPTH = 10;

/**
 * Finds the tags, vendors, calculators and groups that a file names. One that does not exist yet
 * gets a negative id, so that a preview can plan with it, until `create` makes it.
 */
export class Directory {
  readonly tags: Tag[];
  readonly vendors: Vendor[];
  readonly calculators: Calculation[];
  readonly groups = new Map<number, GroupNames>();
  readonly #may: { addTags: boolean; addVendors: boolean };
  readonly #tagIds = new Map<string, number>();
  readonly #vendorIds: Map<string, number>;
  #lastId = 0;

  private constructor(
    ctx: ReadContext,
    tags: Tag[],
    vendors: Vendor[],
    calculators: Calculation[],
  ) {
    [this.tags, this.vendors, this.calculators] = [tags, vendors, calculators];
    this.#may = { addTags: can(ctx, 'ReportConfig'), addVendors: can(ctx, 'VendorCreate') };
    this.#vendorIds = new Map(vendors.toReversed().map(({ id, name }) => [skuKey(name), id]));
    for (const [id, path] of tagPaths(tags)) this.#tagIds.set(skuKey(path), id);
  }

  /** Loads only the lists that these names need. */
  static async load(ctx: ReadContext, names?: readonly Names[]): Promise<Directory> {
    const needs = (...fields: (keyof Names)[]): boolean =>
      names?.some((own) => fields.some((field) => field in own)) ?? true;
    return new Directory(
      ctx,
      needs('tags') ? await listTags(ctx) : [],
      needs('vendor') ? await loadVendors(ctx) : [],
      needs('costCalculator', 'baseCalculator') ? await loadCalculations(ctx) : [],
    );
  }

  /** `current` is what the product has now, which wins among several of one name. */
  resolve(
    names: Names,
    current: ProductChanges,
    group: Group | undefined,
    warn: (message: string) => void,
  ): ProductChanges {
    const ids: ProductChanges = {};
    if (names.costCalculator !== undefined)
      ids.cost_calc_id = this.#calculator(
        names.costCalculator,
        CalculationType.Cost,
        current.cost_calc_id,
      );
    if (names.baseCalculator !== undefined)
      ids.base_calc_id = this.#calculator(
        names.baseCalculator,
        CalculationType.Base,
        current.base_calc_id,
      );
    if (names.group !== undefined) ids.group_id = names.group && this.#group(names.group, group);
    if (names.tags) ids.tags = unique(names.tags.flatMap((path) => this.#tag(path, warn) ?? []));

    const vendorId = names.vendor && this.#vendor(names.vendor, current.vendor_id, warn);
    if (vendorId !== undefined && vendorId !== '') ids.vendor_id = vendorId;
    return ids;
  }

  #calculator(
    name: string | null,
    type: CalculationType,
    currentId: number | null | undefined,
  ): number | null {
    if (name === null) return null;
    const found = this.calculators.filter(
      (own) => own.type === type && skuKey(own.name) === skuKey(name),
    );
    const [chosen] = [...found.filter(({ id }) => id === currentId), ...found];
    if (chosen) return chosen.id;
    throw new RowFault(
      `There is no ${type === CalculationType.Cost ? 'cost' : 'base'} calculator named ${quote(name)}.`,
    );
  }

  #group({ title, base_sku }: Partial<GroupNames>, current: Group | undefined): number {
    const fits = (given: string | undefined, own: string): boolean =>
      given === undefined || skuKey(given) === skuKey(own);
    if (current && fits(title, current.title) && fits(base_sku, current.base_sku))
      return current.id;
    const name = title ?? base_sku ?? '';
    this.groups.set(--this.#lastId, { title: name, base_sku: base_sku ?? generateSku([name]) });
    return this.#lastId;
  }

  #vendor(
    name: string,
    currentId: number | null | undefined,
    warn: (message: string) => void,
  ): number | undefined {
    const known = this.#vendorIds.get(skuKey(name));
    if (known !== undefined) {
      const twin =
        currentId && known !== currentId && this.vendors.find(({ id }) => id === currentId);
      return twin && skuKey(twin.name) === skuKey(name) ? twin.id : known;
    }
    if (!this.#may.addVendors) {
      warn(
        `The vendor ${quote(name)} is left out, as adding it needs the VendorCreate permission.`,
      );
      return undefined;
    }
    this.vendors.push({ id: --this.#lastId, name });
    this.#vendorIds.set(skuKey(name), this.#lastId);
    return this.#lastId;
  }

  /** By its whole path, or by its name if no other tag has that. */
  #tag(path: string, warn: (message: string) => void): number | undefined {
    const known = this.#tagIds.get(skuKey(path));
    if (known !== undefined) return known;
    const [only, another] = this.tags.filter(({ name }) => skuKey(name) === skuKey(path));
    if (only && !another) return only.id;

    const names = path
      .split('>')
      .map((name) => name.trim())
      .filter(Boolean);
    const obstacle = this.#obstacleTo(names);
    if (obstacle) {
      warn(`The tag ${quote(path)} is left out, as ${obstacle}.`);
      return undefined;
    }
    let id: number | undefined;
    names.forEach((name, depth) => {
      const key = skuKey(names.slice(0, depth + 1).join(TAG_PATH_SEPARATOR));
      if (!this.#tagIds.has(key)) {
        this.tags.push({ id: --this.#lastId, name, parent_id: id ?? null });
        this.#tagIds.set(key, this.#lastId);
      }
      id = this.#tagIds.get(key);
    });
    return id;
  }

  #obstacleTo(names: readonly string[]): string | undefined {
    if (this.#tagIds.has(skuKey(names.join(TAG_PATH_SEPARATOR)))) return undefined;
    if (!this.#may.addTags) return 'adding it needs the ReportConfig permission';
    if (names.length > MAX_TAG_DEPTH || names.some(({ length }) => length > MAX_TAG_LENGTH))
      return 'it is too long';
    return this.tags.length + names.length > MAX_TAGS
      ? `an account can have ${MAX_TAGS} tags`
      : undefined;
  }

  /** Makes what these changes need, and puts the real ids into them. */
  async create(ctx: WriteContext, changes: readonly ProductChanges[]): Promise<Addition[]> {
    if (this.#lastId === 0) return [];
    const real = new Map<number, number>();
    const additions: Addition[] = [];
    const add = (table: Addition['table'], planned: number, id: number): number => {
      real.set(planned, id);
      additions.push({ table, id });
      return id;
    };
    const realTag = async (id: number): Promise<number> => {
      const tag = id < 0 && !real.has(id) && this.tags.find((own) => own.id === id);
      if (!tag) return real.get(id) ?? id;
      const parent_id = tag.parent_id && (await realTag(tag.parent_id));
      return add('tags', id, (await createTag(ctx, { name: tag.name, parent_id })).id);
    };
    const realVendor = async (id: number): Promise<number> => {
      const vendor = id < 0 && !real.has(id) && this.vendors.find((own) => own.id === id);
      return vendor
        ? add('vendors', id, await createVendor(ctx, { name: vendor.name }))
        : (real.get(id) ?? id);
    };

    for (const own of changes) {
      if (own.vendor_id) own.vendor_id = await realVendor(own.vendor_id);
      if (!own.tagged) continue;
      const tagged: Record<string, boolean> = {};
      for (const [id, on] of Object.entries(own.tagged)) tagged[await realTag(Number(id))] = on;
      own.tagged = tagged;
    }
    return additions;
  }

  /** Apart from `create`, and just before use: a group goes with its last variant, which another row may take out. */
  async createGroups(ctx: WriteContext, changes: readonly ProductChanges[]): Promise<void> {
    const joining = changes.flatMap((own) => {
      const names = this.groups.get(own.group_id ?? 0);
      return names ? [{ own, names }] : [];
    });
    const ids = await ensureGroups(
      ctx,
      joining.map(({ names }) => names),
    );
    joining.forEach(({ own }, at) => (own.group_id = ids[at]));
  }
}
