import { useState, type ReactNode } from 'react';
import { flatten, scarcest, withoutVirtual } from '../../../domain/stock/packs.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { EditComponents, type Part } from './edit-components.tsx';
import { ProductLink } from './parts.tsx';

const packsFrom = ({ product, quantity }: Part): number =>
  Math.max(0, Math.floor(product.quantity / quantity));

/** The pack, and everything in it at any depth. */
async function readContents(db: DeviceDb, packId: number): Promise<Map<number, Product>> {
  const contents = new Map<number, Product>();
  for (let next = [packId]; next.length > 0;) {
    const found = [...(await readProducts(db, next)).values()];
    for (const product of found) contents.set(product.id, product);
    next = found
      .flatMap(({ components }) => components.map(({ product_id }) => product_id))
      .filter((id) => !contents.has(id));
  }
  return contents;
}

/** For each part, the stocked products in it that the pack runs out of first. Parts may share one. */
function limitsOf(
  packId: number,
  contents: ReadonlyMap<number, Product>,
): (partId: number) => Product[] {
  const packs = [...contents.values()].filter(({ components }) => components.length > 0);
  const recipes = new Map(packs.map(({ id, components }) => [id, components]));
  const isVirtual = (id: number): boolean => contents.get(id)?.detail.isVirtual === true;
  const stocked = withoutVirtual(flatten(packId, recipes), isVirtual);
  const scarce = scarcest(stocked, (id) => contents.get(id)?.quantity ?? 0);
  return (partId) =>
    [...flatten(partId, recipes).keys()]
      .filter((id) => scarce.includes(id))
      .flatMap((id) => contents.get(id) ?? []);
}

function LimitBadge({ part, limits: [first] }: { part: Product; limits: Product[] }): ReactNode {
  if (!first) return null;
  return (
    <Badge tone="warning">{first.id === part.id ? 'Limits it' : `${first.sku} limits it`}</Badge>
  );
}

/** What a pack is made of and which part limits it. A product without stock can become one here. */
export function Components({ pack }: { pack: Product }): ReactNode {
  const { can, config } = useApp();
  const [editing, setEditing] = useState(false);
  const products = useMirror((db) => readContents(db, pack.id), [pack.id]);
  const parts = pack.components.flatMap(({ product_id, quantity }) => {
    const product = products?.get(product_id);
    return product ? { product, quantity } : [];
  });

  const isPack = pack.components.length > 0;
  const mayEdit =
    can('ProductEdit') && config.enable_bundles && pack.on_hand === 0 && pack.reserved === 0;
  if (!isPack && !mayEdit) return null;
  const limitsIn = limitsOf(pack.id, products ?? new Map());
  const edit = mayEdit && (
    <OnlineButton
      isDisabled={parts.length < pack.components.length}
      onPress={() => setEditing(true)}
    >
      {isPack ? 'Edit components' : 'Make it a pack'}
    </OnlineButton>
  );

  return (
    <Card title={isPack ? 'Made of' : 'Pack'} actions={edit}>
      {!isPack && <Muted>A pack takes its stock from other products.</Muted>}
      {isPack && (
        <ItemList>
          {parts.map((part) => (
            <Item
              key={part.product.id}
              title={
                <>
                  {part.quantity} × <ProductLink product={part.product} />
                </>
              }
              detail={`${formatCount(part.product.quantity)} available, enough for ${formatCount(packsFrom(part))}`}
            >
              {(parts.length > 1 || part.product.components.length > 0) && (
                <LimitBadge part={part.product} limits={limitsIn(part.product.id)} />
              )}
            </Item>
          ))}
        </ItemList>
      )}
      {editing && <EditComponents pack={pack} parts={parts} onClose={() => setEditing(false)} />}
    </Card>
  );
}

/** The packs that take their stock from this product. */
export function PartOfPacks({ product: { id } }: { product: Product }): ReactNode {
  const packs = useCatalogue({ ...DEFAULT_VIEW, filters: { component: id } }, 0, 50)?.rows ?? [];
  if (packs.length === 0) return null;
  const unitsIn = ({ components }: Product): number =>
    components.find(({ product_id }) => product_id === id)?.quantity ?? 0;
  return (
    <Card title="Part of">
      <ItemList>
        {packs.map((pack) => (
          <Item
            key={pack.id}
            title={<ProductLink product={pack} />}
            detail={`${formatCount(unitsIn(pack))} in each, can make ${formatCount(pack.quantity)}`}
          />
        ))}
      </ItemList>
    </Card>
  );
}
