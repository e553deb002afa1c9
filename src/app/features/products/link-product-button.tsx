import { Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import type { Result } from '../../api/client.ts';
import { OnlineButton, ServerButton } from '../../api/server-button.tsx';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { showToast } from '../../state/toasts.ts';
import { SearchField } from '../../ui/fields.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import styles from './products.module.css';

const SHOWN = 6;

interface Props {
  /** What is being linked, such as an order line's title. */
  name: string;
  link: (product: Product) => Promise<Result<object>>;
}

export function LinkProductButton(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <OnlineButton icon={Link2} onPress={() => setOpen(true)}>
        Link product
      </OnlineButton>
      {open && <Picker {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Picker({ name, link, onClose }: Props & { onClose: () => void }): ReactNode {
  const [search, setSearch] = useState(name);
  const page = useCatalogue({ ...DEFAULT_VIEW, search }, 0, SHOWN);

  function linked({ sku }: Product): void {
    showToast(`Linked to ${sku}.`);
    onClose();
  }

  return (
    <Dialog title="Link to a product" onClose={onClose}>
      <Muted>Which product is "{name}"?</Muted>
      <SearchField label="Search products" value={search} onChange={setSearch} autoFocus />
      {page?.total === 0 && <Muted>No product matches. Try fewer words.</Muted>}
      <ul className={styles.choices}>
        {page?.rows.slice(0, SHOWN).map((product) => (
          <li key={product.id}>
            <TwoLines second={product.sku}>{product.title}</TwoLines>
            <ServerButton
              aria-label={`Link to ${product.sku}`}
              call={() => link(product)}
              onSuccess={() => linked(product)}
            >
              Link
            </ServerButton>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
