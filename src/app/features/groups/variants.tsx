import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { groupSku } from '../../../domain/products/groups.ts';
import type { Group, Product } from '../../../domain/wire/product.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { api } from '../../api/client.ts';
import { DeleteButton } from '../../api/delete-button.tsx';
import { useApp } from '../../data/context.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { countOf } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Inline, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductLink, Quantity } from '../products/parts.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import styles from '../products/products.module.css';
import { useSaveProduct } from '../products/use-save-product.ts';
import { GroupForm } from './group-form.tsx';
import { GroupProducts } from './group-products.tsx';

const SHOWN = 8;

/** On a product's page: the other products of its group. */
export function Variants({ product }: { product: Product }): ReactNode {
  const { can, config } = useApp();
  const [dialog, setDialog] = useState<'edit' | 'search' | { partner: number }>();
  const save = useSaveProduct(product);
  const { group } = product;
  const close = (): void => setDialog(undefined);
  if (!group && !can('ProductEdit')) return null;

  const action = can('ProductEdit') && (
    <Button onPress={() => setDialog('search')}>Add variant</Button>
  );
  return (
    <Card title="Variants" actions={action}>
      {group ? (
        <>
          <TwoLines second={groupSku(config.group_sku_pattern, group.base_sku)}>
            <strong>{group.title}</strong>
          </TwoLines>
          <Siblings product={product} group={group} />
          {can('ProductEdit') && (
            <Inline>
              <Button onPress={() => setDialog('edit')}>Edit group</Button>
              <Button onPress={() => void save({ group_id: null })}>Leave group</Button>
            </Inline>
          )}
        </>
      ) : (
        <TwoLines second="Group it with its other sizes or colours.">In no group</TwoLines>
      )}
      {dialog === 'search' && (
        <Dialog title={`Add a variant of ${product.sku}`} onClose={close}>
          <ProductSearch
            label="Find the variant"
            onChoose={({ id }) => setDialog({ partner: id })}
            autoFocus
          />
        </Dialog>
      )}
      {typeof dialog === 'object' && (
        <GroupProducts ids={[product.id, dialog.partner]} onClose={close} />
      )}
      {dialog === 'edit' && group && <EditGroup group={group} onClose={close} />}
    </Card>
  );
}

function Siblings({ product, group }: { product: Product; group: Group }): ReactNode {
  const page = useCatalogue({ ...DEFAULT_VIEW, filters: { group: group.id } }, 0, SHOWN);
  return (
    <>
      <ul className={styles.choices}>
        {page?.rows.map((variant) => {
          const name = Object.values(variant.attributes).join(' / ') || variant.sku;
          return (
            <li key={variant.id}>
              {variant.id === product.id ? (
                <strong>{name}</strong>
              ) : (
                <ProductLink product={variant}>{name}</ProductLink>
              )}
              <Quantity product={variant} />
            </li>
          );
        })}
      </ul>
      {page && page.total > SHOWN && (
        <Link
          to="/products/list/{-$status}"
          params={{ status: undefined }}
          search={{ group: group.id }}
        >
          All {countOf(page.total, 'variant')}
        </Link>
      )}
    </>
  );
}

function EditGroup({ group, onClose }: { group: Group; onClose: () => void }): ReactNode {
  const { workspace } = useApp();
  const path = `/api/product-groups/${group.id}`;
  return (
    <Dialog title={`Edit ${group.title}`} onClose={onClose}>
      <GroupForm
        initial={group}
        submitLabel="Save group"
        send={(names) => api('PUT', path, names)}
        onSaved={onClose}
        actions={
          <DeleteButton
            noun="group"
            name={group.title}
            path={path}
            onDone={() => workspace.synced().then(onClose)}
          >
            Its variants stay, each as a product on its own.
          </DeleteButton>
        }
      />
    </Dialog>
  );
}
