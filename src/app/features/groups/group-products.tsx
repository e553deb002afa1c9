import type { ReactNode } from 'react';
import { commonStem, MAX_VARIANTS } from '../../../domain/products/groups.ts';
import type { GroupNames, Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { api } from '../../api/client.ts';
import { useMirror } from '../../data/context.tsx';
import { countOf, formatCount } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';
import { Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { GroupForm } from './group-form.tsx';

/** The group that some of them are in already, or else what their titles and SKUs share. */
function proposedNames(products: readonly Product[]): GroupNames {
  return (
    products.find(({ group }) => group)?.group ?? {
      title: commonStem(products.map(({ title }) => title)),
      base_sku: commonStem(products.map(({ sku }) => sku)),
    }
  );
}

export function GroupProducts({ ids, onClose }: { ids: number[]; onClose: () => void }): ReactNode {
  const tooMany = ids.length > MAX_VARIANTS;
  const products = useMirror(
    async (db) => [...(await readProducts(db, tooMany ? [] : ids)).values()],
    [ids.join()],
  );
  if (!products) return null;

  function onSaved(): void {
    showToast(`${countOf(ids.length, 'product')} grouped.`);
    onClose();
  }

  return (
    <Dialog title="Group variants" onClose={onClose}>
      {tooMany ? (
        <p>Select at most {formatCount(MAX_VARIANTS)} products for one group.</p>
      ) : (
        <GroupForm
          initial={proposedNames(products)}
          submitLabel={`Group ${countOf(ids.length, 'product')}`}
          send={(names) => api('POST', '/api/product-groups', { ...names, product_ids: ids })}
          onSaved={onSaved}
        >
          <Muted>
            If a group has this title and base SKU, they join it. Each keeps its own stock and
            price.
          </Muted>
        </GroupForm>
      )}
    </Dialog>
  );
}
