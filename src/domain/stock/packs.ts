export interface Component {
  product_id: number;
  quantity: number;
}

/** The direct components of each pack. A product that is absent is not a pack. */
export type Recipes = ReadonlyMap<number, readonly Component[]>;

/** The stocked products that one unit of `productId` uses, with nested packs opened and summed. */
export function flatten(productId: number, recipes: Recipes): Map<number, number> {
  const known = new Map<number, Map<number, number>>();

  function unitsOf(id: number): Map<number, number> {
    const remembered = known.get(id);
    if (remembered) return remembered;

    const recipe = recipes.get(id);
    const units = new Map<number, number>(recipe ? [] : [[id, 1]]);
    for (const component of recipe ?? []) {
      for (const [leaf, count] of unitsOf(component.product_id)) {
        units.set(leaf, (units.get(leaf) ?? 0) + count * component.quantity);
      }
    }
    known.set(id, units);
    return units;
  }

  return unitsOf(productId);
}

/** Leaves out the components that have nothing to ship, unless there are no others. */
export function withoutVirtual(
  units: ReadonlyMap<number, number>,
  isVirtual: (productId: number) => boolean,
): ReadonlyMap<number, number> {
  const stocked = new Map([...units].filter(([id]) => !isVirtual(id)));
  return stocked.size > 0 ? stocked : units;
}

/** The flattened components that run out first. */
export function scarcest(
  units: ReadonlyMap<number, number>,
  quantityOf: (productId: number) => number,
): number[] {
  const most = canMake(units, quantityOf);
  return [...units].flatMap(([id, perPack]) => (quantityOf(id) < (most + 1) * perPack ? id : []));
}

/** How many packs the sellable quantities of the flattened components can make. */
export function canMake(
  units: ReadonlyMap<number, number>,
  quantityOf: (productId: number) => number,
): number {
  const limits = [...units].map(([id, perPack]) => Math.floor(quantityOf(id) / perPack));
  return Math.max(0, Math.min(...limits));
}
