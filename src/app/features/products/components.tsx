import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { flatten, scarcest } from '../../../domain/stock/packs.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { api } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp, useMirror } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { formatCount } from '../../format.ts';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Card, Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductLink } from './parts.tsx';
import { ProductSearch } from './product-search.tsx';
import styles from './products.module.css';

interface Part {
  product: Product;
  quantity: number;
}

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
  const scarce = scarcest(flatten(packId, recipes), (id) => contents.get(id)?.quantity ?? 0);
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

function EditComponents({
  pack,
  parts,
  onClose,
}: {
  pack: Product;
  parts: Part[];
  onClose: () => void;
}): ReactNode {
  const { workspace } = useApp();
  const form = useForm({
    initial: {
      components: parts.map(({ product: { id, sku }, quantity }) => ({
        id,
        sku,
        quantity: String(quantity),
      })),
    },
    fields: { components: { label: 'Components' } },
    async onSubmit(values) {
      const components = values.components.map(({ id, quantity }) => ({
        product_id: id,
        quantity: Number(quantity),
      }));
      const result = await api('POST', `/api/product-components/${pack.id}`, { components });
      if (result.success) await workspace.synced().then(onClose);
      return result;
    },
  });
  const { value: rows, onChange } = form.field('components');

  function add({ id, sku }: Product): void {
    if (!rows.some((row) => row.id === id)) onChange([...rows, { id, sku, quantity: '1' }]);
  }

  return (
    <Dialog title={`Components of ${pack.sku}`} onClose={onClose}>
      <Form form={form}>
        {rows.map((row, index) => (
          <div key={row.id} className={styles.componentRow}>
            <TextField
              label={`Units of ${row.sku}`}
              inputMode="numeric"
              value={row.quantity}
              error={
                form.errorAt(`components.${index}.quantity`) ??
                form.errorAt(`components.${index}.product_id`)
              }
              onChange={(quantity) => onChange(rows.with(index, { ...row, quantity }))}
            />

            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Remove ${row.sku}`}
              onPress={() => onChange(rows.toSpliced(index, 1))}
            />
          </div>
        ))}
        <ProductSearch label="Add a component" onChoose={add} autoFocus />
        <Muted>Open orders keep the components that they were sold with.</Muted>
        <FormActions>
          <Button
            type="submit"
            variant="primary"
            isDisabled={!form.dirty}
            isPending={form.submitting}
          >
            Save components
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}
