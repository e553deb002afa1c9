import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { DEFAULT_VIEW } from '../../../workers/catalogue/view.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { Button } from '../../ui/button.tsx';
import { SearchField } from '../../ui/fields.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';
import styles from './products.module.css';

const SHOWN = 5;

interface Props {
  label: string;
  onChoose: (product: Product) => void;
  autoFocus?: boolean;
}

/** A search of the catalogue that offers its first few matches. */
export function ProductSearch({ label, onChoose, autoFocus }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const page = useCatalogue({ ...DEFAULT_VIEW, search }, 0, SHOWN);
  const found =
    search.trim() === '' || page?.view.search === '' ? undefined : page?.rows.slice(0, SHOWN);

  function choose(product: Product): void {
    setSearch('');
    onChoose(product);
  }

  /** A scanner ends its code with Enter, which must not submit a form around the search. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const [only, other] = found ?? [];
    if (only && !other && page?.view.search === search) choose(only);
  }

  return (
    <div className={styles.search} onKeyDownCapture={onKeyDown}>
      <SearchField label={label} value={search} onChange={setSearch} autoFocus={autoFocus} />
      {found?.length === 0 && <Muted>No product matches. Try fewer words.</Muted>}
      {found && found.length > 0 && (
        <ul className={styles.choices}>
          {found.map((product) => (
            <li key={product.id}>
              <TwoLines second={product.sku}>{product.title}</TwoLines>
              <Button aria-label={`Choose ${product.sku}`} onPress={() => choose(product)}>
                Choose
              </Button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
